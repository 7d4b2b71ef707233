//! The sounds of the player, the rules and the menus. Frequent sounds are quiet, dull and brief,
//! and rewards ring.

use super::{
    cue::{Cue, Envelope},
    instruments::*,
    track::{Noise, OnePole, Oscillator, Track, ease},
};
use crate::asset_list::{Assets, assets};

/// A sound that is heard often has several numbered takes.
pub const CUES: Assets<Track> = assets! {
    launch, gravity, beacon, goal, setback,
    step_1 = step(1.0), step_2 = step(0.88), step_3 = step(1.08), step_4 = step(0.93),
    step_5 = step(1.15),
    jump_1 = jump(1.0), jump_2 = jump(1.09),
    land = landing(0.0, 0.24), land_hard = landing(1.0, 0.36),
    stardust_1 = stardust("G5 D6 G6"), stardust_2 = stardust("A5 D6 A6"),
    stardust_3 = stardust("C6 G6 C7"),
    medal = Cue::new(1.9).notes(1.0, bell, 0.0, 0.07, "G5 C6 D6 G6").finish_with_reverb(0.26),
    menu_move = Cue::new(0.1).notes(1.0, marimba, 0.0, 0.0, "G5").finish(0.08),
    menu_accept = Cue::new(0.4).notes(1.0, marimba, 0.0, 0.06, "G5 D6").finish(0.15),
    menu_back = Cue::new(0.35).notes(1.0, marimba, 0.0, 0.06, "D5 G4").finish(0.13),
    denied = Cue::new(0.5).notes(1.0, pizzicato, 0.0, 0.13, "D4 A3").finish(0.2),
};

/// A heel and then a toe, on something soft.
fn step(pitch: f32) -> Track {
    let [heel, toe] = [100.0, 200.0].map(|seed| Noise::new((seed * pitch) as u64, 1.0));
    Cue::new(0.18)
        .thud(0.8, 105.0 * pitch, 0.022)
        .noise(1.0, heel, |_| 520.0 * pitch, Envelope(0.0, 0.004, 0.02))
        .noise(0.4, toe, |_| 1500.0 * pitch, Envelope(0.035 / pitch, 0.012, 0.025))
        .finish(0.11)
}

fn jump(pitch: f32) -> Track {
    let air = Noise::new((pitch * 100.0) as u64, 0.8);
    let rise = |time: f32| pitch * (196.0 + 196.0 * ease(time / 0.13));
    Cue::new(0.28)
        .thud(0.5, 120.0 * pitch, 0.018)
        .tone(0.7, 0.2, rise, Envelope(0.0, 0.02, 0.06))
        .noise(0.45, air, |time| 600.0 + 5000.0 * time, Envelope(0.0, 0.04, 0.07))
        .finish(0.15)
}

/// `weight` is from 0 to 1.
fn landing(weight: f32, peak: f32) -> Track {
    let longer = 1.0 + 1.4 * weight;
    Cue::new(0.25 * longer)
        .thud(1.0, 88.0 - 26.0 * weight, 0.04 * longer)
        .noise(1.1, Noise::new(3, 1.0), |_| 380.0, Envelope(0.0, 0.003, 0.028 * longer))
        .noise(0.25, Noise::new(4, 1.0), |_| 1400.0, Envelope(0.015, 0.015, 0.045 * longer))
        .finish(peak)
}

fn stardust(notes: &str) -> Track {
    Cue::new(1.1).notes(1.0, music_box, 0.0, 0.05, notes).finish_with_reverb(0.2)
}

/// A spring, and the wind of the flight.
fn launch() -> Track {
    let wobble = |time: f32| 1.0 + 0.07 * (time * 110.0).sin() * (-time / 0.2).exp();
    let spring = |time: f32| wobble(time) * (587.0 - 440.0 * (-time / 0.16).exp());
    let wind = |time: f32| 400.0 + 1700.0 * ease(time / 0.5);
    Cue::new(1.1)
        .thud(0.8, 75.0, 0.06)
        .tone(0.7, 0.25, spring, Envelope(0.0, 0.01, 0.2))
        .noise(0.7, Noise::new(5, 0.6), wind, Envelope(0.0, 0.25, 0.28))
        .finish(0.3)
}

/// A fifth that sinks and swings up again.
fn gravity() -> Track {
    let (mut low, mut high) = (Oscillator::default(), Oscillator::default());
    let swing = |time: f32| 1.0 - 0.25 * ease(time / 0.25) + 0.583 * ease((time - 0.25) / 0.4);
    let mut fifth =
        |by: f32| low.with_octave(196.0 * by, 0.25) + high.with_octave(294.0 * by, 0.25);
    let swell = Envelope(0.0, 0.3, 0.5);
    Cue::new(1.3)
        .with(1.0, |time| fifth(swing(time)) * swell.at(time))
        .noise(0.9, Noise::new(6, 0.5), |time| 700.0 * swing(time).powi(2), swell)
        .finish_with_reverb(0.18)
}

/// A flame catches, and bells climb from it.
fn beacon() -> Track {
    Cue::new(2.2)
        .noise(0.8, Noise::new(7, 1.0), |time| 300.0 + 900.0 * time, Envelope(0.0, 0.05, 0.16))
        .notes(0.6, piano, 0.0, 0.0, "G3 D4")
        .notes(1.0, bell, 0.0, 0.085, "G4 D5 G5 A5 D6")
        .finish_with_reverb(0.33)
}

/// A harp sweeps up to a chord.
fn goal() -> Track {
    Cue::new(3.2)
        .notes(1.0, harp, 0.0, 0.055, "C4 G4 C5 D5 G5 A5")
        .notes(0.8, bell, 0.36, 0.02, "G5 C6 G6")
        .notes(0.4, horn, 0.33, 0.0, "C4 G4 C5")
        .notes(0.7, piano, 0.33, 0.0, "C3 G3")
        .finish_with_reverb(0.38)
}

/// A puff and a soft fall, and then a lift, so that a respawn does not sound like a punishment.
fn setback() -> Track {
    let (mut air, mut dull) = (Noise::new(8, 1.0), OnePole::default());
    let mut puff = |time: f32| dull.low(air.next(300.0 + 1500.0 * (-time / 0.1).exp()), 3000.0);
    Cue::new(0.9)
        .tone(0.9, 0.3, |time| 147.0 + 293.0 * (-time / 0.1).exp(), Envelope(0.0, 0.008, 0.13))
        .with(0.8, |time| puff(time) * Envelope(0.0, 0.01, 0.1).at(time))
        .notes(0.35, marimba, 0.27, 0.09, "D4 G4")
        .finish_with_reverb(0.24)
}
