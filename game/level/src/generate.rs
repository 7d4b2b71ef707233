//! Builds the meshes and colliders that a level's file holds only as scripts' fields.

use crate::{
    imported_model::{BakeCache, ImportedModel, MODEL_SHADER},
    mesh::generated::FACET_MATERIAL,
    planet::{ATMOSPHERE_SHADER, BALL_ATMOSPHERE_SHADER, Planet, WATER_SHADER},
    platform_track::PlatformTrack,
    road::Road,
    scripts::for_each_script,
    tasks,
};
use fyrox::{asset::manager::ResourceManager, scene::graph::Graph};

/// Makes the meshes and colliders of every [`Planet`], [`Road`], [`ImportedModel`] and
/// [`PlatformTrack`] whose fields have changed. The game calls it on a level before the first tick,
/// and the editor after each change. None of what it makes is saved with the scene.
pub fn generate(graph: &mut Graph, resources: &ResourceManager) {
    tasks::wait(generate_async(graph, resources));
}

pub(crate) async fn generate_async(graph: &mut Graph, resources: &ResourceManager) {
    Planet::generate_all(graph, resources);
    for_each_script::<PlatformTrack>(graph, |it, graph, node| it.generate(graph, node, resources));
    for_each_script::<Road>(graph, |it, graph, node| it.generate(graph, node, resources));
    let mut cache = BakeCache::default();
    for_each_script::<ImportedModel>(graph, |it, graph, node| {
        it.generate(graph, node, resources, &mut cache);
    });
    // Wait, so that the first frame is complete. The engine logs a missing file.
    for path in
        [FACET_MATERIAL, ATMOSPHERE_SHADER, BALL_ATMOSPHERE_SHADER, WATER_SHADER, MODEL_SHADER]
    {
        let requested = resources.state().find_by_path(path.as_ref()).cloned();
        if let Some(resource) = requested {
            _ = resource.await;
        }
    }
}
