//! Steady rotation.

use super::prelude::*;

/// Turns a node steadily, with whatever stands on it or is parented to it.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f49b907-95b0-4ca7-bd96-64849d92b7b3")]
#[visit(optional)]
pub struct Spin {
    /// Axis times speed, on the node's own axes, in degrees a second.
    #[reflect(min_value = -1440.0, max_value = 1440.0, step = 1.0)]
    pub degrees_per_second: InheritableVariable<Vector3<f32>>,
    /// How far into its motion it starts, in seconds.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 0.1)]
    pub phase: InheritableVariable<f32>,
}

impl Default for Spin {
    fn default() -> Self {
        Self { degrees_per_second: Vector3::new(0.0, 20.0, 0.0).into(), phase: 0.0.into() }
    }
}
