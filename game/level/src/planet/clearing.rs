//! Keeps a patch of a planet free for whatever stands there.

use crate::{mesh::Vec3, scripts::fix_numbers_of};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::Problem;

/// Keeps a planet's trees, rocks and crystals away from this node, and can level the ground under
/// it. It acts where the node is when the level starts.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c8a1f5e-6d27-4b93-8e41-b7a2c95d3f60")]
#[visit(optional)]
pub struct Clearing {
    /// How far round this node the ground is kept free, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub radius: InheritableVariable<f32>,
    /// Raises or lowers the ground to this node, so that a building neither floats nor sinks.
    pub level_ground: InheritableVariable<bool>,
}

impl Default for Clearing {
    fn default() -> Self {
        Self { radius: 3.0.into(), level_ground: true.into() }
    }
}

impl ScriptTrait for Clearing {}

impl Clearing {
    /// Every clearing in the scene, with its numbers in range, and its position in the world.
    pub(super) fn all(graph: &mut Graph) -> Vec<(Vec3, Self)> {
        fix_numbers_of::<Self>(graph).iter().for_each(Problem::log);
        let placed = |node: &Node| Some((node.global_position(), node.try_get_script().cloned()?));
        graph.linear_iter().filter_map(placed).collect()
    }
}
