//! The motor's modes. This is the one place that picks a mode's code.

use super::{air::Air, step::Step, walk::Walk};
use crate::{
    Command,
    math::{Vec3, across},
};

/// How a character is moving. Each mode has a file of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Walk(Walk),
    Air(Air),
}

impl Step<'_> {
    /// Brings the walking velocity toward what the input asks for.
    pub fn steer(&mut self, command: Command) {
        let grip = self.surface_grip();
        if grip.is_some() {
            self.slip_downhill(self.motor.gravity().acceleration.length() * self.dt);
        }
        let (motor, settings) = (&mut *self.motor, self.settings);
        let right = if settings.tank_turn.is_some() { 0.0 } else { command.right.value() };
        let stick = Vec3::new(-right, 0.0, command.forward.value());
        let speed = settings.speed * if command.sprint { settings.sprint } else { 1.0 };
        let heading = across(motor.rotation * stick, motor.up).normalize_or_zero();
        let wish = heading * stick.length().min(1.0) * speed;
        let acceleration = match motor.mode {
            Mode::Walk(_) => grip.unwrap_or(settings.ground_acceleration),
            Mode::Air(air) => air.acceleration(settings, stick != Vec3::ZERO),
        };
        motor.walk_velocity +=
            (wish - motor.walk_velocity).clamp_length_max(acceleration * self.dt);
        self.report.wish_velocity = wish;
    }

    /// Moves through the tick. `carry` is how far the ground goes.
    pub fn travel(&mut self, carry: Vec3) {
        match self.motor.mode {
            Mode::Walk(_) => self.walk(carry),
            Mode::Air(_) => self.fly(),
        }
    }
}
