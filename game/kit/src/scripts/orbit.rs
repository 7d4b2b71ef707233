//! Circling another node.

use super::prelude::*;

/// Carries a node round another, which may itself be moving.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9802be61-290c-4fb0-a7b4-0a66d370782c")]
#[visit(optional)]
pub struct Orbit {
    /// The node at the centre. If unassigned, the parent's origin.
    pub around: InheritableVariable<Handle<Node>>,
    /// Axis times speed, on the world's axes, in degrees a second.
    #[reflect(min_value = -1440.0, max_value = 1440.0, step = 1.0)]
    pub degrees_per_second: InheritableVariable<Vector3<f32>>,
    /// Turn with the orbit, keeping one side to the centre.
    pub face_centre: InheritableVariable<bool>,
    /// How far into its motion it starts, in seconds.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 0.1)]
    pub phase: InheritableVariable<f32>,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            around: Handle::NONE.into(),
            degrees_per_second: Vector3::new(0.0, 10.0, 0.0).into(),
            face_centre: true.into(),
            phase: 0.0.into(),
        }
    }
}
