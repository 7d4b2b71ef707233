//! A platform that travels in straight lines.

use super::prelude::*;

/// Moves a kinematic body on its own axes, and carries what stands on it.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "939ec0ed-ee76-4276-81ec-200850a02de6")]
#[visit(optional)]
pub struct MovingPlatform {
    /// Velocity on the node's own axes, in m/s. Two axes give a diagonal.
    #[reflect(min_value = -200.0, max_value = 200.0, step = 0.1)]
    pub velocity: InheritableVariable<Vector3<f32>>,
    /// Go back and forth. When off, it goes on for ever.
    pub ping_pong: InheritableVariable<bool>,
    /// How far each axis goes out before it turns back, in metres.
    #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// How far into its motion it starts, in seconds.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 0.1)]
    pub phase: InheritableVariable<f32>,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self {
            velocity: Vector3::new(0.3, 0.0, 0.0).into(),
            ping_pong: true.into(),
            distance: 5.0.into(),
            phase: 0.0.into(),
        }
    }
}
