//! When a jump fires, and how fast.

use super::{Event, step::Step};
use crate::{Command, math::Vec3};

/// Keeps a time limit that is a whole number of ticks from depending on rounding.
const MOMENT: f32 = 1e-4;

/// What a character remembers of keys and footing, to be generous about timing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct JumpMemory {
    jump_held: bool,
    drop_held: bool,
    /// The age of a press that has not fired yet.
    since_press: Option<f32>,
    /// Time since it last had something to jump from, unless it has jumped since.
    since_footing: Option<f32>,
    /// The velocity of that footing, relative to the field.
    pub footing_velocity: Vec3,
    /// It is rising from a jump whose key is still down.
    is_rising: bool,
    /// It is caught between steep faces. That is not ground, but it can be jumped out of.
    pub is_wedged: bool,
}

impl JumpMemory {
    /// Forgets all but which keys are down, so that a held key does not count as a new press.
    pub fn keys_only(self) -> Self {
        Self { jump_held: self.jump_held, drop_held: self.drop_held, ..Self::default() }
    }

    pub fn gain_footing(&mut self, velocity: Vec3) {
        (self.since_footing, self.footing_velocity, self.is_rising) = (Some(0.0), velocity, false);
    }

    pub fn lose_footing(&mut self) {
        (self.since_footing, self.is_rising, self.is_wedged) = (None, false, false);
    }

    /// Returns whether this is a new press.
    pub fn press_drop(&mut self, is_down: bool) -> bool {
        !std::mem::replace(&mut self.drop_held, is_down) && is_down
    }
}

impl Step<'_> {
    pub fn try_jump(&mut self, command: Command) {
        let (motor, settings, dt) = (&mut *self.motor, self.settings, self.dt);
        let memory = &mut motor.jump;
        self.is_dropping = memory.press_drop(command.drop);
        let was_held = std::mem::replace(&mut memory.jump_held, command.jump);
        if command.jump && (!was_held || settings.repeat_jump) {
            memory.since_press = Some(0.0);
        }
        // Landing is noticed a tick after it happens, hence the extra tick.
        let is_asked =
            memory.since_press.is_some_and(|age| age <= settings.early_jump + dt + MOMENT);
        let has_footing =
            memory.since_footing.is_some_and(|age| age <= settings.ledge_grace + MOMENT);
        memory.since_press = memory.since_press.filter(|_| is_asked).map(|age| age + dt);
        memory.since_footing = memory.since_footing.filter(|_| has_footing).map(|age| age + dt);

        let footing = motor.field_velocity + memory.footing_velocity;
        if is_asked && has_footing && settings.jump_speed > 0.0 {
            motor.momentum = footing + motor.up * settings.jump_speed;
            motor.leave_ground();
            (motor.jump.since_press, motor.jump.is_rising) = (None, true);
            self.report.tell(Event::Jumped);
        } else if memory.is_rising && !command.jump {
            let rise = (motor.momentum - footing).dot(motor.up).max(0.0);
            motor.momentum -= motor.up * rise * (1.0 - settings.jump_release);
            memory.is_rising = false;
        }
    }
}
