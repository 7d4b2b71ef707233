//! The sounds of the world round the player: air, water, animals and the lamplighter.

use super::{
    cue::{Cue, Envelope},
    instruments::*,
    track::{Noise, Track, ease},
};
use crate::asset_list::{Assets, assets};

pub const CUES: Assets<Track> = assets! {
    breeze_1 = bed(61, 420.0, 1.0, 0.07), breeze_2 = bed(62, 560.0, 1.0, 0.06),
    surf_1 = bed(63, 900.0, 1.6, 0.1), surf_2 = bed(64, 500.0, 1.6, 0.06),
    hum = bed(65, 110.0, 0.1, 0.08),
    birdsong_1 = birdsong(2900.0, 3), birdsong_2 = birdsong(3500.0, 2), birdsong_3 = birdsong(2400.0, 4),
    chime_1 = chime("D6 A6"), chime_2 = chime("G6 E6"),
    splash_1 = splash(71, 1.0), splash_2 = splash(72, 1.2),
    voice_1 = voice("G4 B4 A4 D5"), voice_2 = voice("D5 B4 C5 G4"),
    squeak, flutter, wake,
};

/// Two seconds of noise that swells and fades, to overlap with the next by half.
fn bed(seed: u64, hertz: f32, width: f32, peak: f32) -> Track {
    let mut noise = Noise::new(seed, width);
    Cue::new(2.0).with(1.0, |time| noise.next(hertz) * ease(time)).finish(peak)
}

fn birdsong(hertz: f32, chirps: u8) -> Track {
    let chirp = |cue: Cue, index: u8| {
        let start = 0.11 * f32::from(index);
        let pitch = move |time: f32| {
            hertz * (1.0 + 0.05 * f32::from(index % 2) + 4.0 * (time - start).clamp(0.0, 0.08))
        };
        cue.tone(1.0, 0.0, pitch, Envelope(start, 0.015, 0.022))
    };
    (0..chirps).fold(Cue::new(0.8), chirp).finish(0.09)
}

fn chime(notes: &str) -> Track {
    Cue::new(1.2).notes(1.0, music_box, 0.0, 0.22, notes).finish(0.07)
}

fn splash(seed: u64, pitch: f32) -> Track {
    Cue::new(0.45)
        .noise(
            1.0,
            Noise::new(seed, 1.2),
            |time| pitch * (2600.0 - 3000.0 * time),
            Envelope(0.0, 0.015, 0.09),
        )
        .notes(0.3, drip, 0.03, 0.07 / pitch, "D5 A5 F5")
        .finish(0.16)
}

fn voice(notes: &str) -> Track {
    Cue::new(0.55).notes(1.0, drip, 0.0, 0.085, notes).finish(0.14)
}

fn squeak() -> Track {
    let pitch = |time: f32| 700.0 + 500.0 * ease(time / 0.09);
    Cue::new(0.25).tone(1.0, 0.3, pitch, Envelope(0.0, 0.02, 0.05)).finish(0.07)
}

fn flutter() -> Track {
    let mut air = Noise::new(81, 0.8);
    let beats = |time: f32| air.next(1100.0) * (time * 45.0).sin().powi(4);
    Cue::new(0.6).with(1.0, beats).finish(0.08)
}

/// Light that spreads from a beacon.
fn wake() -> Track {
    Cue::new(2.2)
        .noise(0.25, Noise::new(82, 0.5), |time| 400.0 + 1600.0 * time, Envelope(0.0, 0.7, 0.6))
        .notes(1.0, harp, 0.25, 0.09, "G3 D4 G4 B4 D5 G5 A5 B5 D6")
        .finish(0.16)
}
