//! The motor's modes. Steering and travel are dispatched to each from here.

use super::{air::Air, step::Step, walk::Walk};
use crate::{
    Command,
    math::{Vec3, across},
};
use serde::{Deserialize, Serialize};

/// Whether a character is on the ground. There it walks or slides, and in the air it flies or
/// swings. Each of those has a file of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Mode {
    Walk(Walk),
    Air(Air),
}

impl Step<'_> {
    /// Brings the walking velocity toward what the input asks for.
    pub fn steer(&mut self, command: Command) {
        let (motor, settings) = (&mut *self.motor, self.settings);
        let right = if settings.tank_turn.is_some() { 0.0 } else { command.right.value() };
        let stick = Vec3::new(-right, 0.0, command.forward.value());
        let speed = match motor.crouch > 0.0 && !motor.slide.is_held {
            true => settings.creep_speed(),
            false => settings.speed * if command.sprint { settings.sprint } else { 1.0 },
        };
        let heading = across(motor.rotation * stick, motor.up).normalize_or_zero();
        let wish = motor.yielded(heading * stick.length().min(1.0) * speed);
        self.report.wish_velocity = wish;
        let (goal, acceleration) = match (motor.mode, motor.tether.rope) {
            (Mode::Walk(_), _) if motor.has_no_grip() => return self.steer_slide(wish),
            (Mode::Walk(_), _) => {
                self.slip_downhill(self.motor.gravity().acceleration.length() * self.dt);
                (self.walking_goal(wish), self.grip(wish))
            }
            (Mode::Air(_), Some(rope)) => return self.steer_swing(rope, wish),
            (Mode::Air(Air::Free), _) if settings.keeps_speed() && self.steer_fast_flight(wish) => {
                return;
            }
            (Mode::Air(air), _) => (wish, air.acceleration(settings, stick != Vec3::ZERO)),
        };
        let velocity = &mut self.motor.walk_velocity;
        *velocity += (goal - *velocity).clamp_length_max(acceleration * self.dt);
    }

    /// Moves through the tick. `carry` is how far the ground goes.
    pub fn travel(&mut self, carry: Vec3) {
        match self.motor.mode {
            Mode::Walk(_) if self.motor.has_no_grip() => self.slide_on_ground(carry),
            Mode::Walk(_) => self.walk(carry),
            Mode::Air(_) => self.fly(),
        }
    }
}
