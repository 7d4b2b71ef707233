//! The game's sounds and music.
//!
//! They have a mixer of their own, so a level's scene is the same with sound as without, and music
//! goes on through a restart.

mod ambience;
mod cue;
mod effects;
mod gameplay;
mod library;
mod mechanisms;
mod mixer;
mod music;
mod output;
#[cfg(test)]
mod tests;

pub use self::{
    ambience::AmbientCues, cue::Cue, gameplay::GameplayCues, library::Track, output::silence_alsa,
};

use self::{effects::Effects, library::Library, mixer::Mixer, music::Music, output::Output};
use crate::settings::Settings;
use fyrox::{core::parking_lot::Mutex, plugin::PluginContext};
use planetwalk_motion::math::PortableMath;
use std::sync::Arc;

/// The mixer has no limiter, so full scale is shared out: no tune peaks above this, and effects are
/// kept within the rest.
const MUSIC_PEAK: f32 = 0.3;
const EFFECTS_PEAK: f32 = 0.98 - MUSIC_PEAK;
const PAUSED_MUSIC_GAIN: f32 = 0.45;

/// Plays cues and music. With no sound device it is silent, and that is no error.
#[derive(Default)]
pub struct Sounds {
    /// The cues to start at the next update, with their gains.
    pub waiting: Vec<(Cue, f32)>,
    mixer: Arc<Mutex<Mixer>>,
    effects: Effects,
    music: Music,
    /// Made at the first update, which a screenshot never calls.
    started: Option<(Library, Output)>,
}

impl Sounds {
    pub fn play(&mut self, cue: Cue) {
        self.waiting.push((cue, 1.0));
    }

    /// Call in each tick of a level that is played or watched.
    pub fn load_all_cues(&mut self) {
        self.started.iter_mut().for_each(|(library, _)| library.load_all_cues());
    }

    /// Starts the waiting cues, and fades toward `track`. Call every tick, in menus too.
    pub fn update(
        &mut self,
        track: Option<&Track>,
        is_paused: bool,
        settings: &Settings,
        context: &PluginContext,
    ) {
        let (library, output) = self.started.get_or_insert_with(|| {
            let library =
                Library::new(context.resource_manager.resource_io(), "data/sounds".into());
            (library, Output::new(self.mixer.clone()))
        });
        // Squared, since the ear would hear most of a linear slider as nearly the same.
        let [music_gain, effects_gain] =
            [settings.music_volume, settings.effects_volume].map(|it| it.get().portable_powi(2));
        library.update();
        let is_heard = output.update();
        let mixer = &mut *self.mixer.lock();
        for (cue, gain) in self.waiting.drain(..) {
            self.effects.start(mixer, library, cue, gain * effects_gain);
        }
        if !is_heard {
            // They would otherwise all sound together when a device is found.
            mixer.effects.clear();
        }
        let gain = music_gain * if is_paused { PAUSED_MUSIC_GAIN } else { 1.0 };
        self.music.update(mixer, library, track, gain, context.dt);
    }
}
