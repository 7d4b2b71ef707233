//! The scripts that a designer puts on art. They hold settings only.

use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Shows, moves or shakes this node by a signal from another, which runs from 0 to 1. At 0 the node
/// is as you placed it. A node may have several, and their effects add up.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7c2e4f1-63a8-4d95-8f07-2a91d5c3e648")]
#[visit(optional)]
pub struct Indicator {
    /// The node whose state is shown.
    pub source: InheritableVariable<Handle<Node>>,
    /// What is read from the source.
    pub signal: InheritableVariable<Signal>,
    /// When this node is visible.
    pub shown: InheritableVariable<Shown>,
    /// How far it has moved at 1, in metres on its parent's axes.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.05)]
    pub offset: InheritableVariable<Vector3<f32>>,
    /// How far it has turned at 1, in degrees about its own axes.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 5.0)]
    pub turn: InheritableVariable<Vector3<f32>>,
    /// What its size is multiplied by at 1.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub scale: InheritableVariable<Vector3<f32>>,
    /// How far it trembles at 1, in metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub shake: InheritableVariable<f32>,
    /// The time that it takes to follow the signal from 0 to 1, in seconds. 0 is at once.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub rise: InheritableVariable<f32>,
    /// The same from 1 to 0.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub fall: InheritableVariable<f32>,
}

/// What an [`Indicator`] reads from its source.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "4e9a0c57-d1b3-4286-a7e5-c8f3602b91d4")]
#[non_exhaustive]
pub enum Signal {
    /// 1 while its `Switch` is on.
    #[default]
    On,
    /// 1 while its `Powered` has power.
    Power,
    /// 1 while it is gone, for want of power or because it has crumbled.
    Gone,
    /// The share of its time that a timer or a clock has left. A clock fills again while it is off.
    TimeLeft,
    /// Rises while it crumbles, or in the last second before its timer or clock turns off.
    Warning,
    /// 1 as a character bounces off its `Surface`. It then swings about 0 and settles.
    Bounce,
}

/// When an [`Indicator`]'s node is visible.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "f25d8b36-0a7c-49e1-b364-7d1e9c5a08f2")]
#[non_exhaustive]
pub enum Shown {
    /// The indicator does not hide it.
    #[default]
    Always,
    /// While the signal is above a level.
    Above {
        /// From 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        level: f32,
    },
    /// While the signal is not above a level.
    UpTo {
        /// From 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        level: f32,
    },
    /// In flashes, three a second, while the signal is above 0.
    Flashing,
}

/// Moves this node's children at the velocity of a belt, each facing the way that it goes. One that
/// reaches an end shrinks away, and starts again at the other.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "18f6d3a9-c75e-4b20-9e84-5b0a7f2c61d3")]
#[visit(optional)]
pub struct BeltStripes {
    /// The node with the `Surface`.
    pub source: InheritableVariable<Handle<Node>>,
    /// The box round this node that the stripes stay in, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub size: InheritableVariable<Vector3<f32>>,
}

impl Default for Indicator {
    fn default() -> Self {
        Self {
            source: Handle::NONE.into(),
            signal: Signal::default().into(),
            shown: Shown::default().into(),
            offset: Vector3::zeros().into(),
            turn: Vector3::zeros().into(),
            scale: Vector3::repeat(1.0).into(),
            shake: 0.0.into(),
            rise: 0.0.into(),
            fall: 0.0.into(),
        }
    }
}

impl Default for BeltStripes {
    fn default() -> Self {
        Self { source: Handle::NONE.into(), size: Vector3::new(3.0, 0.0, 8.0).into() }
    }
}

impl Indicator {
    pub(super) fn moves(&self) -> bool {
        *self.offset != Vector3::zeros()
            || *self.turn != Vector3::zeros()
            || *self.scale != Vector3::repeat(1.0)
            || *self.shake != 0.0
    }
}

impl ScriptTrait for Indicator {}
impl ScriptTrait for BeltStripes {}
