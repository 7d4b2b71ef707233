//! One try at a level in the game: a running copy of its scene among the engine's.

use super::drift::Drift;
use crate::{Level, replay::LevelId};
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{Scene, SceneContainer},
};
use planetwalk_level::Run;

#[derive(Debug)]
pub(super) struct Attempt {
    pub scene: Handle<Scene>,
    pub run: Run,
    /// Whether it has run a tick that has not been concluded.
    pub has_ticked: bool,
    /// Ticks since its run was handed on.
    pub over_for: Option<u32>,
    /// Whether an assist was on in any of its ticks.
    pub is_assisted: bool,
    /// Whether it has stopped matching the replay that drives it.
    pub has_strayed: bool,
    /// Takes the view from the player while nobody plays.
    pub drift: Option<Drift>,
}

impl Attempt {
    /// Adds a fresh copy of the level to the engine, standing still.
    pub fn prepare(level: &Level, id: LevelId, scenes: &mut SceneContainer) -> Self {
        let (run, mut scene) = Run::start(level.scene(), level.player(), id);
        scene.enabled.set_value_and_mark_modified(false);
        Self {
            scene: scenes.add(scene),
            run,
            has_ticked: false,
            over_for: None,
            is_assisted: false,
            has_strayed: false,
            drift: None,
        }
    }

    /// The executor takes up a new scene's scripts only between frames, and until then its bodies
    /// would move without them.
    pub fn is_ready(&self, context: &PluginContext) -> bool {
        (context.script_processor.scripted_scenes.iter()).any(|known| known.handle == self.scene)
    }

    /// The engine has one switch for both running a scene and drawing it. So a paused scene is
    /// switched off for each tick, and on for each frame.
    pub fn switch(&self, scenes: &mut SceneContainer, is_on: bool) {
        scenes[self.scene].enabled.set_value_and_mark_modified(is_on);
    }

    pub fn end(self, scenes: &mut SceneContainer) {
        scenes.remove(self.scene);
    }
}
