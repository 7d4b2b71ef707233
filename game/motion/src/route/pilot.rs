//! Steering toward a point with the controls that a player has.

use super::atlas::Range;
use crate::{
    Angle, Axis, Command,
    math::{Vec3, across},
    timeline::Puppet,
};

/// The share of the way to its heading that the view turns in a second, and its top speed in
/// radians a second. These are for the comfort of someone who watches.
const TURN_GAIN: f32 = 9.0;
const FASTEST_TURN: f32 = 5.0;
/// A tank walks only when it faces within this many radians of where it is going.
const TANK_AIM: f32 = 0.35;

/// The walking velocity that brings a character to a point at `offset` from its feet. The point
/// has `velocity`. On foot it goes flat out; in the air it has to brake in time.
pub(super) fn homing(puppet: &Puppet, offset: Vec3, velocity: Vec3) -> Vec3 {
    let (motor, speed) = (&puppet.motor, Range::of(puppet).speed);
    let level = across(offset, motor.up());
    if motor.ground().is_some() {
        return level.normalize_or_zero() * speed;
    }
    let gain = (puppet.settings.air_acceleration / speed).clamp(0.5, 6.0);
    (level * gain + across(velocity - motor.momentum(), motor.up())).clamp_length_max(speed)
}

/// How far a character has to turn left to face along `direction`, in radians.
pub(super) fn bearing(puppet: &Puppet, direction: Vec3) -> f32 {
    let own = puppet.motor.pose().rotation.inverse() * direction;
    own.x.atan2(own.z)
}

/// The command that asks for the walking velocity `wish`, and turns to face it.
pub(super) fn steer(puppet: &Puppet, wish: Vec3, dt: f32) -> Command {
    let (bearing, sprint) = (bearing(puppet, wish), puppet.settings.sprint > 1.0);
    // With no input at all a character in the air would keep its speed.
    let push = (wish.length() / Range::of(puppet).speed).max(0.015);
    let is_going = push > 0.2;
    if let Some(rate) = puppet.settings.tank_turn {
        let right = if is_going { -bearing / (rate * dt).max(1e-6) } else { 0.0 };
        let forward =
            if !is_going || bearing.abs() < TANK_AIM { push * bearing.cos() } else { 0.01 };
        return Command {
            forward: Axis::new(forward),
            right: Axis::new(right),
            sprint,
            ..Command::default()
        };
    }
    let turn =
        if is_going { (bearing * TURN_GAIN).clamp(-FASTEST_TURN, FASTEST_TURN) * dt } else { 0.0 };
    let (left, ahead) = (bearing - turn).sin_cos();
    // Rounding to hundredths must not cost any of the top speed.
    let push = if push > 0.99 { 1.0 / left.abs().max(ahead.abs()) } else { push };
    Command {
        forward: Axis::new(ahead * push),
        right: Axis::new(-left * push),
        turn: Angle::from_degrees(turn.to_degrees()),
        sprint,
        ..Command::default()
    }
}
