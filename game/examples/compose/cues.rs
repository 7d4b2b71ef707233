//! The short sounds. What is heard often is quiet, dull and brief; what is earned rings.

use crate::{
    instruments::*,
    room::in_room,
    score::hertz,
    track::{Hiss, Smooth, Tone, Track, ease, samples, wave},
};
use std::f32::consts::PI;

/// Each under its file's name.
pub fn all() -> Vec<(String, Track)> {
    let once = [
        ("land", landing(0.0, 0.24)),
        ("land_hard", landing(1.0, 0.36)),
        ("launch", launch()),
        ("gravity", gravity()),
        ("beacon", beacon()),
        ("goal", goal()),
        ("setback", setback()),
        ("medal", Cue::new(1.9).run(bell, 0.0, 0.07, "G5 C6 D6 G6").ringing(0.26)),
        ("menu_move", Cue::new(0.1).run(marimba, 0.0, 0.0, "G5").dry(0.08)),
        ("menu_accept", Cue::new(0.4).run(marimba, 0.0, 0.06, "G5 D6").dry(0.15)),
        ("menu_back", Cue::new(0.35).run(marimba, 0.0, 0.06, "D5 G4").dry(0.13)),
        ("denied", Cue::new(0.5).run(pizzicato, 0.0, 0.13, "D4 A3").dry(0.2)),
    ];
    let sparkles = ["G5 D6 G6", "A5 D6 A6", "C6 G6 C7"];
    let stardust =
        sparkles.map(|notes| Cue::new(1.1).run(music_box, 0.0, 0.05, notes).ringing(0.2));
    let takes = [
        ("step", [1.0, 0.88, 1.08, 0.93, 1.15].map(step).to_vec()),
        ("jump", [1.0, 1.09].map(jump).to_vec()),
        ("stardust", stardust.to_vec()),
    ];
    let numbered = takes.into_iter().flat_map(|(name, takes)| {
        takes.into_iter().zip(1..).map(move |(take, number)| (format!("{name}_{number}"), take))
    });
    once.into_iter().map(|(name, cue)| (name.to_owned(), cue)).chain(numbered).collect()
}

struct Cue {
    /// With room after the end, so that no tail comes round to the start.
    track: Track,
    seconds: f32,
}

impl Cue {
    fn new(seconds: f32) -> Self {
        Self { track: Track::silent(seconds + 6.0), seconds }
    }

    /// Adds a sound that is given by its value at each time.
    fn with(mut self, gain: f32, value: impl FnMut(f32) -> f32) -> Self {
        self.track.add(0.0, &wave(self.seconds, value), gain, 0.0);
        self
    }

    /// Adds notes, from `start` and `gap` seconds apart.
    fn run(self, instrument: Instrument, start: f32, gap: f32, notes: &str) -> Self {
        self.soft_run(1.0, instrument, start, gap, notes)
    }

    fn soft_run(mut self, gain: f32, play: Instrument, start: f32, gap: f32, notes: &str) -> Self {
        for (place, note) in notes.split(' ').enumerate() {
            let sound = play(hertz(note), self.seconds / 2.0);
            self.track.add(start + gap * place as f32, &sound, gain, 0.0);
        }
        self
    }

    fn ringing(self, peak: f32) -> Track {
        Self { track: in_room(self.track, 0.8 * self.seconds, -8.0), ..self }.dry(peak)
    }

    /// Brings both ends to nothing, takes out any offset, and scales it to this peak.
    fn dry(self, peak: f32) -> Track {
        let mut track = self.track.above(40.0);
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

/// Rises in `attack` seconds from `start`, and falls to a third in each `decay`.
fn hit(time: f32, start: f32, attack: f32, decay: f32) -> f32 {
    ease((time - start) / attack) * (-(time - start).max(0.0) / decay).exp()
}

/// A drum's fall in pitch, toward `hertz`.
fn thud(hertz: f32, decay: f32) -> impl FnMut(f32) -> f32 {
    let mut tone = Tone::default();
    move |time| {
        let phase = tone.advance(hertz * (1.0 + 1.1 * (-time / 0.018).exp()));
        (phase.sin() + 0.3 * (2.0 * phase).sin()) * hit(time, 0.0, 0.003, decay)
    }
}

/// A heel and then a toe, on something soft.
fn step(pitch: f32) -> Track {
    let [mut heel, mut toe] = [100.0, 200.0].map(|seed| Hiss::new((seed * pitch) as u64));
    Cue::new(0.18)
        .with(0.8, thud(105.0 * pitch, 0.022))
        .with(1.0, |time| heel.next(520.0 * pitch, 1.0) * hit(time, 0.0, 0.004, 0.02))
        .with(0.4, |time| toe.next(1500.0 * pitch, 1.0) * hit(time, 0.035 / pitch, 0.012, 0.025))
        .dry(0.11)
}

fn jump(pitch: f32) -> Track {
    let (mut tone, mut air) = (Tone::default(), Hiss::new((pitch * 100.0) as u64));
    Cue::new(0.28)
        .with(0.5, thud(120.0 * pitch, 0.018))
        .with(0.7, |time| {
            let phase = tone.advance(pitch * (196.0 + 196.0 * ease(time / 0.13)));
            (phase.sin() + 0.2 * (2.0 * phase).sin()) * hit(time, 0.0, 0.02, 0.06)
        })
        .with(0.45, |time| air.next(600.0 + 5000.0 * time, 0.8) * hit(time, 0.0, 0.04, 0.07))
        .dry(0.15)
}

/// `weight` is from 0 to 1.
fn landing(weight: f32, peak: f32) -> Track {
    let (mut ground, mut dust) = (Hiss::new(3), Hiss::new(4));
    let longer = 1.0 + 1.4 * weight;
    Cue::new(0.25 * longer)
        .with(1.0, thud(88.0 - 26.0 * weight, 0.04 * longer))
        .with(1.1, |time| ground.next(380.0, 1.0) * hit(time, 0.0, 0.003, 0.028 * longer))
        .with(0.25, |time| dust.next(1400.0, 1.0) * hit(time, 0.015, 0.015, 0.045 * longer))
        .dry(peak)
}

/// A spring, and the wind of the flight.
fn launch() -> Track {
    let (mut spring, mut air) = (Tone::default(), Hiss::new(5));
    Cue::new(1.1)
        .with(0.8, thud(75.0, 0.06))
        .with(0.7, |time| {
            let wobble = 1.0 + 0.07 * (time * 110.0).sin() * (-time / 0.2).exp();
            let phase = spring.advance(wobble * (587.0 - 440.0 * (-time / 0.16).exp()));
            (phase.sin() + 0.25 * (2.0 * phase).sin()) * hit(time, 0.0, 0.01, 0.2)
        })
        .with(0.7, |time| {
            air.next(400.0 + 1700.0 * ease(time / 0.5), 0.6) * hit(time, 0.0, 0.25, 0.28)
        })
        .dry(0.3)
}

/// A fifth that sinks and swings up again, as the stomach does.
fn gravity() -> Track {
    let (mut tones, mut air) = ([Tone::default(), Tone::default()], Hiss::new(6));
    let swing = |time: f32| 1.0 - 0.25 * ease(time / 0.25) + 0.583 * ease((time - 0.25) / 0.4);
    let swell = |time| hit(time, 0.0, 0.3, 0.5);
    Cue::new(1.3)
        .with(1.0, |time| {
            let [low, high] = &mut tones;
            let fifth = [low.advance(196.0 * swing(time)), high.advance(294.0 * swing(time))];
            fifth.map(|it| it.sin() + 0.25 * (2.0 * it).sin()).iter().sum::<f32>() * swell(time)
        })
        .with(0.9, |time| air.next(700.0 * swing(time).powi(2), 0.5) * swell(time))
        .ringing(0.18)
}

/// A flame catches, and bells climb from it.
fn beacon() -> Track {
    let mut flame = Hiss::new(7);
    Cue::new(2.2)
        .with(0.8, |time| flame.next(300.0 + 900.0 * time, 1.0) * hit(time, 0.0, 0.05, 0.16))
        .soft_run(0.6, piano, 0.0, 0.0, "G3 D4")
        .run(bell, 0.0, 0.085, "G4 D5 G5 A5 D6")
        .ringing(0.33)
}

/// A harp sweeps up to a chord.
fn goal() -> Track {
    Cue::new(3.2)
        .run(harp, 0.0, 0.055, "C4 G4 C5 D5 G5 A5")
        .soft_run(0.8, bell, 0.36, 0.02, "G5 C6 G6")
        .soft_run(0.4, horn, 0.33, 0.0, "C4 G4 C5")
        .soft_run(0.7, piano, 0.33, 0.0, "C3 G3")
        .ringing(0.38)
}

/// A puff and a soft fall, and then a lift: it is no punishment.
fn setback() -> Track {
    let (mut tone, mut air, mut dull) = (Tone::default(), Hiss::new(8), Smooth::default());
    Cue::new(0.9)
        .with(0.9, |time| {
            let phase = tone.advance(147.0 + 293.0 * (-time / 0.1).exp());
            (phase.sin() + 0.3 * (2.0 * phase).sin()) * hit(time, 0.0, 0.008, 0.13)
        })
        .with(0.8, |time| {
            let puff = air.next(300.0 + 1500.0 * (-time / 0.1).exp(), 1.0);
            dull.low(puff, 3000.0) * hit(time, 0.0, 0.01, 0.1)
        })
        .soft_run(0.35, marimba, 0.27, 0.09, "D4 G4")
        .ringing(0.24)
}
