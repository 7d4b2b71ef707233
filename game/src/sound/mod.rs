//! The game's sounds and music.
//!
//! They play in a scene of their own that is never drawn or simulated, so a level's scene is the
//! same with sound as without, and music goes on through a restart.

mod cue;
mod effects;
mod follower;
mod library;
mod music;

pub(crate) use self::cue::Cue;

use self::{effects::Effects, follower::Follower, library::Library, music::Music};
use crate::{
    rules::{Progress, Tune},
    settings::Settings,
};
use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on, pool::Handle},
    engine::GraphicsContext,
    plugin::PluginContext,
    scene::{
        Scene,
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
    },
};
use planetwalk_kit::Character;

/// The engine's mixer has no limiter, so full scale is shared out: no tune peaks above this, and
/// effects are kept within the rest.
const MUSIC_PEAK: f32 = 0.3;
const EFFECTS_PEAK: f32 = 0.98 - MUSIC_PEAK;
/// What the music is turned down to in a pause.
const PAUSED_MUSIC: f32 = 0.45;

/// Plays cues and music. With no window or no sound device it does nothing, and that is no error.
#[derive(Debug, Default)]
pub(crate) struct Sounds {
    /// Made once there is a window, without which the engine opens no device.
    band: Option<Band>,
    follower: Follower,
    /// To start at the next update, with their gains.
    waiting: Vec<(Cue, f32)>,
    tune: Option<Tune>,
    music_gain: f32,
    effects_gain: f32,
    is_paused: bool,
}

#[derive(Debug)]
struct Band {
    scene: Handle<Scene>,
    library: Library,
    effects: Effects,
    music: Music,
}

impl Sounds {
    /// Plays a cue once.
    pub fn play(&mut self, cue: Cue) {
        self.waiting.push((cue, 1.0));
    }

    /// Fades to this music. The one that is playing already goes on undisturbed.
    pub fn set_tune(&mut self, tune: Tune) {
        self.tune = Some(tune).filter(|&tune| tune != Tune::Silence);
    }

    /// Takes up the volumes of the settings.
    pub fn set_volumes(&mut self, settings: &Settings) {
        // Squared, since the ear would hear most of a straight slider as nearly the same.
        self.music_gain = settings.music_volume.get().powi(2);
        self.effects_gain = settings.effects_volume.get().powi(2);
    }

    /// Turns the music down during a pause.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Plays what happened to the player in the last tick: steps, jumps, landings, launches, changes
    /// of gravity, beacons, stardust, setbacks and the goal. Call it once after each tick of play.
    pub fn follow(&mut self, graph: &Graph, player: Handle<Node>, progress: &Progress) {
        if let Some(player) = Character::of(graph, player) {
            self.waiting.extend(self.follower.hear(player.events(), player.gravity(), progress));
        }
    }

    /// Starts what has been asked for and moves fades on. Call it every tick, in menus too.
    pub fn update(&mut self, context: &mut PluginContext) {
        let waiting = std::mem::take(&mut self.waiting);
        if !matches!(context.graphics_context, GraphicsContext::Initialized(_)) {
            return;
        }
        let band = self.band.get_or_insert_with(|| Band::new(context));
        let Ok(Scene { graph, .. }) = context.scenes.try_get_mut(band.scene) else {
            return;
        };
        band.library.receive();
        for (cue, gain) in waiting {
            band.effects.start(graph, &band.library, cue, gain * self.effects_gain);
        }
        let gain = self.music_gain * if self.is_paused { PAUSED_MUSIC } else { 1.0 };
        band.music.update(graph, &mut band.library, self.tune, gain, context.dt);
        let switches =
            GraphUpdateSwitches { physics: false, physics2d: false, ..Default::default() };
        graph.update(Vector2::repeat(1.0), context.dt, switches);
    }
}

impl Band {
    fn new(context: &mut PluginContext) -> Self {
        // The engine mixes the sounds of a disabled scene, but neither draws nor updates it.
        let mut scene = Scene::new();
        scene.enabled.set_value_and_mark_modified(false);
        let (effects, music) = (Effects::new(&mut scene.graph), Music::new(&mut scene.graph));
        let io = context.resource_manager.resource_io();
        let library = Library::open(move |path| {
            block_on(io.load_file(path)).map_err(|error| error.to_string().into())
        });
        Self { scene: context.scenes.add(scene), library, effects, music }
    }
}

#[cfg(test)]
mod tests;
