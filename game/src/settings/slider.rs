//! A setting that is a number.

use std::{fmt, ops::RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Degrees,
    Percent,
    Times,
    /// Frames a second. The two ends of the range stand for the screen's rate and for no limit.
    FrameRate,
}

/// A number that cannot leave its range. It displays with its unit, as `90°` or `70%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    value: f32,
    min: f32,
    max: f32,
    step: f32,
    unit: Unit,
}

impl Slider {
    pub(super) fn new(value: f32, range: RangeInclusive<f32>, step: f32, unit: Unit) -> Self {
        Self { value, min: *range.start(), max: *range.end(), step, unit }
    }

    /// A percentage is a share of 1.
    pub fn get(self) -> f32 {
        self.value
    }

    pub fn range(self) -> RangeInclusive<f32> {
        self.min..=self.max
    }

    /// Sets the value as near to `value` as its range allows.
    pub fn set(&mut self, value: f32) {
        if !value.is_nan() {
            self.value = value.clamp(self.min, self.max);
        }
    }

    /// Moves the value up by this many notches, or down if negative.
    pub fn nudge(&mut self, notches: i32) {
        self.set_to_notch(self.value + notches as f32 * self.step);
    }

    /// The position in the range, from 0 to 1.
    pub fn share(self) -> f32 {
        (self.value - self.min) / (self.max - self.min)
    }

    /// Moves to the notch nearest to this share of the range.
    pub fn set_share(&mut self, share: f32) {
        self.set_to_notch(self.min + share * (self.max - self.min));
    }

    fn set_to_notch(&mut self, value: f32) {
        // Rounded to thousandths as well, so that the file says 0.7 and not 0.70000005.
        self.set(((value / self.step).round() * self.step * 1000.0).round() / 1000.0);
    }
}

impl fmt::Display for Slider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit {
            Unit::Degrees => write!(f, "{:.0}°", self.value),
            Unit::Percent => write!(f, "{:.0}%", self.value * 100.0),
            Unit::FrameRate if self.value <= self.min => f.write_str("Screen"),
            Unit::FrameRate if self.value >= self.max => f.write_str("None"),
            Unit::FrameRate => write!(f, "{:.0}", self.value),
            Unit::Times => write!(f, "{:.2}×", self.value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nudging_lands_on_round_numbers_and_stops_at_the_ends() {
        let mut slider = Slider::new(0.0, 0.0..=1.0, 0.05, Unit::Percent);
        (0..14).for_each(|_| slider.nudge(1));
        assert_eq!((slider.get(), slider.to_string().as_str()), (0.7, "70%"));
        slider.nudge(99);
        assert_eq!(slider.get(), 1.0);
        slider.set_share(f32::NAN);
        assert_eq!(slider.get(), 1.0);
        slider.set_share(-3.0);
        assert_eq!(slider.get(), 0.0);
    }
}
