//! What switches act on.

use super::prelude::*;

/// Makes a node exist, run or travel while [`Switch`](crate::Switch)es are on.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e13e4eb7-3c76-4180-bd6b-9248d03ce87d")]
#[visit(optional)]
pub struct Powered {
    /// The switches. With none, they count as off.
    pub by: InheritableVariable<Vec<Handle<Node>>>,
    /// How many of them must be on.
    pub when: InheritableVariable<PowerRule>,
    /// Have power while they are not, as a gate that a switch takes away does.
    pub invert: InheritableVariable<bool>,
    /// Each change comes this many seconds late.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    /// What power does.
    pub effect: InheritableVariable<PowerEffect>,
}

impl Default for Powered {
    fn default() -> Self {
        Self {
            by: Vec::new().into(),
            when: PowerRule::default().into(),
            invert: false.into(),
            delay: 0.0.into(),
            effect: PowerEffect::default().into(),
        }
    }
}

/// How many of a node's switches must be on.
#[derive(
    Visit,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumString,
    Default,
    AsRefStr,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "53f69d77-d707-44f9-b7ae-00db3e4abbf6")]
#[non_exhaustive]
pub enum PowerRule {
    /// Every one.
    #[default]
    All,
    /// At least one.
    Any,
}

/// What power does. `Run` and `Travel` act on the node's own mover scripts or, if it has none, on
/// the nearest movers under it.
#[derive(
    Visit,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumString,
    Default,
    AsRefStr,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "a15284ed-f2e9-40b2-9d53-0a98b0f937fd")]
#[non_exhaustive]
pub enum PowerEffect {
    /// The node and all under it are there only with power. A solid that appears round a character
    /// is solid to it once it has left.
    #[default]
    Exist,
    /// The movers run with power, and hold where they are without.
    Run,
    /// A [`MovingPlatform`](crate::MovingPlatform) or a [`PathPlatform`](crate::PathPlatform) goes
    /// to its far end with power and waits. Without, it goes back to its start. It has no phase.
    Travel,
}
