//! The sounds of speed: wind, a slide and the tether.

use super::{
    cue::{Cue, Envelope},
    instruments::*,
    track::{Noise, Track, ease},
};
use crate::asset_list::{Assets, assets};

pub const CUES: Assets<Track> = assets! {
    tether, untether,
    wind_1 = wind(31), wind_2 = wind(32), wind_3 = wind(33),
    slide_1 = slide(41), slide_2 = slide(42), slide_3 = slide(43),
};

/// The game starts another piece half way through, so each fades in for as long as it fades out.
const PIECE: f32 = 1.0 / 3.0;

fn piece(seed: u64, bands: [(f32, f32); 2], peak: f32) -> Track {
    let mut noises = [0, 100].map(|offset| Noise::new(seed + offset, 0.9));
    let value = |time: f32| {
        let sum: f32 =
            noises.iter_mut().zip(bands).map(|(it, (hertz, gain))| gain * it.next(hertz)).sum();
        sum * ease(time / (PIECE / 2.0))
    };
    Cue::new(PIECE).with(1.0, value).finish(peak)
}

fn wind(seed: u64) -> Track {
    piece(seed, [(260.0, 1.0), (900.0, 0.45)], 0.14)
}

fn slide(seed: u64) -> Track {
    piece(seed, [(170.0, 0.8), (2600.0, 0.5)], 0.1)
}

/// The rope whips out, and is plucked as it takes the weight.
fn tether() -> Track {
    Cue::new(0.7)
        .noise(
            0.7,
            Noise::new(51, 0.4),
            |time| 900.0 + 22000.0 * time.min(0.1),
            Envelope(0.0, 0.02, 0.04),
        )
        .tone(0.7, 0.4, |_| 110.0, Envelope(0.08, 0.003, 0.06))
        .notes(0.8, pizzicato, 0.08, 0.04, "D4 A4")
        .finish(0.22)
}

fn untether() -> Track {
    Cue::new(0.3)
        .noise(0.8, Noise::new(52, 0.4), |time| 2400.0 - 6000.0 * time, Envelope(0.0, 0.01, 0.05))
        .notes(0.35, pizzicato, 0.0, 0.0, "D5")
        .finish(0.13)
}
