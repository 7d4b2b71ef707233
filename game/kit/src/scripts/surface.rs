//! Ice, belts and springs.

use super::prelude::*;

/// Changes how a body, or one collider, treats what stands or lands on it. A collider's own
/// `Surface` takes the place of its body's.
#[derive(Visit, Reflect, Clone, Debug, Default, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c8363e27-3706-46aa-8dff-4fbb8e1ad9c0")]
#[visit(optional)]
pub struct Surface {
    /// The most by which feet can change their speed, in m/s². Ice is about 2, and 0 leaves the
    /// character's own. A slope that pulls harder than this is slid down.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.1)]
    pub grip: InheritableVariable<f32>,
    /// The velocity at which it carries characters and dynamic bodies, on the node's own axes, in
    /// m/s.
    #[reflect(min_value = -200.0, max_value = 200.0, step = 0.1)]
    pub conveyor: InheritableVariable<Vector3<f32>>,
    /// The share of a character's landing speed that is given back, if that speed is over 2 m/s. A
    /// jump at that moment adds its height.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub bounce: InheritableVariable<f32>,
}
