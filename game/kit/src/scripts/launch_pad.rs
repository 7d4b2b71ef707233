//! A pad that throws characters.

use super::prelude::*;

/// Throws a character whose feet come near, along a direction or onto a target.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2d94fff2-c676-4349-88d4-25a6ef142231")]
#[visit(optional)]
pub struct LaunchPad {
    /// Where the feet should land. The throw allows for the fields on the way, but not for
    /// obstacles. If unassigned, `direction` and `speed` are used.
    pub target: InheritableVariable<Handle<Node>>,
    /// Time to reach the target, in seconds. A longer flight is a higher one.
    #[reflect(min_value = 0.2, max_value = 20.0, step = 0.1)]
    pub flight_time: InheritableVariable<f32>,
    /// Direction of a throw with no target, on the node's own axes.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub direction: InheritableVariable<Vector3<f32>>,
    /// Speed of a throw with no target, in m/s.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How near to the node's origin the feet must come, in metres.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub radius: InheritableVariable<f32>,
}

impl Default for LaunchPad {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            flight_time: 2.0.into(),
            direction: Vector3::y().into(),
            speed: 15.0.into(),
            radius: 1.0.into(),
        }
    }
}
