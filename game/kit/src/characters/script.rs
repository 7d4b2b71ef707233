//! The two character scripts, as one set of motor settings.

use crate::{CharacterJumper, Driver, Handling, RigidbodyWalker, Steering};
use fyrox::{core::pool::Handle, scene::node::Node};
use planetwalk_motion::{gravity::GravitySource, math::Vec3, motor::Settings};

/// The gravity for which a walker's `jump_height` is true, in m/s².
const STANDARD_GRAVITY: f32 = 9.8;
/// `max_velocity_change` is for one tick at this rate, whatever the real rate is.
const STANDARD_RATE: f32 = 60.0;
/// The time to reach walking speed in the air at an `air_control` of 1, in seconds.
const AIR_RESPONSE: f32 = 0.2;

/// A copy of the script that a character was last read from.
pub(super) enum Script {
    Walker(RigidbodyWalker),
    Jumper(CharacterJumper),
}

impl Script {
    pub fn is_walker(&self) -> bool {
        matches!(self, Self::Walker(_))
    }

    pub fn driver(&self) -> Driver {
        match self {
            Self::Walker(walker) => *walker.driver,
            Self::Jumper(jumper) => *jumper.driver,
        }
    }

    pub fn handling(&self) -> &Handling {
        match self {
            Self::Walker(walker) => &walker.handling,
            Self::Jumper(jumper) => &jumper.handling,
        }
    }

    /// `None` if the mouse does not steer the character.
    pub fn look_speed(&self) -> Option<f32> {
        match self {
            Self::Walker(walker) => Some(*walker.look_speed),
            Self::Jumper(jumper) => {
                (*jumper.steering == Steering::MouseLook).then_some(*jumper.look_speed)
            }
        }
    }

    pub fn camera(&self) -> Handle<Node> {
        match self {
            Self::Walker(walker) => *walker.camera,
            Self::Jumper(jumper) => *jumper.camera,
        }
    }

    pub fn is_that_of(&self, node: &Node) -> bool {
        match (self, node.try_get_script()) {
            (Self::Walker(walker), other) => other == Some(walker),
            (Self::Jumper(jumper), None) => node.try_get_script() == Some(jumper),
            (Self::Jumper(_), Some(_)) => false,
        }
    }

    /// All but what comes from the capsule and the `GravityBody`.
    pub fn settings(&self, scene_gravity: Vec3) -> Settings {
        let handling = self.handling();
        let shared = |speed: f32, air_control: f32, most: f32| Settings {
            speed,
            ground_acceleration: (speed.max(1.0) / *handling.acceleration_time).min(most),
            air_acceleration: (speed * air_control / AIR_RESPONSE).min(most),
            sprint: *handling.sprint,
            push_force: *handling.push_force,
            is_pushable: self.is_walker(),
            is_player: self.driver() == Driver::Player,
            jump_release: *handling.jump_release,
            coyote_time: *handling.ledge_grace,
            jump_buffer: *handling.early_jump,
            max_slope: handling.max_slope.to_radians(),
            step_height: *handling.step_height,
            terminal_speed: (*handling.terminal_speed > 0.0).then_some(*handling.terminal_speed),
            keep_platform_velocity: *handling.keep_platform_velocity,
            turn_with_platforms: *handling.turn_with_platforms,
            overspeed_drag: Some(*handling.overspeed_drag).filter(|drag| *drag > 0.0),
            can_slide: *handling.can_slide,
            slide_drag: *handling.slide_drag,
            dive: *handling.dive,
            can_tether: *handling.can_tether,
            ..Settings::default()
        };
        match self {
            Self::Walker(walker) => {
                let height = if *walker.can_jump { *walker.jump_height } else { 0.0 };
                Settings {
                    gravity_source: GravitySource::Fields { otherwise: scene_gravity },
                    jump_speed: (2.0 * STANDARD_GRAVITY * height).sqrt(),
                    repeat_jump: *walker.repeat_jump,
                    pitch_limit: walker.look_x_limit.to_radians(),
                    ..shared(
                        *walker.speed,
                        *walker.air_control,
                        *walker.max_velocity_change * STANDARD_RATE,
                    )
                }
            }
            Self::Jumper(jumper) => {
                let down = scene_gravity.normalize_or(Vec3::NEG_Y);
                let is_tank = *jumper.steering == Steering::Tank;
                Settings {
                    gravity_source: GravitySource::Fields { otherwise: down * *jumper.gravity },
                    jump_speed: *jumper.jump_speed,
                    repeat_jump: *jumper.repeat_jump,
                    pitch_limit: jumper.look_x_limit.to_radians(),
                    tank_turn: is_tank.then_some(jumper.rotate_speed.to_radians()),
                    ..shared(*jumper.move_speed, *jumper.air_control, 1e6)
                }
            }
        }
    }
}
