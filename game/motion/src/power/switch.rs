//! Switches.

use super::TIME_EPSILON;
use crate::{movers::Mount, presence::PresenceId, volume::Volume};
use serde::{Deserialize, Serialize};

/// Names a switch. The caller chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SwitchId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switch {
    pub id: SwitchId,
    pub mount: Mount,
    pub volume: Volume,
    pub mode: Mode,
    /// It cannot be touched while this is gone.
    pub presence: Option<PresenceId>,
}

/// When a switch is on. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// From the first touch.
    Latch,
    /// After every other new touch.
    Toggle,
    /// While touched, and for this long after.
    Timer { seconds: f32 },
    /// While what touches it has this many kilograms.
    Plate { mass: f32 },
    /// By the time alone.
    Clock { on: f32, off: f32, phase: f32 },
    /// As it was set, whatever touches it.
    Held,
}

/// What touches a switch during a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touches {
    pub characters: u32,
    /// How many of them did not touch it in the tick before.
    pub new_characters: u32,
    /// Of the characters and the dynamic bodies.
    pub mass: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SwitchState {
    pub is_on: bool,
    /// Until a timer that is on, or a clock, changes by itself.
    pub seconds_left: f64,
}

impl SwitchState {
    /// A timer that is turned on starts from its whole time.
    pub fn set(&mut self, mode: Mode, is_on: bool) {
        self.is_on = is_on;
        if let Mode::Timer { seconds } = mode {
            self.seconds_left = if is_on { seconds.into() } else { 0.0 };
        }
    }

    /// Ends a tick of `dt` seconds.
    #[inline]
    pub(crate) fn react(&mut self, mode: Mode, touches: Touches, dt: f32) {
        match mode {
            Mode::Latch => self.is_on |= touches.characters > 0,
            Mode::Toggle => self.is_on ^= touches.new_characters % 2 == 1,
            Mode::Timer { .. } if touches.characters > 0 => self.set(mode, true),
            Mode::Timer { .. } => {
                self.seconds_left = (self.seconds_left - f64::from(dt)).max(0.0);
                self.is_on &= self.seconds_left > TIME_EPSILON;
            }
            // A body's mass is worked out from its density, and may be a rounding short.
            Mode::Plate { mass } => self.is_on = touches.mass > mass * (1.0 - 1e-4),
            Mode::Clock { .. } | Mode::Held => {}
        }
    }

    pub(super) fn follow_clock(&mut self, mode: Mode, time: f64, is_present: bool) {
        let Mode::Clock { on, off, phase } = mode else { return };
        let (on, period) = (f64::from(on), f64::from(on) + f64::from(off));
        let into = (time + f64::from(phase) + TIME_EPSILON).rem_euclid(period.max(TIME_EPSILON));
        self.is_on = is_present && into < on;
        self.seconds_left = (if into < on { on } else { period } - into).max(0.0);
    }
}
