//! A platform that is solid only from above.

use super::prelude::*;

/// Makes a body, or one collider, stop only what comes down on it along its own -Y. Characters jump
/// up through it and drop back down.
#[derive(Visit, Reflect, Clone, Debug, Default, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b078a56-259b-41dd-9b30-55b2380a87dd")]
#[visit(optional)]
pub struct OneWayPlatform {}
