//! Changing a character's velocity between ticks.

use super::{LIFT_OFF_SPEED, Motor, air::Air, mode::Mode};
use crate::math::{Vec3, across};

impl Motor {
    /// Throws the character. A guided flight ignores steering until it touches something.
    pub fn launch(&mut self, velocity: Vec3, is_guided: bool) {
        self.momentum = velocity;
        self.walk_velocity = Vec3::ZERO;
        self.mode = Mode::Air(if is_guided { Air::Guided } else { Air::Free });
        self.jump.end_coyote_time();
    }

    /// Throws the character. As much of `velocity` as it was already walking at stays walking
    /// velocity, which air control cannot add a second time.
    pub fn relaunch(&mut self, velocity: Vec3) {
        let (ahead, speed) = self.walk_velocity.normalize_and_length();
        let kept = ahead * (velocity - self.field_velocity).dot(ahead).clamp(0.0, speed);
        self.launch(velocity - kept, false);
        self.walk_velocity = kept;
        // A throw along the ground lands at once.
        self.is_skidding = (velocity - self.field_velocity).dot(self.up).abs() < LIFT_OFF_SPEED;
    }

    /// Changes the velocity by `kick`, as a collision or an explosion does.
    pub fn add_velocity(&mut self, kick: Vec3) {
        if kick.dot(self.up) > LIFT_OFF_SPEED {
            self.leave_ground();
        }
        match self.mode {
            Mode::Walk(_) => self.walk_velocity += across(kick, self.up),
            Mode::Air(_) => self.momentum += kick,
        }
    }

    /// Sets the velocity in the world. On the ground the character skids, unless this lifts it.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        let own = velocity - self.momentum;
        if self.ground().is_none() || own.dot(self.up) > LIFT_OFF_SPEED {
            return self.relaunch(velocity);
        }
        self.walk_velocity = across(own, self.up);
        self.is_skidding = true;
    }

    /// Makes the next tick jump at this speed, on the ground or off it.
    pub fn force_jump(&mut self, speed: f32) {
        self.jump.forced = Some(speed);
    }
}
