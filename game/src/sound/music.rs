use super::{
    library::{Library, Track},
    mixer::{Mixer, Voice},
};
use planetwalk_motion::math::PortableMath;

/// In seconds. The tunes differ in tempo, so one is gone before the next comes in.
const FADE_OUT: f32 = 0.7;
const FADE_IN: f32 = 1.5;
/// How long the gain takes to follow a change of volume.
const VOLUME_EASING: f32 = 0.08;
/// The mixer glides to a gain, so silence is held this long before the loop is changed.
const SILENCE: f32 = 0.15;

#[derive(Default)]
pub(super) struct Music {
    playing: Option<Track>,
    /// From 0 to 1, or below 0 during the silence.
    fade: f32,
    volume: f32,
}

impl Music {
    pub fn update(
        &mut self,
        mixer: &mut Mixer,
        library: &mut Library,
        wanted: Option<&Track>,
        volume: f32,
        dt: f32,
    ) {
        let clip = wanted.and_then(|track| library.track(track));
        if self.playing.is_some() && self.playing.as_ref() == wanted {
            self.fade = (self.fade + dt / FADE_IN).min(1.0);
        } else if self.playing.is_some() && self.fade > -SILENCE / FADE_OUT {
            self.fade -= dt / FADE_OUT;
        } else if self.playing.is_some() || clip.is_some() {
            mixer.music = clip.map(|clip| Voice::new(clip.clone(), 0.0));
            self.playing = clip.and(wanted).cloned();
            self.fade = 0.0;
        }
        self.volume = volume + (self.volume - volume) * (-dt / VOLUME_EASING).portable_exp();
        if let Some(voice) = &mut mixer.music {
            voice.gain = self.volume * self.fade.max(0.0).portable_powi(2);
        }
    }
}
