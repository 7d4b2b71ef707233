//! The settings that both characters share.

use super::prelude::*;

/// How a character meets slopes, steps and platforms, the finer points of its jump, and how it
/// earns speed.
#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Handling {
    /// Steepest slope that counts as ground, in degrees. Anything steeper is slid down.
    #[reflect(min_value = 0.0, max_value = 85.0, step = 1.0)]
    pub max_slope: InheritableVariable<f32>,
    /// Tallest step that is climbed and descended without leaving the ground, in metres.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub step_height: InheritableVariable<f32>,
    /// Coyote time: how long after running off a ledge a jump still fires, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub ledge_grace: InheritableVariable<f32>,
    /// Jump buffer: how long before landing a press still counts as a jump, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub early_jump: InheritableVariable<f32>,
    /// The share of its rising speed that a jump keeps when the key is let go. At 1 every jump goes
    /// to full height.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub jump_release: InheritableVariable<f32>,
    /// What the sprint key multiplies walking speed by. At 1 there is no sprint.
    #[reflect(min_value = 1.0, max_value = 5.0, step = 0.1)]
    pub sprint: InheritableVariable<f32>,
    /// Time to reach or lose walking speed on the ground, in seconds. 0 is at once.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub acceleration_time: InheritableVariable<f32>,
    /// Fastest fall, in m/s. 0 means no limit.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub terminal_speed: InheritableVariable<f32>,
    /// Whether leaving moving ground keeps its velocity.
    pub keep_platform_velocity: InheritableVariable<bool>,
    /// Whether turning ground turns the character with it.
    pub turn_with_platforms: InheritableVariable<bool>,
    /// Hardest push on a dynamic body, in newtons. 600 shifts about 120 kg at a friction of 0.5.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
    pub push_force: InheritableVariable<f32>,
    /// How quickly speed above walking is lost on foot while the input points along it, in m/s².
    /// 0 is at once.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub overspeed_drag: InheritableVariable<f32>,
    /// Whether the slide key ducks and slides, and dives in the air.
    pub can_slide: InheritableVariable<bool>,
    /// How quickly a slide slows on level ground, in m/s².
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub slide_drag: InheritableVariable<f32>,
    /// What the slide key multiplies gravity by in the air.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub dive: InheritableVariable<f32>,
    /// Whether the tether key takes a `TetherAnchor`.
    pub can_tether: InheritableVariable<bool>,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            max_slope: 50.0.into(),
            step_height: 0.35.into(),
            ledge_grace: 0.1.into(),
            early_jump: 0.12.into(),
            jump_release: 1.0.into(),
            sprint: 1.0.into(),
            acceleration_time: 0.0.into(),
            terminal_speed: 0.0.into(),
            keep_platform_velocity: true.into(),
            turn_with_platforms: true.into(),
            push_force: 600.0.into(),
            overspeed_drag: 0.0.into(),
            can_slide: false.into(),
            slide_drag: 1.0.into(),
            dive: 1.0.into(),
            can_tether: false.into(),
        }
    }
}

/// Who moves a character.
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
#[type_uuid(id = "b65169ee-4259-4bb2-b403-d21697af925d")]
#[non_exhaustive]
pub enum Driver {
    /// The keyboard and the mouse.
    #[default]
    Player,
    /// Your code, with a command each tick: see `CharacterMut::drive`.
    Commands,
    /// Your code, with displacements and its own gravity: see `CharacterMut::move_by`.
    Moves,
}
