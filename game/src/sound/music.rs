//! Playing one loop at a time, with fades between.

use super::{effects::new_voice, library::Library};
use crate::rules::Tune;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, sound::Sound},
};
use planetwalk_motion::math::PortableMath;

/// In seconds. The tunes differ in tempo, so one is gone before the next comes in.
const FADE_OUT: f32 = 0.7;
const FADE_IN: f32 = 1.5;
/// How long the gain takes to follow a change of volume.
const VOLUME_EASING: f32 = 0.08;
/// The mixer applies a gain some tens of milliseconds late, so silence is held this long before
/// the loop is changed.
const SILENCE: f32 = 0.15;

pub(super) struct Music {
    voice: Handle<Sound>,
    playing: Option<Tune>,
    /// From 0 to 1, or below 0 during the silence.
    fade: f32,
    volume: f32,
}

impl Music {
    pub fn new(graph: &mut Graph) -> Self {
        let voice = new_voice().with_looping(true).with_gain(0.0).build(graph);
        Self { voice, playing: None, fade: 0.0, volume: 0.0 }
    }

    pub fn update(
        &mut self,
        graph: &mut Graph,
        library: &mut Library,
        wanted: Option<Tune>,
        volume: f32,
        dt: f32,
    ) {
        let voice = &mut graph[self.voice];
        let clip = wanted.and_then(|tune| library.tune(tune));
        if self.playing.is_some() && self.playing == wanted {
            self.fade = (self.fade + dt / FADE_IN).min(1.0);
        } else if self.playing.is_some() && self.fade > -SILENCE / FADE_OUT {
            self.fade -= dt / FADE_OUT;
        } else if self.playing.is_some() || clip.is_some() {
            voice.set_buffer(clip.map(|clip| clip.buffer.clone()));
            match clip {
                Some(_) => voice.play(),
                None => voice.stop(),
            }
            self.playing = clip.and(wanted);
            self.fade = 0.0;
        }
        self.volume = volume + (self.volume - volume) * (-dt / VOLUME_EASING).portable_exp();
        voice.set_gain(self.volume * self.fade.max(0.0).portable_powi(2));
    }
}
