//! Makes a scene of a level's or a prefab's parsed file.

use crate::validate::{Limit, Reason, catch_panic, catch_panic_async, missing, records::Records};
use fyrox::{
    asset::manager::ResourceManager,
    core::{dyntype::DynTypeConstructorContainer, visitor::Visitor},
    engine::SerializationContext,
    scene::{Scene, SceneLoader},
};
use std::sync::Arc;

/// The parts of an engine that reading a scene needs.
pub(crate) struct SceneReader {
    pub scripts: Arc<SerializationContext>,
    pub types: Arc<DynTypeConstructorContainer>,
    pub resources: ResourceManager,
}

impl SceneReader {
    /// Waits for the resources that the scene's nodes name.
    // `PluginContext::load_scene` cannot be used: it panics on a path outside the project.
    pub async fn read(&self, mut file: Visitor) -> Result<Scene, Reason> {
        let records = Records::read(&mut file)?;
        records.check_prefabs(&self.resources).await?;

        let (scripts, types) = (self.scripts.clone(), self.types.clone());
        let loader = catch_panic(|| {
            SceneLoader::load("Scene", scripts, types, self.resources.clone(), &mut file, None)
        })??;
        drop(file);
        let mut scene = catch_panic_async(loader.finish()).await?;
        catch_panic(|| scene.graph.update_hierarchical_data())?;

        Limit::NODES.check(scene.graph.node_count() as usize)?;
        match missing::scripts(&records, &scene.graph, &self.scripts).into_iter().next() {
            Some(dropped) => Err(Reason::Fatal(Box::new(dropped))),
            None => Ok(scene),
        }
    }
}
