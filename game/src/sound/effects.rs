//! Playing cues without ever clipping.

use super::{
    Cue, EFFECTS_PEAK,
    library::{Clip, Library},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        sound::{Sound, SoundBuilder, Status},
    },
};
use std::collections::HashMap;

/// The most cues that sound at once. None is ever cut short for another, which would click.
const VOICES: usize = 16;

pub(super) struct Effects {
    /// Each voice, and the clip that it played last.
    voices: Vec<(Handle<Sound>, Option<Clip>)>,
    play_counts: HashMap<Cue, usize>,
}

/// A node that plays alike in both ears, since it is where the listener is.
pub(super) fn new_voice() -> SoundBuilder {
    SoundBuilder::new(BaseBuilder::new())
}

impl Effects {
    pub fn new(graph: &mut Graph) -> Self {
        let voices = (0..VOICES).map(|_| (new_voice().build(graph), None));
        Self { voices: voices.collect(), play_counts: HashMap::new() }
    }

    /// A cue that might clip beside those that are sounding is played that much quieter.
    pub fn start(&mut self, graph: &mut Graph, library: &Library, cue: Cue, gain: f32) {
        let turn = self.play_counts.entry(cue).and_modify(|turn| *turn += 1).or_default();
        let files = cue.files();
        let Some(clip) = library.get(&files[*turn % files.len()]) else { return };
        let gain = gain.min((EFFECTS_PEAK - self.remaining_peak(graph)) / clip.peak_after(0.0));
        let voices = self.voices.iter_mut();
        let free = voices.filter(|(voice, _)| graph[*voice].status() != Status::Playing);
        let best = free.min_by_key(|(it, clip)| (graph[*it].gain() != gain, clip.is_some()));
        if let Some((voice, playing)) = best.filter(|_| gain > 0.0) {
            let buffer = Some(clip.buffer.clone());
            // The engine logs each new voice, so reuse one unless its gain would glide.
            if graph[*voice].gain() == gain {
                graph[*voice].set_buffer(buffer);
                graph[*voice].play();
            } else {
                graph.remove_node(*voice);
                // Not by setters, which the engine would apply again a tick later, restarting it.
                let new = new_voice().with_buffer(buffer).with_gain(gain);
                *voice = new.with_status(Status::Playing).build(graph);
            }
            *playing = Some(clip.clone());
        }
    }

    /// The highest sample that the sounding cues could yet add up to.
    fn remaining_peak(&self, graph: &Graph) -> f32 {
        let voices = self.voices.iter().map(|(voice, clip)| (&graph[*voice], clip));
        (voices.filter(|(voice, _)| voice.status() == Status::Playing))
            .filter_map(|(it, clip)| {
                Some(it.gain() * clip.as_ref()?.peak_after(it.playback_time()))
            })
            .sum()
    }
}
