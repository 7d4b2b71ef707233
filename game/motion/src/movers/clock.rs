//! The clocks of powered movers. Power runs, holds or reverses such a clock.

use super::MoverId;
use crate::Clock;
use serde::{Deserialize, Serialize};

/// A mover's own time, as a function of the world's until its power next changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoverClock {
    pub mover: MoverId,
    /// For a mover that travels one way and waits, the time of its arrival at the far end. Its
    /// spin and its orbit then keep the world's time.
    pub far_end: Option<f64>,
    /// The clock read `reading` at the world's time `since`.
    since: f64,
    reading: f64,
    /// 1, 0 or -1.
    rate: f64,
}

impl MoverClock {
    /// A clock that is held at zero.
    pub fn new(mover: MoverId, far_end: Option<f64>) -> Self {
        Self { mover, far_end, since: 0.0, reading: 0.0, rate: 0.0 }
    }

    /// The mover's own time at the world's `time`.
    #[inline]
    pub fn read(&self, time: f64) -> f64 {
        (self.reading + self.rate * (time - self.since)).min(self.limit()).max(0.0)
    }

    /// Gives or takes the power at `time`.
    #[inline]
    pub(crate) fn set_power(&mut self, has_power: bool, time: f64) {
        let unpowered = if self.far_end.is_some() { -1.0 } else { 0.0 };
        let rate = if has_power { 1.0 } else { unpowered };
        if rate != self.rate {
            *self = Self { since: time, reading: self.read(time), rate, ..*self };
        }
    }

    /// The same clock, held at a reading.
    pub fn held_at(&self, reading: f64) -> Self {
        Self { reading, rate: 0.0, ..*self }
    }

    /// Seconds from `time` until the mover is at rest: zero if it is, and infinite if it runs on.
    pub fn seconds_to_rest(&self, time: f64) -> f64 {
        match self.rate {
            rate if rate > 0.0 => self.limit() - self.read(time),
            rate if rate < 0.0 => self.read(time),
            _ => 0.0,
        }
    }

    fn limit(&self) -> f64 {
        self.far_end.unwrap_or(f64::INFINITY)
    }
}

/// All that the poses of movers depend on.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub clock: Clock,
    /// By rising mover. A mover that has none runs freely.
    pub mover_clocks: &'a [MoverClock],
}

impl Moment<'_> {
    /// A moment in which every mover runs freely.
    pub fn unpowered(clock: Clock) -> Self {
        Self { clock, mover_clocks: &[] }
    }

    /// The end of another tick, if no power changes in between.
    pub fn at(self, tick: u64) -> Self {
        Self { clock: self.clock.at(tick), ..self }
    }

    /// The same for a time in seconds.
    pub fn at_time(self, time: f64) -> Self {
        Self { clock: Clock { time, ..self.clock }, ..self }
    }

    pub fn previous(self) -> Self {
        Self { clock: self.clock.previous(), ..self }
    }

    #[inline]
    pub fn clock_of(&self, mover: MoverId) -> Option<&MoverClock> {
        let place = self.mover_clocks.binary_search_by_key(&mover, |clock| clock.mover).ok()?;
        Some(&self.mover_clocks[place])
    }
}
