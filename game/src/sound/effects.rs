//! Playing cues without ever clipping.

use super::{
    Cue, EFFECTS_PEAK,
    library::Library,
    mixer::{Mixer, Voice},
};
use std::collections::HashMap;

/// The most cues that sound at once. None is ever cut short for another, which would click.
const VOICES: usize = 16;

#[derive(Default)]
pub(super) struct Effects {
    play_counts: HashMap<Cue, usize>,
}

impl Effects {
    /// A cue that might clip beside those that are sounding is played that much quieter.
    pub fn start(&mut self, mixer: &mut Mixer, library: &Library, cue: Cue, gain: f32) {
        let turn = self.play_counts.entry(cue).and_modify(|turn| *turn += 1).or_default();
        let files = cue.files();
        let Some(clip) = library.get(&files[*turn % files.len()]) else { return };
        let sounding: f32 = mixer.effects.iter().map(Voice::remaining_peak).sum();
        let gain = gain.min((EFFECTS_PEAK - sounding) / clip.peak_after(0.0));
        if gain > 0.0 && mixer.effects.len() < VOICES {
            mixer.effects.push(Voice::new(clip.clone(), gain));
        }
    }
}
