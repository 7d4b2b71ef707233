//! A setting that is a number.

use std::{fmt, ops::RangeInclusive};

/// How a number is shown to the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Degrees,
    Percent,
    Times,
}

/// A number that cannot leave its range. It displays with its unit, as `90°` or `70%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dial {
    value: f32,
    least: f32,
    most: f32,
    step: f32,
    unit: Unit,
}

impl Dial {
    pub(super) fn new(value: f32, range: RangeInclusive<f32>, step: f32, unit: Unit) -> Self {
        Self { value, least: *range.start(), most: *range.end(), step, unit }
    }

    /// Its value. A percentage is a share of 1.
    pub fn get(self) -> f32 {
        self.value
    }

    /// The values that it can have.
    pub fn range(self) -> RangeInclusive<f32> {
        self.least..=self.most
    }

    /// Sets it as near to `value` as its range allows.
    pub fn set(&mut self, value: f32) {
        if !value.is_nan() {
            self.value = value.clamp(self.least, self.most);
        }
    }

    /// Moves it up by this many notches, or down if negative.
    pub fn nudge(&mut self, notches: i32) {
        self.set_to_notch(self.value + notches as f32 * self.step);
    }

    /// Where it is in its range, from 0 to 1.
    pub fn share(self) -> f32 {
        (self.value - self.least) / (self.most - self.least)
    }

    /// Sets it to the notch nearest to this share of its range.
    pub fn set_share(&mut self, share: f32) {
        self.set_to_notch(self.least + share * (self.most - self.least));
    }

    fn set_to_notch(&mut self, value: f32) {
        // Rounded to thousandths as well, so that the file says 0.7 and not 0.70000005.
        self.set(((value / self.step).round() * self.step * 1000.0).round() / 1000.0);
    }
}

impl fmt::Display for Dial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit {
            Unit::Degrees => write!(f, "{:.0}°", self.value),
            Unit::Percent => write!(f, "{:.0}%", self.value * 100.0),
            Unit::Times => write!(f, "{:.2}×", self.value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nudging_lands_on_round_numbers_and_stops_at_the_ends() {
        let mut dial = Dial::new(0.0, 0.0..=1.0, 0.05, Unit::Percent);
        (0..14).for_each(|_| dial.nudge(1));
        assert_eq!((dial.get(), dial.to_string().as_str()), (0.7, "70%"));
        dial.nudge(99);
        assert_eq!(dial.get(), 1.0);
        dial.set_share(f32::NAN);
        assert_eq!(dial.get(), 1.0);
        dial.set_share(-3.0);
        assert_eq!(dial.get(), 0.0);
    }
}
