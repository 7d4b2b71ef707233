//! Ducking for a slide, and standing up where there is room.
//!
//! Only the head comes down. The motor's centre stays that of the standing capsule.

use super::{Motor, Settings, step::Step};
use crate::{
    Command,
    math::{Pose, Vec3},
    solids::{Capsule, Piece},
};

/// The whole height of a sliding capsule.
const SLIDE_HEIGHT: f32 = 1.2;
/// Only a piece that faces down by more than this, as a sine, can be a ceiling.
const OVERHANG: f32 = 0.01;

impl Motor {
    /// How far the head is below where it is when standing.
    pub fn crouch(&self) -> f32 {
        self.crouch
    }

    /// The centre of the capsule as it is now, and its whole height.
    pub fn body(&self, settings: &Settings) -> (Pose, f32) {
        let pose = self.pose();
        if self.crouch == 0.0 {
            return (pose, settings.height);
        }
        (pose.append_translation(self.axis() * (-self.crouch / 2.0)), settings.height - self.crouch)
    }

    /// The capsule, with the motor's centre at `at`.
    #[inline]
    pub(super) fn capsule_at(&self, settings: &Settings, at: Vec3) -> Capsule {
        let (axis, half) = (self.axis(), settings.half_height() - settings.radius);
        let head = (half - self.crouch).max(-half);
        Capsule { foot: at - axis * half, head: at + axis * head, radius: settings.radius }
    }
}

impl Step<'_> {
    /// Follows the slide key. The ground moves by `carry`.
    pub fn duck(&mut self, command: Command, carry: Vec3) {
        let (motor, settings) = (&mut *self.motor, self.settings);
        motor.slide.is_held = settings.can_slide && command.slide;
        if motor.slide.is_held {
            motor.crouch = (settings.height - SLIDE_HEIGHT.max(2.0 * settings.radius)).max(0.0);
        } else if motor.crouch > 0.0 && self.has_room_to_stand(carry) {
            self.motor.crouch = 0.0;
        }
    }

    fn has_room_to_stand(&mut self, carry: Vec3) -> bool {
        let (axis, crouch) = (self.motor.axis(), self.motor.crouch);
        self.gather(crouch + carry.length());
        let is_overhead = |piece: &Piece| piece.start.normal.dot(axis) < -OVERHANG;
        self.nearby.sweep_among(self.capsule(), carry + axis * crouch, 1.0, is_overhead).is_none()
    }
}
