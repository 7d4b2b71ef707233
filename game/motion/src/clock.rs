//! Simulated time.

use serde::{Deserialize, Serialize};

/// The end of a tick.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// How many ticks have run.
    pub tick: u64,
    /// Seconds since the start. It is a sum of `f32`s, so it is exact.
    pub time: f64,
    /// The length of the last tick.
    pub dt: f32,
}

impl Clock {
    /// The end of another tick, if all between are as long as the last.
    pub fn at(self, tick: u64) -> Self {
        let time = self.time + (tick as f64 - self.tick as f64) * f64::from(self.dt);
        Self { tick, time, ..self }
    }

    pub(crate) fn previous(self) -> Self {
        self.at(self.tick.saturating_sub(1))
    }
}
