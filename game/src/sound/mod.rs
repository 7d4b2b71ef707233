//! The game's sounds and music.
//!
//! They play in a scene of their own that is never drawn or simulated, so a level's scene is the
//! same with sound as without, and music goes on through a restart.

mod cue;
mod effects;
mod gameplay;
mod library;
mod music;
#[cfg(test)]
mod tests;

pub use self::{cue::Cue, gameplay::GameplayCues};

use self::{effects::Effects, library::Library, music::Music};
use crate::{rules::Tune, settings::Settings};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    plugin::PluginContext,
    scene::{Scene, graph::GraphUpdateSwitches},
};
use planetwalk_motion::math::PortableMath;

/// The engine's mixer has no limiter, so full scale is shared out: no tune peaks above this, and
/// effects are kept within the rest.
const MUSIC_PEAK: f32 = 0.3;
const EFFECTS_PEAK: f32 = 0.98 - MUSIC_PEAK;
const PAUSED_MUSIC_GAIN: f32 = 0.45;

/// Plays cues and music. With no sound device it is silent, and that is no error.
#[derive(Default)]
pub struct Sounds {
    /// The cues to start at the next update, with their gains.
    pub waiting: Vec<(Cue, f32)>,
    /// Made at the first update, which a screenshot never calls.
    mixer: Option<Mixer>,
}

struct Mixer {
    scene: Handle<Scene>,
    library: Library,
    effects: Effects,
    music: Music,
}

impl Sounds {
    pub fn play(&mut self, cue: Cue) {
        self.waiting.push((cue, 1.0));
    }

    /// Starts the waiting cues, and fades toward `tune`. Call every tick, in menus too.
    pub fn update(
        &mut self,
        tune: Option<Tune>,
        is_paused: bool,
        settings: &Settings,
        context: &mut PluginContext,
    ) {
        let Mixer { scene, library, effects, music } =
            self.mixer.get_or_insert_with(|| Mixer::new(context));
        let graph = &mut context.scenes[*scene].graph;
        // Squared, since the ear would hear most of a linear slider as nearly the same.
        let [music_gain, effects_gain] =
            [settings.music_volume, settings.effects_volume].map(|it| it.get().portable_powi(2));
        library.update();
        for (cue, gain) in self.waiting.drain(..) {
            effects.start(graph, library, cue, gain * effects_gain);
        }
        let gain = music_gain * if is_paused { PAUSED_MUSIC_GAIN } else { 1.0 };
        music.update(graph, library, tune.filter(|&it| it != Tune::Silence), gain, context.dt);
        let switches =
            GraphUpdateSwitches { physics: false, physics2d: false, ..Default::default() };
        graph.update(Vector2::repeat(1.0), context.dt, switches);
    }
}

impl Mixer {
    fn new(context: &mut PluginContext) -> Self {
        // The engine mixes the sounds of a disabled scene, but neither draws nor updates it.
        let mut scene = Scene::new();
        scene.enabled.set_value_and_mark_modified(false);
        let (effects, music) = (Effects::new(&mut scene.graph), Music::new(&mut scene.graph));
        let library = Library::new(context.resource_manager.resource_io(), "data/sounds".into());
        Self { scene: context.scenes.add(scene), library, effects, music }
    }
}
