//! Where a character is drawn: between two ticks, eased, and with the newest mouse look.

use super::Actor;
use planetwalk_motion::{
    Angle, Motor,
    math::{Pose, Quat, Vec3, arc, rotation_vector},
};

/// The time in which the view closes most of its distance to the body, in seconds.
const EASING: f32 = 0.07;
/// The furthest that the view is left behind by steps.
const MOST_SAG: f32 = 0.4;
/// The view follows a change of up exactly up to this many radians a second, and eases the rest.
const COMFORTABLE_TURN: f32 = 2.6;

pub(super) struct View {
    /// The eased pose of the capsule's centre and the pitch, as the last tick began and ended.
    from: (Pose, f32),
    to: (Pose, f32),
    /// The capsule's axis as the last tick began.
    old_axis: Vec3,
    /// How far the view is below the body.
    sag: f32,
    /// How far the view is turned from the body, as axis times angle.
    lag: Vec3,
}

impl View {
    pub fn new(motor: &Motor) -> Self {
        let now = (motor.pose(), motor.pitch());
        Self { from: now, to: now, old_axis: motor.axis(), sag: 0.0, lag: Vec3::ZERO }
    }

    /// `look` has been on screen already, so it counts from the start of the tick.
    pub fn begin_tick(&mut self, motor: &Motor, [left, up]: [Angle; 2]) {
        let (pose, pitch) = self.to;
        self.from = (pose * Quat::from_rotation_y(left.radians()), pitch + up.radians());
        self.old_axis = motor.axis();
    }

    pub fn end_tick(&mut self, motor: &Motor, climbed: f32, dt: f32) {
        let kept = (-dt / EASING).exp();
        let turn = rotation_vector(arc(self.old_axis, motor.axis(), Vec3::Z));
        self.lag = (self.lag - (turn - turn.clamp_length_max(COMFORTABLE_TURN * dt))) * kept;
        self.sag = (self.sag + climbed).clamp(-MOST_SAG, MOST_SAG) * kept;
        self.follow(motor);
    }

    /// Takes in a move that was made after the tick.
    pub fn follow(&mut self, motor: &Motor) {
        let body = motor.pose();
        let rotation = (Quat::from_scaled_axis(self.lag) * body.rotation).normalize();
        self.to =
            (Pose::from_parts(body.translation - motor.up() * self.sag, rotation), motor.pitch());
    }
}

impl Actor {
    /// The pose of the body's node and the camera's pitch, `share` of the way through the last tick.
    pub fn view(&self, share: f32) -> (Pose, f32) {
        let (from, to) = (self.view.from, self.view.to);
        let [left, up] = self.looked.map(f32::to_radians);
        let pose = from.0.lerp(&to.0, share) * Quat::from_rotation_y(left);
        (pose * Pose::from_translation(-self.centre), from.1 + (to.1 - from.1) * share + up)
    }
}
