//! Writing music down, and playing it into a loop.
//!
//! A line of notes is bars between `|`. A note is `F#4`, for a beat, or `F#4:1.5`; `-` is a rest.
//! A figure is written the same way with the numbers of a chord's notes, from 0 for its bass, and
//! `'` for an octave up. Notes that sound together are joined by `+`.

use super::{
    instruments::Instrument,
    reverb::with_reverb,
    track::{Track, gain},
};

/// Every tune is this loud, unless it would peak above the share of full scale that music has.
const LOUDNESS: f32 = 0.052;
const PEAK: f32 = 0.28;

/// The frequency of a note such as `Bb3`.
pub fn hertz(note: &str) -> f32 {
    let (name, octave) = note.split_at(note.len() - 1);
    let letter = "C D EF G A B".find(&name[..1]).expect("a note's letter") as i32;
    let shift = i32::from(name.ends_with('#')) - i32::from(name.ends_with('b'));
    let octave: i32 = octave.parse().expect("a note's octave");
    440.0 * 2f32.powf((letter + shift - 9 + 12 * (octave - 4)) as f32 / 12.0)
}

/// An instrument, its level in decibels relative to the melody, and its pan.
pub struct Part(pub Instrument, pub f32, pub f32);

pub struct Score {
    mix: Track,
    seconds_per_beat: f32,
    beats_per_bar: f32,
    /// A chord for each bar, from the bass up.
    chords: Vec<Vec<f32>>,
    /// Varies timing and force a little.
    random: fastrand::Rng,
}

struct Note {
    beat: f32,
    beats: f32,
    hertz: f32,
}

impl Score {
    /// The game needs a loop to last a whole number of seconds, so the tempo follows from that.
    pub fn new(seconds: u16, beats_per_bar: u16, chords: &str) -> Self {
        let chords: Vec<Vec<_>> =
            chords.split('|').map(|chord| chord.split_whitespace().map(hertz).collect()).collect();
        let (seconds, beats_per_bar) = (f32::from(seconds), f32::from(beats_per_bar));
        Self {
            mix: Track::silent(seconds),
            seconds_per_beat: seconds / (beats_per_bar * chords.len() as f32),
            beats_per_bar,
            chords,
            random: fastrand::Rng::with_seed(1),
        }
    }

    /// Plays a line from this bar on, counting from 1.
    pub fn line(mut self, part: Part, first_bar: usize, line: &str) -> Self {
        let bars = line.split('|').zip(first_bar - 1..);
        let notes: Vec<_> = bars.flat_map(|(text, bar)| self.read(bar, text, hertz)).collect();
        self.play(part, &notes);
        self
    }

    /// Plays a figure on each bar's chord. A figure of several bars repeats.
    pub fn figure(mut self, part: Part, figure: &str) -> Self {
        let bars = self.chords.iter().zip(figure.split('|').cycle()).enumerate();
        let notes = bars.flat_map(|(bar, (chord, text))| {
            self.read(bar, text, |name| {
                let place: usize = name.trim_end_matches('\'').parse().expect("a chord's note");
                chord[place] * 2f32.powi(name.matches('\'').count() as i32)
            })
        });
        self.play(part, &notes.collect::<Vec<_>>());
        self
    }

    /// The loop, with reverb that lasts this many seconds and is this many decibels down.
    pub fn with_reverb(self, seconds: f32, decibels: f32) -> Track {
        let track = with_reverb(self.mix, seconds, decibels).high_passed(25.0);
        let gain = (LOUDNESS / track.loudness()).min(PEAK / track.peak());
        track.scaled(gain)
    }

    fn read(&self, bar: usize, text: &str, pitch: impl Fn(&str) -> f32) -> Vec<Note> {
        let start = bar as f32 * self.beats_per_bar;
        let (mut beat, mut notes) = (start, Vec::new());
        for word in text.split_whitespace() {
            let (names, beats) = word.split_once(':').unwrap_or((word, "1"));
            let beats: f32 = beats.parse().expect("a note's length");
            let names = names.split('+').filter(|&name| name != "-");
            notes.extend(names.map(|name| Note { beat, beats, hertz: pitch(name) }));
            beat += beats;
        }
        assert_eq!(beat - start, self.beats_per_bar, "the beats of bar {}: {text}", bar + 1);
        notes
    }

    fn play(&mut self, Part(instrument, decibels, pan): Part, notes: &[Note]) {
        let mut track = self.mix.clone().scaled(0.0);
        let middle = notes.iter().map(|note| note.hertz.log2()).sum::<f32>() / notes.len() as f32;
        for note in notes {
            let stress = match (note.beat % self.beats_per_bar, note.beat.fract()) {
                (0.0, _) => 1.0,
                (_, 0.0) => 0.85,
                _ => 0.72,
            };
            // High notes are played more softly, and a little to the right, as on a keyboard.
            let height = note.hertz.log2() - middle;
            let force = stress * (0.9 + 0.2 * self.random.f32()) * gain(-2.5 * height);
            let start = note.beat * self.seconds_per_beat + 0.012 * self.random.f32();
            let sound = instrument(note.hertz, note.beats * self.seconds_per_beat);
            track.add(start, &sound, force, (pan + 0.3 * height).clamp(-0.8, 0.8));
        }
        self.mix.mix(&track, gain(decibels) / track.loudness());
    }
}
