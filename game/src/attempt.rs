//! One try at a level: a running copy of its scene.

use crate::{Level, lost::LostWatch, marker::GroundMarker};
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{Scene, SceneContainer, node::Node},
};
use planetwalk_kit::Character;

#[derive(Debug)]
pub(crate) struct Attempt {
    scene: Handle<Scene>,
    player: Handle<Node>,
    marker: GroundMarker,
    watch: LostWatch,
}

impl Attempt {
    /// Adds a fresh copy of the level to the engine, standing still until [`Self::try_start`].
    pub fn prepare(level: &Level, scenes: &mut SceneContainer) -> Self {
        let (mut scene, _) = level.scene().clone_one_to_one();
        scene.enabled.set_value_and_mark_modified(false);
        scene.graph.update_hierarchical_data();
        Self {
            marker: GroundMarker::add_to(&mut scene.graph),
            scene: scenes.add(scene),
            player: level.player(),
            watch: LostWatch::default(),
        }
    }

    /// Sets the scene going if its scripts can run. The executor takes up a new scene's scripts
    /// only between frames, and until then its bodies would move without them.
    pub fn try_start(&self, context: &mut PluginContext) -> bool {
        let scripts = context.script_processor;
        let is_ready = (scripts.scripted_scenes.iter()).any(|known| known.handle == self.scene);
        (context.scenes[self.scene].enabled).set_value_and_mark_modified(is_ready);
        is_ready
    }

    /// Whether the player has fallen off the world or drifted away. Call once a tick.
    pub fn is_lost(&mut self, scenes: &SceneContainer, dt: f32) -> bool {
        let graph = &scenes[self.scene].graph;
        let player = Character::of(graph, self.player);
        player.is_some_and(|player| self.watch.is_lost(graph, player, dt))
    }

    /// Call before each frame.
    pub fn draw(&self, context: &mut PluginContext) {
        let graph = &mut context.scenes[self.scene].graph;
        // The kit draws a moment inside the last tick.
        let seconds_ago = (context.dt - *context.lag).max(0.0);
        self.marker.follow(graph, self.player, seconds_ago);
    }

    pub fn end(self, scenes: &mut SceneContainer) {
        scenes.remove(self.scene);
    }
}
