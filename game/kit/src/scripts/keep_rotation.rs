//! Opts a body out of the kit's workaround for the engine's half-turn defect.

use super::prelude::*;

/// Stops the kit from folding this body's rotation into its children. Its own rotation then always
/// means what it says, but the engine corrupts it near a half turn.
#[derive(Visit, Reflect, Clone, Debug, Default, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3d9446df-1a3a-40a1-ac81-c3f1b5af891e")]
#[visit(optional)]
pub struct KeepRotation {}
