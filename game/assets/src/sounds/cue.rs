//! Building a sound effect out of tones, noise and notes.

use super::{
    instruments::Instrument,
    reverb::with_reverb,
    score::hertz,
    track::{Noise, Oscillator, Track, ease, samples, wave},
};
use std::f32::consts::PI;

pub struct Cue {
    /// Padded with silence, so that no tail wraps round to the start.
    track: Track,
    seconds: f32,
}

impl Cue {
    pub fn new(seconds: f32) -> Self {
        Self { track: Track::silent(seconds + 6.0), seconds }
    }

    /// Adds a sound that is given by its value at each time.
    pub fn with(mut self, gain: f32, value: impl FnMut(f32) -> f32) -> Self {
        self.track.add(0.0, &wave(self.seconds, value), gain, 0.0);
        self
    }

    /// Adds a sine with this much of the octave above. `pitch` gives hertz at each time.
    pub fn tone(self, gain: f32, octave: f32, pitch: impl Fn(f32) -> f32, shape: Envelope) -> Self {
        let mut tone = Oscillator::default();
        self.with(gain, |time| tone.with_octave(pitch(time), octave) * shape.at(time))
    }

    /// Adds a drum, whose pitch falls toward `hertz`.
    pub fn thud(self, gain: f32, hertz: f32, decay: f32) -> Self {
        let pitch = |time: f32| hertz * (1.0 + 1.1 * (-time / 0.018).exp());
        self.tone(gain, 0.3, pitch, Envelope(0.0, 0.003, decay))
    }

    pub fn noise(
        self,
        gain: f32,
        mut band: Noise,
        pitch: impl Fn(f32) -> f32,
        shape: Envelope,
    ) -> Self {
        self.with(gain, |time| band.next(pitch(time)) * shape.at(time))
    }

    /// Adds notes, from `start` and `gap` seconds apart.
    pub fn notes(mut self, gain: f32, play: Instrument, start: f32, gap: f32, notes: &str) -> Self {
        for (place, note) in notes.split(' ').enumerate() {
            let sound = play(hertz(note), self.seconds / 2.0);
            self.track.add(start + gap * place as f32, &sound, gain, 0.0);
        }
        self
    }

    pub fn finish_with_reverb(self, peak: f32) -> Track {
        Self { track: with_reverb(self.track, 0.8 * self.seconds, -8.0), ..self }.finish(peak)
    }

    /// Fades both ends, removes any DC offset, and normalises to this peak.
    pub fn finish(self, peak: f32) -> Track {
        let mut track = self.track.high_passed(40.0);
        let length = samples(self.seconds);
        track.0.truncate(length);
        let share = |place: usize| place as f32 / (length - 1) as f32;
        for (place, frame) in track.0.iter_mut().enumerate() {
            let fade = ease(share(place) * self.seconds / 0.002) * ease((1.0 - share(place)) / 0.5);
            *frame = frame.map(|sample| sample * fade);
        }
        for side in 0..2 {
            let offset = track.0.iter().map(|frame| frame[side]).sum::<f32>() / length as f32;
            for (place, frame) in track.0.iter_mut().enumerate() {
                frame[side] -= offset * 2.0 * (share(place) * PI).sin().powi(2);
            }
        }
        let gain = peak / track.peak();
        track.scaled(gain)
    }
}

/// Start, attack and decay, in seconds. The level falls to a third in each decay.
#[derive(Clone, Copy)]
pub struct Envelope(pub f32, pub f32, pub f32);

impl Envelope {
    pub fn at(self, time: f32) -> f32 {
        let Self(start, attack, decay) = self;
        ease((time - start) / attack) * (-(time - start).max(0.0) / decay).exp()
    }
}
