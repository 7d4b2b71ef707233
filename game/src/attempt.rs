//! One try at a level in the game: a running copy of its scene among the engine's.

use crate::{
    Level,
    replay::{LevelId, Replay},
    run::Run,
};
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{Scene, SceneContainer},
};

#[derive(Debug)]
pub(crate) struct Attempt {
    pub scene: Handle<Scene>,
    pub run: Run,
    /// Whether its run has been handed on.
    pub is_over: bool,
    /// Whether it has stopped matching the replay that drives it.
    pub has_strayed: bool,
}

impl Attempt {
    /// Adds a fresh copy of the level to the engine, standing still until [`Self::try_start`].
    pub fn prepare(level: &Level, id: LevelId, scenes: &mut SceneContainer) -> Self {
        let (run, mut scene) = Run::start(level.scene(), level.player(), id);
        scene.enabled.set_value_and_mark_modified(false);
        Self { scene: scenes.add(scene), run, is_over: false, has_strayed: false }
    }

    /// Sets the scene going if its scripts can run. The executor takes up a new scene's scripts
    /// only between frames, and until then its bodies would move without them.
    pub fn try_start(&self, context: &mut PluginContext) -> bool {
        let scripts = context.script_processor;
        let is_ready = (scripts.scripted_scenes.iter()).any(|known| known.handle == self.scene);
        (context.scenes[self.scene].enabled).set_value_and_mark_modified(is_ready);
        is_ready
    }

    /// Call before each frame.
    pub fn draw(&self, context: &mut PluginContext, ghost: Option<&Replay>) {
        let graph = &mut context.scenes[self.scene].graph;
        // The kit draws a moment inside the last tick, which has not been counted yet.
        let seconds_ago = (context.dt - *context.lag).max(0.0);
        self.run.marker.follow(graph, self.run.player, seconds_ago);
        if let Some(replay) = ghost {
            let tick = self.run.replay().ticks() as f32 + 1.0 - seconds_ago / context.dt;
            let pose = replay.pose_at(tick).filter(|_| !self.is_over);
            self.run.ghost.show(graph, pose, context.resource_manager);
        }
    }

    pub fn end(self, scenes: &mut SceneContainer) {
        scenes.remove(self.scene);
    }
}
