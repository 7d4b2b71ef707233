//! The sounds of switches, what they power, and special ground. What turns on rises in pitch, and
//! what turns off falls.

use super::{
    cue::{Cue, Envelope},
    instruments::*,
    track::{Noise, Oscillator, Track, ease},
};
use crate::asset_list::{Assets, assets};
use std::f32::consts::TAU;

pub const CUES: Assets<Track> = assets! {
    button, door_start, door_stop, lift_start, lift_stop, gravity_turn, crack, crumble, spring, belt,
    lever_on = lever("D5 A5"), lever_off = lever("A4 D4"),
    plate_on = plate(95.0, "G4 D5"), plate_off = plate(130.0, "D5 G4"),
    timer_tick_1 = tick("D6", 0.13), timer_tick_2 = tick("A5", 0.13),
    timer_hurry = tick("G6", 0.17),
    timer_end = Cue::new(0.8).thud(0.6, 110.0, 0.03).notes(1.0, marimba, 0.0, 0.09, "D5 A4 D4").finish(0.22),
    appear = shimmer(294.0, 784.0), vanish = shimmer(784.0, 220.0),
    ice_step_1 = ice_step(1.0), ice_step_2 = ice_step(1.12), ice_step_3 = ice_step(0.9),
};

fn click(cue: Cue, start: f32, hertz: f32) -> Cue {
    let band = Noise::new(hertz as u64, 0.5);
    cue.noise(0.9, band, |_| hertz, Envelope(start, 0.001, 0.008))
}

fn button() -> Track {
    click(Cue::new(1.2), 0.0, 1900.0)
        .thud(1.2, 110.0, 0.04)
        .notes(0.7, marimba, 0.05, 0.07, "G4 D5")
        .notes(0.5, bell, 0.19, 0.0, "G5")
        .finish_with_reverb(0.28)
}

/// A ratchet, and a clunk at the end of the swing.
fn lever(notes: &str) -> Track {
    let ratchet = |cue, tooth| click(cue, 0.04 * tooth as f32, 1300.0 + 150.0 * tooth as f32);
    (0..4)
        .fold(Cue::new(0.8), ratchet)
        .tone(1.0, 0.4, |_| 98.0, Envelope(0.17, 0.003, 0.04))
        .notes(0.6, marimba, 0.18, 0.07, notes)
        .finish(0.25)
}

fn plate(hertz: f32, notes: &str) -> Track {
    Cue::new(0.6)
        .thud(1.0, hertz, 0.05)
        .noise(0.6, Noise::new(11, 1.0), |_| 5.0 * hertz, Envelope(0.0, 0.01, 0.05))
        .notes(0.45, marimba, 0.04, 0.07, notes)
        .finish(0.2)
}

fn tick(note: &str, peak: f32) -> Track {
    Cue::new(0.14).notes(1.0, block, 0.0, 0.0, note).finish(peak)
}

/// A bolt is drawn, and stone slides.
fn door_start() -> Track {
    let mut grit = Noise::new(12, 0.9);
    let judder = |time: f32| 0.7 + 0.3 * (TAU * 23.0 * time).sin();
    click(Cue::new(0.9), 0.0, 900.0)
        .thud(0.9, 80.0, 0.04)
        .with(1.0, |time| {
            grit.next(240.0 + 260.0 * time) * judder(time) * Envelope(0.03, 0.12, 0.6).at(time)
        })
        .finish(0.22)
}

fn door_stop() -> Track {
    click(Cue::new(0.6), 0.06, 700.0)
        .thud(1.2, 66.0, 0.08)
        .noise(0.9, Noise::new(13, 1.0), |_| 300.0, Envelope(0.0, 0.003, 0.06))
        .finish_with_reverb(0.26)
}

/// A motor runs up.
fn lift_start() -> Track {
    let speed = |time: f32| 0.5 + 0.5 * ease(time / 0.6);
    let swell = Envelope(0.0, 0.25, 0.9);
    Cue::new(1.4)
        .thud(0.7, 90.0, 0.04)
        .tone(0.6, 0.7, |time| 147.0 * speed(time), swell)
        .tone(0.2, 0.3, |time| 440.0 * speed(time), swell)
        .noise(0.25, Noise::new(14, 0.4), |time| 900.0 * speed(time), swell)
        .finish(0.18)
}

fn lift_stop() -> Track {
    Cue::new(1.3).thud(0.9, 85.0, 0.04).notes(0.7, bell, 0.05, 0.0, "D6").finish_with_reverb(0.18)
}

/// A fifth that glides between two pitches, with a tremble.
fn shimmer(from: f32, to: f32) -> Track {
    let pitch =
        |time: f32| (from + (to - from) * ease(time / 0.22)) * (1.0 + 0.02 * (190.0 * time).sin());
    let shape = Envelope(0.0, 0.03, 0.14);
    Cue::new(0.6)
        .tone(0.7, 0.3, pitch, shape)
        .tone(0.4, 0.2, |time| 1.5 * pitch(time), shape)
        .noise(0.3, Noise::new(15, 0.4), |time| 4.0 * pitch(time), shape)
        .finish_with_reverb(0.16)
}

/// Two low tones trade places.
fn gravity_turn() -> Track {
    let (turn, swell) = (|time: f32| ease(time / 0.8), Envelope(0.0, 0.2, 0.6));
    Cue::new(1.6)
        .thud(0.8, 55.0, 0.12)
        .tone(0.7, 0.5, |time| 98.0 + 196.0 * turn(time), swell)
        .tone(0.5, 0.3, |time| 294.0 - 196.0 * turn(time), swell)
        .noise(0.5, Noise::new(16, 0.6), |time| 300.0 + 1200.0 * turn(time), swell)
        .finish_with_reverb(0.24)
}

/// Small knocks at uneven times, which grow fainter.
fn stones(cue: Cue, count: u64, seconds: f32, hertz: f32) -> Cue {
    let mut random = fastrand::Rng::with_seed(count);
    (0..count).fold(cue, |cue, stone| {
        let share = (stone as f32 + 0.8 * random.f32()) / count as f32;
        let (pitch, shape) =
            (hertz * (0.6 + random.f32()), Envelope(share * seconds, 0.001, 0.014));
        cue.noise(1.0 - 0.6 * share, Noise::new(stone, 0.35), |_| pitch, shape)
    })
}

fn crack() -> Track {
    stones(Cue::new(0.7), 11, 0.5, 1300.0)
        .noise(0.35, Noise::new(17, 1.0), |_| 220.0, Envelope(0.0, 0.05, 0.4))
        .finish(0.22)
}

fn crumble() -> Track {
    stones(Cue::new(1.2), 16, 0.8, 650.0)
        .thud(0.8, 62.0, 0.09)
        .noise(0.7, Noise::new(18, 1.0), |time| 420.0 - 220.0 * time, Envelope(0.0, 0.02, 0.28))
        .finish(0.26)
}

fn spring() -> Track {
    let wobble = |time: f32| 1.0 + 0.16 * (TAU * 14.0 * time).sin() * (-time / 0.25).exp();
    let pitch = |time: f32| wobble(time) * (330.0 - 200.0 * (-time / 0.09).exp());
    Cue::new(0.75)
        .thud(0.7, 90.0, 0.03)
        .tone(1.0, 0.45, pitch, Envelope(0.0, 0.006, 0.2))
        .finish(0.26)
}

/// One second that fades in and out. The game starts one every half second, and they add up to an
/// even rumble. It is mostly noise, since two copies of a tone would beat.
fn belt() -> Track {
    let (mut motor, mut rollers) = (Noise::new(19, 0.12), Noise::new(20, 0.7));
    let mut turn = Oscillator::default();
    Cue::new(1.0)
        .with(1.0, |time| {
            let rattle = 0.5 + 0.5 * turn.advance(12.0).sin();
            (motor.next(130.0) + 0.4 * rattle * rollers.next(620.0)) * ease(time / 0.5)
        })
        .finish(0.08)
}

/// A hard heel, and a scrape.
fn ice_step(pitch: f32) -> Track {
    let [heel, scrape] = [300.0, 400.0].map(|seed| Noise::new((seed * pitch) as u64, 0.4));
    Cue::new(0.24)
        .thud(0.4, 150.0 * pitch, 0.012)
        .tone(0.25, 0.2, |_| 2100.0 * pitch, Envelope(0.0, 0.002, 0.025))
        .noise(0.8, heel, |_| 1700.0 * pitch, Envelope(0.0, 0.002, 0.01))
        .noise(0.25, scrape, |time| (3600.0 - 5000.0 * time) * pitch, Envelope(0.02, 0.03, 0.06))
        .finish(0.1)
}
