//! The tether mode: hanging from a rope. The tick decides which anchor is held.

use super::{Motor, Settings, air::Air, mode::Mode, step::Step};
use crate::{
    Command,
    anchors::AnchorId,
    math::{Quat, Vec3, across},
};
use serde::{Deserialize, Serialize};

/// How hard input pushes a swing, in m/s².
const STEERING: f32 = 6.0;
/// A rope that a solid has stretched wins back at most this much in a tick.
const RECOIL: f32 = 0.01;

/// What a character holds, and what it would take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tether {
    pub rope: Option<Rope>,
    /// The anchor that a press would take, and the seconds since it was last in the line of sight.
    pub aimed: Option<(AnchorId, f32)>,
    /// This press has had its anchor.
    pub is_spent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rope {
    pub anchor: AnchorId,
    /// Where the anchor is as the current tick begins and ends.
    pub from: Vec3,
    pub to: Vec3,
    pub length: f32,
    pub pull: f32,
    pub top_speed: f32,
    /// Seconds for which a solid has been in the way.
    pub hidden: f32,
}

impl Rope {
    /// One that has just been thrown, and is not yet placed.
    pub(crate) fn slack(anchor: AnchorId) -> Self {
        let (from, to, length) = (Vec3::ZERO, Vec3::ZERO, f32::INFINITY);
        Self { anchor, from, to, length, pull: 0.0, top_speed: 0.0, hidden: 0.0 }
    }

    /// The mean velocity over a tick and the velocity at its end, given what they would be with no
    /// rope. This is the RATTLE integrator, so a swing keeps its energy.
    pub(super) fn swing(
        &self,
        centre: Vec3,
        [free_mean, free_end]: [Vec3; 2],
        dt: f32,
    ) -> [Vec3; 2] {
        let (arm, own) = (centre - self.from, (self.to - self.from) / dt);
        let (outward, distance) = arm.normalize_and_length();
        let closing = (own - free_mean).dot(outward);
        let pull = (self.top_speed - closing).clamp(0.0, self.pull * dt);
        let mut mean = free_mean - outward * (pull / 2.0);

        let (reached, length) = (arm + (mean - own) * dt, self.length.max(distance - RECOIL));
        let is_taut = reached.length() > length;
        if is_taut {
            let room = (length * length - across(reached, outward).length_squared()).max(0.0);
            mean -= outward * ((reached.dot(outward) - room.sqrt()) / dt);
        }
        let outward = (arm + (mean - own) * dt).normalize_or(outward);
        let end = free_end + (mean - free_mean) - outward * (pull / 2.0);
        let stretching = if is_taut { (end - own).dot(outward).max(0.0) } else { 0.0 };
        [mean, end - outward * stretching]
    }
}

impl Motor {
    pub fn tether(&self) -> &Tether {
        &self.tether
    }

    pub(crate) fn set_tether(&mut self, tether: Tether) {
        self.tether = tether;
    }

    /// The eye and the way that it looks, once it has followed a command's turn and tilt.
    pub fn line_of_sight(&self, settings: &Settings, command: Command) -> (Vec3, Vec3) {
        let limit = settings.pitch_limit;
        let pitch = (self.pitch + command.look_up.radians()).clamp(-limit, limit);
        let turn = Quat::from_rotation_y(command.turn.radians()) * Quat::from_rotation_x(-pitch);
        let height = (settings.eye_height - self.crouch).max(settings.radius);
        (self.feet(settings) + self.axis() * height, self.rotation * turn * Vec3::Z)
    }
}

impl Step<'_> {
    /// Input bends a swing. It adds speed only up to a creep, which is enough to start one.
    pub fn steer_swing(&mut self, rope: Rope, wish: Vec3) {
        let motor = &mut *self.motor;
        motor.mode = Mode::Air(Air::Free);
        motor.momentum += std::mem::take(&mut motor.walk_velocity);
        if wish != Vec3::ZERO {
            let own = (rope.to - rope.from) / self.dt;
            let (velocity, along) =
                (motor.momentum - own, (rope.from - motor.centre).normalize_or_zero());
            let push = across(wish.normalize_or_zero(), along) * STEERING * self.dt;
            let fastest = velocity.length().max(self.settings.creep_speed());
            motor.momentum = own + (velocity + push).clamp_length_max(fastest);
        }
    }
}
