//! Keeps a patch of a planet free for whatever stands there.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::graph::Graph,
    script::ScriptTrait,
};
use planetwalk_kit::Problem;

use crate::build::facets::Vec3;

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
    /// Every clearing in the scene, mended if need be, with its place in the world.
    pub(super) fn all(graph: &mut Graph) -> Vec<(Vec3, Self)> {
        let found: Vec<_> = graph
            .pair_iter()
            .filter_map(|(handle, node)| Some((handle, node.try_get_script::<Self>()?.clone())))
            .collect();
        let checked = found.into_iter().map(|(node, mut clearing)| {
            for problem in Problem::in_numbers(graph, node, &mut clearing) {
                problem.log();
                if let Some(script) = graph[node].try_get_script_mut::<Self>() {
                    script.clone_from(&clearing);
                }
            }
            (graph[node].global_position(), clearing)
        });
        checked.collect()
    }
}
