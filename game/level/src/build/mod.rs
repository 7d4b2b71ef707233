//! Building levels from code. [`Builder`] adds prefabs to a scene and [`sky::SkyBuilder`] adds a sky,
//! as the editor's Planetwalk menu does.

mod builder;
#[doc(hidden)]
pub mod facets;
pub(crate) mod generated;
mod movers;
#[doc(hidden)]
pub mod nature;
mod prefab;
mod rules;
pub mod sky;
mod sun;
mod track;
mod vertex;

pub use builder::{BuildError, Builder, Built, Pose, Travel, empty_level, upright};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
pub use prefab::Landmark;
pub use sun::Sun;
pub use track::PlatformTrack;
#[doc(hidden)]
pub use track::TRACK_PAINT;

use crate::planet::Planet;

/// A point or a direction, in metres.
pub type Vec3 = Vector3<f32>;

/// Makes the meshes and colliders of every [`Planet`] and [`PlatformTrack`] whose fields have changed.
/// The game calls it on a level before the first tick, and the editor after each change. None of what
/// it makes is saved with the scene.
pub fn generate(graph: &mut Graph, resources: &ResourceManager) {
    with_each(graph, |planet: &mut Planet, graph, node| planet.grow(graph, node, resources));
    with_each(graph, |track: &mut PlatformTrack, graph, node| track.draw(graph, node, resources));
}

/// Lends each script of a type the graph that it is in.
fn with_each<S: ScriptTrait + Clone>(
    graph: &mut Graph,
    mut act: impl FnMut(&mut S, &mut Graph, Handle<Node>),
) {
    let found: Vec<_> = graph
        .pair_iter()
        .filter_map(|(handle, node)| Some((handle, node.try_get_script::<S>()?.clone())))
        .collect();
    for (node, mut script) in found {
        act(&mut script, graph, node);
        if let Some(original) = graph[node].try_get_script_mut::<S>() {
            *original = script;
        }
    }
}
