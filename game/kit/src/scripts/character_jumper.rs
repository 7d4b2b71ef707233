//! A kinematic move-and-slide character.

use super::{Driver, Handling, prelude::*};

/// Walks and jumps as a kinematic body, which no dynamic body can push. Attach it to a rigid body
/// with a capsule collider.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0108cc5f-b204-476f-9f52-55bd96086246")]
#[visit(optional)]
pub struct CharacterJumper {
    /// Walking speed along the ground, in m/s.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub move_speed: InheritableVariable<f32>,
    /// Turning speed under tank steering, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 1440.0, step = 5.0)]
    pub rotate_speed: InheritableVariable<f32>,
    /// Take-off speed in m/s. 0 turns jumping off.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub jump_speed: InheritableVariable<f32>,
    /// Downward pull in m/s², in a scene that has no gravity field.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub gravity: InheritableVariable<f32>,
    /// Whether the left and right keys turn or strafe.
    pub steering: InheritableVariable<Steering>,
    /// The camera that looks up and down. If unassigned, the first camera under this node.
    pub camera: InheritableVariable<Handle<Node>>,
    /// Mouse sensitivity: each unit turns 0.1° for a mouse count.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub look_speed: InheritableVariable<f32>,
    /// How far the camera looks up and down, in degrees.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub look_x_limit: InheritableVariable<f32>,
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

impl Default for CharacterJumper {
    fn default() -> Self {
        Self {
            move_speed: 5.0.into(),
            rotate_speed: 180.0.into(),
            jump_speed: 20.0.into(),
            gravity: 9.8.into(),
            steering: Steering::Tank.into(),
            camera: Handle::NONE.into(),
            look_speed: 2.0.into(),
            look_x_limit: 60.0.into(),
            air_control: 1.0.into(),
            repeat_jump: false.into(),
            driver: Driver::Player.into(),
            handling: Handling::default(),
        }
    }
}

/// How a jumper turns.
#[derive(
    Visit,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Default,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "7ab6e306-9716-432a-870d-60d3b4eb80d1")]
#[non_exhaustive]
pub enum Steering {
    /// The left and right keys turn; the mouse does nothing.
    #[default]
    Tank,
    /// The mouse turns and looks; the left and right keys strafe.
    MouseLook,
}
