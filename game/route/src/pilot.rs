//! Steering toward a point with the controls that a player has.

use crate::atlas::Range;
use planetwalk_motion::{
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
/// Flying at this many times its own top speed, a character has been thrown.
const THROWN: f32 = 1.3;

/// The walking velocity that brings a character to a point at `offset` from its feet. The point
/// has `velocity`. On foot it goes flat out; in the air it has to brake in time.
pub(crate) fn homing(puppet: &Puppet, offset: Vec3, velocity: Vec3) -> Vec3 {
    let (motor, speed) = (&puppet.motor, Range::of(puppet).speed);
    let level = across(offset, motor.up());
    if motor.ground().is_some() {
        return level.normalize_or_zero() * speed;
    }
    let gain = (puppet.settings.air_acceleration / speed).clamp(0.5, 6.0);
    (level * gain + across(velocity - motor.momentum(), motor.up())).clamp_length_max(speed)
}

/// How far a character has to turn left to face along `direction`, in radians.
pub(crate) fn bearing(puppet: &Puppet, direction: Vec3) -> f32 {
    let own = puppet.motor.pose().rotation.inverse() * direction;
    own.x.atan2(own.z)
}

/// A character that has been thrown looks where it is going, even while it brakes.
fn flight_bearing(puppet: &Puppet) -> Option<f32> {
    let level = across(puppet.motor.velocity(), puppet.motor.up());
    (puppet.motor.ground().is_none() && level.length() > THROWN * Range::of(puppet).speed)
        .then(|| bearing(puppet, level))
}

/// The command that asks for the walking velocity `wish`, and turns to face it.
pub(crate) fn steer(puppet: &Puppet, wish: Vec3, dt: f32) -> Command {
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
    let to_face = flight_bearing(puppet).or(is_going.then_some(bearing)).unwrap_or(0.0);
    let turn = (to_face * TURN_GAIN).clamp(-FASTEST_TURN, FASTEST_TURN) * dt;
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
