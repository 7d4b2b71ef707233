//! When a jump fires, and how fast.

use super::{Event, Motor, step::Step};
use crate::{
    Command,
    math::{PortableMath, Vec3, across},
};
use serde::{Deserialize, Serialize};

/// Keeps a time limit that is a whole number of ticks from depending on rounding.
const TIME_EPSILON: f32 = 1e-4;

/// The state behind coyote time, the jump buffer and variable jump height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct JumpMemory {
    jump_held: bool,
    drop_held: bool,
    /// The age of a press that has not fired yet.
    since_press: Option<f32>,
    /// Time since the character last had something to jump from, unless it has jumped since.
    since_ground: Option<f32>,
    /// The velocity of that ground, relative to the field.
    pub ground_velocity: Vec3,
    /// The speed of a jump that code has asked for.
    pub forced: Option<f32>,
    /// How fast a slide rose as it left that ground.
    pub slide_rise: f32,
    /// The character is rising from a jump whose key is still down.
    is_rising: bool,
    /// What the character last had to jump from was a bounce.
    has_bounced: bool,
}

impl JumpMemory {
    /// Forgets all but which keys are down, so that a held key does not count as a new press.
    pub fn keys_only(self) -> Self {
        Self { jump_held: self.jump_held, drop_held: self.drop_held, ..Self::default() }
    }

    pub fn touch_ground(&mut self, velocity: Vec3) {
        self.since_ground = Some(0.0);
        self.ground_velocity = velocity;
        self.slide_rise = 0.0;
        self.is_rising = false;
        self.has_bounced = false;
    }

    pub fn bounce(&mut self) {
        self.touch_ground(Vec3::ZERO);
        self.has_bounced = true;
    }

    pub fn end_coyote_time(&mut self) {
        self.since_ground = None;
        self.is_rising = false;
    }

    /// Returns whether this is a new press.
    pub fn press_drop(&mut self, is_down: bool) -> bool {
        !std::mem::replace(&mut self.drop_held, is_down) && is_down
    }
}

impl Motor {
    /// The velocity over the ground that a jump keeps. In coyote time it leaves out the fall.
    fn kept_in_jump(&self) -> Vec3 {
        if self.ground().is_some() {
            return self.slide_velocity();
        }
        let own = self.velocity() - self.field_velocity - self.jump.ground_velocity;
        across(own, self.up) + self.up * self.jump.slide_rise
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
        let is_buffered =
            memory.since_press.is_some_and(|age| age <= settings.jump_buffer + dt + TIME_EPSILON);
        let is_in_coyote_time =
            memory.since_ground.is_some_and(|age| age <= settings.coyote_time + TIME_EPSILON);
        memory.since_press = memory.since_press.filter(|_| is_buffered).map(|age| age + dt);
        memory.since_ground = memory.since_ground.filter(|_| is_in_coyote_time).map(|age| age + dt);

        let ground_velocity = motor.field_velocity + memory.ground_velocity;
        if let Some(speed) = memory.forced.take() {
            if motor.ground().is_some() {
                motor.take_off(motor.slide_velocity());
            } else {
                // It replaces a fall, and adds nothing to a rise that is faster already.
                let rise = (motor.momentum - motor.field_velocity).dot(motor.up);
                motor.momentum -= motor.up * rise.min(speed);
            }
            motor.momentum += motor.up * speed;
            motor.leave_ground();
            motor.jump.since_press = None;
            self.report.events.push(Event::Jumped);
        } else if is_buffered && is_in_coyote_time && settings.jump_speed > 0.0 {
            let has_bounced = memory.has_bounced;
            if has_bounced {
                // The jump adds its height to the bounce's.
                let rise = (motor.momentum - ground_velocity).dot(motor.up).max(0.0);
                motor.momentum += motor.up * (rise.portable_hypot(settings.jump_speed) - rise);
            } else if settings.keeps_speed() {
                motor.take_off(motor.kept_in_jump());
                motor.momentum += motor.up * settings.jump_speed;
            } else {
                motor.momentum = ground_velocity + motor.up * settings.jump_speed;
            }
            motor.leave_ground();
            motor.jump.since_press = None;
            motor.jump.is_rising = !has_bounced;
            self.report.events.push(Event::Jumped);
        } else if memory.is_rising && !command.jump {
            let rise =
                ((motor.momentum - ground_velocity).dot(motor.up) - memory.slide_rise).max(0.0);
            motor.momentum -= motor.up * rise * (1.0 - settings.jump_release);
            memory.is_rising = false;
        }
    }
}
