//! What a designer decides about a character.

use crate::{
    gravity::GravitySource,
    math::Vec3,
    solids::{Filter, PartId},
};

/// A character's size and abilities. Lengths are in metres, times in seconds, angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The capsule's radius.
    pub radius: f32,
    /// The capsule's whole height, at least twice its radius.
    pub height: f32,
    /// What the character collides with.
    pub filter: Filter,
    /// Its own collider, whose friction and bounce dynamic bodies feel.
    pub part: Option<PartId>,
    /// In kilograms, and more than zero.
    pub mass: f32,
    /// The hardest that it pushes a dynamic body by walking, in newtons.
    pub push_force: f32,
    /// Whether dynamic bodies can push it. They carry it and slow it either way.
    pub is_pushable: bool,
    /// A player goes before other characters.
    pub is_player: bool,
    /// What pulls the character.
    pub gravity_source: GravitySource,
    /// Whether the character turns upright in gravity.
    pub aligns: bool,
    /// Walking speed along the ground, at the feet.
    pub speed: f32,
    /// What sprinting multiplies the speed by.
    pub sprint: f32,
    /// How quickly walking velocity changes on the ground, in m/s². Low values feel like ice.
    pub ground_acceleration: f32,
    /// The same in the air. At zero a jump cannot be steered.
    pub air_acceleration: f32,
    /// If set, sideways input turns at this many radians a second instead of strafing.
    pub tank_turn: Option<f32>,
    /// How far the character looks up and down.
    pub pitch_limit: f32,
    /// Take-off speed. At zero the character cannot jump.
    pub jump_speed: f32,
    /// The share of its rising speed that a jump keeps when the key is let go.
    pub jump_release: f32,
    /// Whether a held key jumps again on landing.
    pub repeat_jump: bool,
    /// How long after a ledge a jump still fires. Too long looks like jumping off thin air.
    pub coyote_time: f32,
    /// How long before landing a press still counts. Too long gives jumps that were not meant.
    pub jump_buffer: f32,
    /// The steepest slope that is ground.
    pub max_slope: f32,
    /// The tallest step that is climbed and descended on foot.
    pub step_height: f32,
    /// The fastest fall, if there is a limit.
    pub terminal_speed: Option<f32>,
    /// Whether leaving moving ground keeps its velocity.
    pub keep_platform_velocity: bool,
    /// Whether turning ground turns the character.
    pub turn_with_platforms: bool,
    /// How quickly speed above walking is lost on foot, in m/s². `None` is at once.
    pub overspeed_drag: Option<f32>,
    pub can_slide: bool,
    /// How quickly a slide slows on level ground, in m/s².
    pub slide_drag: f32,
    /// What the slide key multiplies gravity by in the air.
    pub dive: f32,
    pub can_tether: bool,
    /// From the feet, when standing. The line of sight starts there.
    pub eye_height: f32,
}

impl Settings {
    /// The distance from the capsule's centre to the feet.
    pub fn half_height(&self) -> f32 {
        (self.height / 2.0).max(self.radius)
    }

    /// Whether the character can earn speed. Its fast flights are then true arcs, which input
    /// turns and never speeds up.
    pub fn keeps_speed(&self) -> bool {
        self.overspeed_drag.is_some() || self.can_slide || self.can_tether
    }

    /// The speed of a crouched walk, and the least of a slide that is steered.
    pub fn creep_speed(&self) -> f32 {
        self.speed / 2.0
    }
}

impl Default for Settings {
    /// A person 2 m tall who jumps 2 m high, in a world whose own gravity is 9.8 m/s² along -Y.
    fn default() -> Self {
        Self {
            radius: 0.5,
            height: 2.0,
            filter: Filter::default(),
            part: None,
            mass: 70.0,
            push_force: 600.0,
            is_pushable: true,
            is_player: true,
            gravity_source: GravitySource::Fields { otherwise: Vec3::NEG_Y * 9.8 },
            aligns: true,
            speed: 5.0,
            sprint: 1.0,
            ground_acceleration: 600.0,
            air_acceleration: 25.0,
            tank_turn: None,
            pitch_limit: 60f32.to_radians(),
            jump_speed: (2.0f32 * 9.8 * 2.0).sqrt(),
            jump_release: 1.0,
            repeat_jump: false,
            coyote_time: 0.1,
            jump_buffer: 0.12,
            max_slope: 50f32.to_radians(),
            step_height: 0.35,
            terminal_speed: None,
            keep_platform_velocity: true,
            turn_with_platforms: true,
            overspeed_drag: None,
            can_slide: false,
            slide_drag: 1.0,
            dive: 1.0,
            can_tether: false,
            eye_height: 1.64,
        }
    }
}
