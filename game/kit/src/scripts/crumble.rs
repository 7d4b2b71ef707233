//! Ground that gives way.

use super::prelude::*;

/// Takes a body away a moment after a character first stands on it. On a node that has bodies
/// under it, they go together.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9f8ae9ee-73e1-475b-b774-c05971b45fa1")]
#[visit(optional)]
pub struct Crumble {
    /// Seconds from being stood on to being gone.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    /// Seconds for which it is gone. 0 is for ever.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub respawn: InheritableVariable<f32>,
}

impl Default for Crumble {
    fn default() -> Self {
        Self { delay: 0.5.into(), respawn: 3.0.into() }
    }
}
