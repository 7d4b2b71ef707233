//! A first-person character that is a real physics body.

use super::{Driver, Handling, prelude::*};

/// Walks and jumps as a dynamic body, which can push and be pushed. Attach it to a rigid body with
/// a capsule collider.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3c2ba10f-f8e9-45d3-8e56-e28d6f781c66")]
#[visit(optional)]
pub struct RigidbodyWalker {
    /// Walking speed along the ground, in m/s.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// Whether the jump key does anything.
    pub can_jump: InheritableVariable<bool>,
    /// Height of a jump in metres, under a gravity of 9.8 m/s². Weaker fields give higher jumps.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// The camera that looks up and down. If unassigned, the first camera under this node.
    pub camera: InheritableVariable<Handle<Node>>,
    /// Mouse sensitivity: each unit turns 0.1° for a mouse count.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub look_speed: InheritableVariable<f32>,
    /// How far the camera looks up and down, in degrees.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub look_x_limit: InheritableVariable<f32>,
    /// The most that walking changes the velocity in a sixtieth of a second, in m/s. Low values
    /// feel like ice.
    #[reflect(min_value = 0.01, max_value = 200.0, step = 0.1)]
    pub max_velocity_change: InheritableVariable<f32>,
    /// Steering in the air: 0 gives none, 1 reaches walking speed in 0.2 s, 2 in half of that.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub air_control: InheritableVariable<f32>,
    /// Jump again on landing while the key is held.
    pub repeat_jump: InheritableVariable<bool>,
    /// Who moves the character: the player or your code.
    pub driver: InheritableVariable<Driver>,
    /// Slopes, steps, jump timing, sprinting and the like.
    pub handling: Handling,
}

impl Default for RigidbodyWalker {
    fn default() -> Self {
        Self {
            speed: 5.0.into(),
            can_jump: true.into(),
            jump_height: 2.0.into(),
            camera: Handle::NONE.into(),
            look_speed: 2.0.into(),
            look_x_limit: 60.0.into(),
            max_velocity_change: 10.0.into(),
            air_control: 1.0.into(),
            repeat_jump: false.into(),
            driver: Driver::Player.into(),
            handling: Handling::default(),
        }
    }
}
