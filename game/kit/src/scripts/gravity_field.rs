//! A source of gravity.

use super::prelude::*;

/// Pulls characters and gravity bodies toward a shape. The highest priority in range wins, then the
/// nearest surface. Disable the node, or clear `enabled`, to switch it off.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e2e07638-4a51-4b8e-9be0-e04691d04c8f")]
#[visit(optional)]
pub struct GravityField {
    /// What is pulled toward, on the node's own axes. The node's scale is ignored.
    pub shape: InheritableVariable<FieldShape>,
    /// The pull in m/s². 0 makes a weightless zone.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub strength: InheritableVariable<f32>,
    /// How far from the shape's surface the pull reaches, in metres. A zone ignores it.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub range: InheritableVariable<f32>,
    /// Where fields overlap, the higher number wins.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: InheritableVariable<i32>,
    /// Act inside the shape and pull toward its surface, for a hollow world.
    pub inverted: InheritableVariable<bool>,
    /// Height above the surface at which the pull has fallen to a quarter, in metres. 0 keeps it
    /// constant; a sphere's radius gives the inverse square law.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub falloff: InheritableVariable<f32>,
    /// Whether the field pulls at all.
    pub enabled: InheritableVariable<bool>,
}

impl Default for GravityField {
    fn default() -> Self {
        Self {
            shape: FieldShape::default().into(),
            strength: 9.8.into(),
            range: 1000.0.into(),
            priority: 0.into(),
            inverted: false.into(),
            falloff: 0.0.into(),
            enabled: true.into(),
        }
    }
}

/// What a field pulls toward.
#[derive(
    Visit,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "30720375-0120-4158-b41e-65555b0d1dd8")]
#[non_exhaustive]
pub enum FieldShape {
    /// Toward the centre.
    Sphere {
        /// Radius of the surface, in metres.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        radius: f32,
    },
    /// Toward the nearest point of a box.
    Box {
        /// Full size, in metres.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        size: Vector3<f32>,
    },
    /// Toward a line along the node's Y.
    Capsule {
        /// Radius of the surface, in metres.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        radius: f32,
        /// Distance between the centres of the two caps, in metres.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        length: f32,
    },
    /// Toward a ring round the node's Y.
    Torus {
        /// Radius of the ring, in metres.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        major: f32,
        /// Radius of the tube, in metres.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        minor: f32,
    },
    /// Along the node's -Y, everywhere above its XZ plane.
    Plane,
    /// Along the node's -Y, inside a box only. Turn it on its side to walk up a wall.
    Zone {
        /// Full size, in metres.
        #[strum(default_with = "new_zone_size")]
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        size: Vector3<f32>,
    },
    /// Toward the nearest point of the colliders of this rigid body, whatever their shape. A mesh
    /// pulls from both sides, so `inverted` is ignored.
    Collider,
}

impl Default for FieldShape {
    fn default() -> Self {
        Self::Sphere { radius: 10.0 }
    }
}

/// The inspector makes a variant from its name, and a zone of no size would pull nothing.
fn new_zone_size() -> Vector3<f32> {
    Vector3::repeat(10.0)
}

#[test]
fn a_zone_that_is_chosen_by_name_has_a_size() {
    assert_eq!("Zone".parse(), Ok(FieldShape::Zone { size: Vector3::repeat(10.0) }));
}
