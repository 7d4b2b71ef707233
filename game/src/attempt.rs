//! One try at a level: a running copy of its scene.

use crate::Level;
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{Scene, SceneContainer},
};

#[derive(Debug)]
pub(crate) struct Attempt {
    scene: Handle<Scene>,
}

impl Attempt {
    /// Adds a fresh copy of the level to the engine, standing still until [`Self::try_start`].
    pub fn prepare(level: &Level, scenes: &mut SceneContainer) -> Self {
        let (mut scene, _) = level.scene().clone_one_to_one();
        scene.enabled.set_value_and_mark_modified(false);
        scene.graph.update_hierarchical_data();
        Self {
            scene: scenes.add(scene),
        }
    }

    /// Sets the scene going if its scripts can run. The executor takes up a new scene's scripts
    /// only between frames, and until then its bodies would fall through planets not yet built.
    pub fn try_start(&self, context: &mut PluginContext) -> bool {
        let scripts = context.script_processor;
        let is_ready = (scripts.scripted_scenes.iter()).any(|known| known.handle == self.scene);
        (context.scenes[self.scene].enabled).set_value_and_mark_modified(is_ready);
        is_ready
    }

    pub fn end(self, scenes: &mut SceneContainer) {
        scenes.remove(self.scene);
    }
}
