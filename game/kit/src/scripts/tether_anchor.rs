//! A point to swing from.

use super::prelude::*;

/// Lets a character whose `handling` has `can_tether` tie a rope to this node, which may move.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6a1f8c42-93d7-4e05-b8a6-2c5e7d90f314")]
#[visit(optional)]
pub struct TetherAnchor {
    /// How near the middle of a character must be to take it, in metres.
    #[reflect(min_value = 2.0, max_value = 500.0, step = 0.5)]
    pub range: InheritableVariable<f32>,
    /// How hard it reels in, in m/s². At 0 the rope is a pendulum.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 1.0)]
    pub pull: InheritableVariable<f32>,
    /// It pulls only a character that nears it more slowly than this, in m/s.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub top_speed: InheritableVariable<f32>,
}

impl Default for TetherAnchor {
    fn default() -> Self {
        Self { range: 25.0.into(), pull: 20.0.into(), top_speed: 15.0.into() }
    }
}
