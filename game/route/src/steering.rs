//! Steering toward a point with the controls that a player has.

use crate::index::JumpRange;
use planetwalk_motion::{
    Angle, Axis, Command, World,
    math::{PortableMath, Vec3, across},
    state::State,
};

/// The share of the way to its heading that the view turns in a second, and its top speed in
/// radians a second. These are for the comfort of someone who watches.
const TURN_GAIN: f32 = 9.0;
const FASTEST_TURN: f32 = 5.0;
/// A tank walks only when it faces within this many radians of where it is going.
const TANK_AIM: f32 = 0.35;
/// Flying at this many times its own top speed, a character has been thrown.
const THROWN: f32 = 1.3;
/// At speed the view is this many radians lower, to see the ground ahead.
const GLANCE_DOWN: f32 = 0.2;
/// The furthest that the view looks down at a landing, in radians.
const LOWEST_GLANCE: f32 = 0.75;
/// The cosine of the largest error of heading that a fast flight leaves alone.
const COASTING_AIM: f32 = 0.97;

/// The walking velocity that brings a character to a point at `offset` from its feet. The point
/// has `velocity`. On foot it goes flat out; in the air it has to brake in time.
pub(crate) fn velocity_toward(state: &State, offset: Vec3, velocity: Vec3) -> Vec3 {
    let (motor, speed) = (&state.player().motor, JumpRange::of(state).speed);
    let level = across(offset, motor.up());
    if motor.ground().is_some() {
        return level.normalize_or_zero() * speed;
    }
    let gain = (state.player().settings.air_acceleration / speed).clamp(0.5, 6.0);
    (level * gain + across(velocity - motor.momentum(), motor.up())).clamp_length_max(speed)
}

/// Whether a character flies toward a point at `offset` faster than it can walk, and need not brake
/// yet. Any input would slow it.
pub(crate) fn should_coast(state: &State, offset: Vec3) -> bool {
    let (motor, settings) = (&state.player().motor, &state.player().settings);
    let (heading, speed) = motor.walk_velocity().normalize_and_length();
    let level = across(offset, motor.up());
    motor.ground().is_none()
        && speed > 1.1 * JumpRange::of(state).speed
        && heading.dot(level) > COASTING_AIM * level.length()
        && 2.0 * settings.air_acceleration * level.length() > speed * speed
}

/// How far a character has to turn left to face along `direction`, in radians.
pub(crate) fn bearing(state: &State, direction: Vec3) -> f32 {
    let own = state.player().motor.pose().rotation.inverse() * direction;
    own.x.portable_atan2(own.z)
}

/// A character that has been thrown looks where it is going, even while it brakes.
fn flight_bearing(state: &State) -> Option<f32> {
    let level = across(state.player().motor.velocity(), state.player().motor.up());
    (state.player().motor.ground().is_none()
        && level.length() > THROWN * JumpRange::of(state).speed)
        .then(|| bearing(state, level))
}

/// Tilts the view toward `sight`. With none it looks at the ground ahead, or toward the `landing`.
pub(crate) fn tilt(state: &State, world: &World, sight: Option<Vec3>, landing: Vec3) -> Angle {
    let (motor, dt) = (&state.player().motor, state.clock.dt);
    let glance = GLANCE_DOWN + horizon_dip(state, world);
    let elevation =
        |way: Vec3| way.dot(motor.axis()).portable_atan2(across(way, motor.axis()).length());
    let is_fast = motor.own_velocity().length() > THROWN * JumpRange::of(state).speed;
    let (wanted, gain) = match sight {
        _ if state.player().settings.tank_turn.is_some() => return Angle::default(),
        Some(sight) => (elevation(sight), TURN_GAIN),
        None if is_fast => (
            (elevation(motor.own_velocity()) / 2.0 - glance).clamp(-LOWEST_GLANCE, 0.2),
            TURN_GAIN / 3.0,
        ),
        None if motor.ground().is_none() => {
            ((0.7 * elevation(landing) - glance).clamp(-LOWEST_GLANCE, 0.2), TURN_GAIN / 3.0)
        }
        None => (-glance, TURN_GAIN / 3.0),
    };
    Angle::from_degrees(
        (((wanted - motor.pitch()) * gain).clamp(-FASTEST_TURN, FASTEST_TURN) * dt).to_degrees(),
    )
}

/// About how many radians further down the ground ahead is than on a plane.
fn horizon_dip(state: &State, world: &World) -> f32 {
    let (player, motor) = (state.player(), &state.player().motor);
    let (reach, most) = if motor.ground().is_some() { (4.0, 0.2) } else { (16.0, 0.55) };
    let ahead = motor.pose().rotation * Vec3::Z;
    let point = motor.pose().translation + ahead * reach;
    let there = world.fields.sample(point, player.settings.gravity_source, motor.gravity().field);
    let lean = -there.acceleration.normalize_or_zero().dot(ahead);
    if there.field == motor.gravity().field { lean.clamp(0.0, most) } else { 0.0 }
}

/// The command that asks for the walking velocity `wish`, and turns to face it or along `sight`.
pub(crate) fn steer(state: &State, wish: Vec3, sight: Option<Vec3>, dt: f32) -> Command {
    let looking = sight.map(|sight| bearing(state, sight)).or_else(|| flight_bearing(state));
    let (bearing, sprint) = (bearing(state, wish), state.player().settings.sprint > 1.0);
    // With no input at all a character in the air would keep its speed.
    let push = (wish.length() / JumpRange::of(state).speed).max(0.015);
    let is_going = push > 0.2;
    if let Some(rate) = state.player().settings.tank_turn {
        let right = if is_going { -bearing / (rate * dt).max(1e-6) } else { 0.0 };
        let forward = if !is_going || bearing.abs() < TANK_AIM {
            push * bearing.portable_cos()
        } else {
            0.01
        };
        return Command {
            forward: Axis::new(forward),
            right: Axis::new(right),
            sprint,
            ..Command::default()
        };
    }
    let to_face = looking.or(is_going.then_some(bearing)).unwrap_or(0.0);
    let turn = (to_face * TURN_GAIN).clamp(-FASTEST_TURN, FASTEST_TURN) * dt;
    let (left, ahead) = (bearing - turn).portable_sin_cos();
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
