//! Scripts that make a level answer its player. They hold settings only, act in the game and not in
//! the editor, and never change how a run goes.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::{Problem, SkyGradient};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Makes the level's scenery grey and dark until a beacon near it is lit, and wakes all of it at the
/// goal. Put it on any one node.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "274cd525-8379-4227-bda8-3652acc8340e")]
#[visit(optional)]
#[non_exhaustive]
pub struct Waking {
    /// How grey and dark unlit scenery is.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub depth: InheritableVariable<f32>,
    /// How many metres round the spawn are awake from the start.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub start_radius: InheritableVariable<f32>,
    /// What the sky's gradient turns into: a little at each beacon, and wholly at the goal.
    pub dawn: InheritableVariable<Option<SkyGradient>>,
}

impl Default for Waking {
    fn default() -> Self {
        Self { depth: 0.8.into(), start_radius: 14.0.into(), dawn: None.into() }
    }
}

impl ScriptTrait for Waking {}

/// Has a node notice the player. It is moved, so nothing under it may be solid.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "724968a3-71b5-4587-82c1-bf913891f869")]
#[visit(optional)]
#[non_exhaustive]
pub struct Creature {
    /// What it does while the player is near.
    pub reaction: InheritableVariable<Reaction>,
    /// How near that is, in metres.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub range: InheritableVariable<f32>,
}

impl Default for Creature {
    fn default() -> Self {
        Self { reaction: Reaction::Hop.into(), range: 10.0.into() }
    }
}

impl ScriptTrait for Creature {}

/// What a [`Creature`] does while the player is near.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "edf02420-8f1a-4aa2-99a6-a18057a1d42e")]
pub enum Reaction {
    /// Turns to the player and hops.
    #[default]
    Hop,
    /// Turns to the player. It floats all the time, and never sleeps.
    Hover,
    /// Flies up and circles. It also does so as it wakes.
    Fly,
    /// Takes no notice. It turns about its own Z while it is awake, as a mill's sails do.
    Turn,
}

/// Says a few lines, once, when the player comes near.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2ddb37de-4819-4c3d-91d9-e1c490d3b9b1")]
#[visit(optional)]
#[non_exhaustive]
pub struct Speaker {
    /// Shown beside each line.
    pub name: InheritableVariable<String>,
    /// Shown one after another, as a hint's text is.
    pub lines: InheritableVariable<Vec<String>>,
    /// How near the player must come, in metres.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub range: InheritableVariable<f32>,
}

impl Default for Speaker {
    fn default() -> Self {
        Self { name: String::new().into(), lines: Vec::new().into(), range: 9.0.into() }
    }
}

impl ScriptTrait for Speaker {}

/// The quiet sound that is always there, under the music. Put it on any one node.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9958fe46-750a-4e2e-a4cb-7814ce25e27e")]
#[visit(optional)]
#[non_exhaustive]
pub struct Ambience {
    /// What is heard.
    pub sound: InheritableVariable<AmbientSound>,
}

impl Default for Ambience {
    fn default() -> Self {
        Self { sound: AmbientSound::Breeze.into() }
    }
}

impl ScriptTrait for Ambience {}

/// What an [`Ambience`] plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "b382d534-e069-4e54-a44e-68626544baa4")]
pub enum AmbientSound {
    /// Moving air, with birds where the level is awake.
    #[default]
    Breeze,
    /// Waves on a shore, with birds where the level is awake.
    Surf,
    /// A low hum, with chimes where the level is awake.
    Space,
}

impl Creature {
    /// Moving a solid or a script's node could change a run.
    #[doc(hidden)]
    pub fn can_move(graph: &Graph, node: Handle<Node>) -> bool {
        let is_plain = |(_, part): (_, &Node)| {
            let mut scripts = part.scripts();
            !part.is_rigid_body()
                && !part.is_collider()
                && scripts.all(|it| it.cast::<Self>().is_some() || it.cast::<Speaker>().is_some())
        };
        graph.traverse_iter(node).all(is_plain)
    }

    pub(crate) fn mistake(graph: &Graph, node: Handle<Node>) -> Option<Problem> {
        let what = "the Creature has a body, a collider or another script on or under it, so it stays still";
        let fix = "put the Creature on a node that has only meshes";
        (graph[node].has_script::<Self>() && !Self::can_move(graph, node))
            .then(|| Problem::new(graph, node, what, fix))
    }
}
