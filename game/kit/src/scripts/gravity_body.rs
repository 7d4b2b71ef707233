//! Makes a dynamic body feel planets.

use super::prelude::*;

/// Pulls a dynamic body by the gravity fields instead of the scene's gravity, whatever its mass.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "de1ba4c6-7e48-41b0-8ed5-a6ed57a83319")]
#[visit(optional)]
pub struct GravityBody {
    /// If assigned, only this node pulls: by its field, or at 9.8 m/s² toward its centre if it has
    /// none.
    pub planet: InheritableVariable<Handle<Node>>,
    /// Turn the body so that its Y axis points away from the pull. Leave it off for things that
    /// should tumble and roll.
    pub align_to_planet: InheritableVariable<bool>,
}

impl Default for GravityBody {
    fn default() -> Self {
        Self { planet: Handle::NONE.into(), align_to_planet: true.into() }
    }
}
