//! Keeping speed that is above walking, on foot and in the air.

use super::step::Step;
use crate::math::{Vec3, across};

/// Input within this angle of the motion points along it, as a cosine: 60°.
const ALONG: f32 = 0.5;
/// A flight is fast above this many times the top walking speed.
const FAST: f32 = 1.01;
/// How quickly the feet take up a push from code, in m/s². 20 m/s goes 10 m.
const SKID_GRIP: f32 = 20.0;

impl Step<'_> {
    /// How quickly the feet change the walking velocity in this tick, in m/s².
    pub fn grip(&mut self, wish: Vec3) -> f32 {
        let grip = self.surface_grip().unwrap_or(self.settings.ground_acceleration);
        let motor = &mut *self.motor;
        motor.is_skidding &= motor.walk_velocity.distance(wish) > SKID_GRIP * self.dt;
        if motor.is_skidding { grip.min(SKID_GRIP) } else { grip }
    }

    /// The velocity that the feet work toward in this tick, when the input asks for `wish`.
    pub fn walking_goal(&self, wish: Vec3) -> Vec3 {
        let Some(drag) = self.settings.overspeed_drag else { return wish };
        let (ahead, speed) = self.motor.walk_velocity.normalize_and_length();
        let heading = wish.normalize_or_zero();
        match heading.dot(ahead) > ALONG && speed > self.settings.speed {
            true => heading * (speed - drag * self.dt).max(wish.length()),
            false => wish,
        }
    }

    /// Turns or brakes a flight that is faster than walking. Returns whether this is one.
    ///
    /// Its whole velocity becomes momentum, so it is a true arc and can be an orbit.
    pub fn steer_fast_flight(&mut self, wish: Vec3) -> bool {
        let (motor, settings) = (&mut *self.motor, self.settings);
        let level =
            across(motor.velocity() - motor.field_velocity - motor.jump.ground_velocity, motor.up);
        let ((ahead, speed), top) =
            (level.normalize_and_length(), settings.speed * settings.sprint);
        if speed <= FAST * top {
            if wish != Vec3::ZERO {
                // Or air control would add a second walking speed to what is left.
                motor.momentum += motor.walk_velocity - level;
                motor.walk_velocity = level;
            }
            return false;
        }
        motor.momentum += std::mem::take(&mut motor.walk_velocity);
        if wish != Vec3::ZERO {
            let push =
                (wish / settings.speed).clamp_length_max(1.0) * settings.air_acceleration * self.dt;
            let braked = (speed + push.dot(ahead).min(0.0)).max(0.0);
            motor.momentum += (level + across(push, ahead)).normalize_or(ahead) * braked - level;
        }
        true
    }
}
