//! Instruments. Each is a sum of sines, so none has a harsh edge.

use super::track::{Noise, Oscillator, RATE, ease, wave};
use std::f32::consts::TAU;

/// Plays a pitch in hertz that is held for some seconds. The sound may ring on for longer.
pub type Instrument = fn(f32, f32) -> Vec<f32>;

/// No overtone is higher than this many hertz.
const MAX_HERTZ: f32 = 9000.0;

/// An overtone: its multiple of the pitch, its strength, and the share of the note that it lasts.
type Partial = (f32, f32, f32);

/// A struck sound, which decays to a third in `decay` seconds and to nothing at `length`.
fn struck(hertz: f32, partials: &[Partial], attack: f32, decay: f32, length: f32) -> Vec<f32> {
    let audible = || partials.iter().filter(|(multiple, ..)| multiple * hertz < MAX_HERTZ);
    wave(length, |time| {
        let ring = |&(multiple, strength, share): &Partial| {
            strength * sine(multiple * hertz, time) * (-time / (decay * share)).exp()
        };
        audible().map(ring).sum::<f32>() * ease(time / attack) * ease((1.0 - time / length) / 0.35)
    })
}

/// In double precision, or a long note's phase would be rounded into noise.
fn sine(hertz: f32, time: f32) -> f32 {
    let sample = (f64::from(time) * RATE as f64).round();
    ((f64::from(hertz) * sample / RATE as f64).fract() as f32 * TAU).sin()
}

/// A wind instrument, with a vibrato that comes in late and a tone that opens as it swells.
fn blown(hertz: f32, held: f32, harmonics: &[f32], attack: f32, breath: f32) -> Vec<f32> {
    const RELEASE: f32 = 0.22;
    let (mut tone, mut air) = (Oscillator::default(), Noise::new(hertz as u64, 0.5));
    wave(held + RELEASE, |time| {
        let vibrato = 0.004 * ease((time - 0.2) / 0.5) * sine(4.9, time);
        let phase = tone.advance(hertz * (1.0 + vibrato));
        let swell = ease(time / attack) * ease((held + RELEASE - time) / (1.4 * RELEASE));
        let swell = swell * (0.7 + 0.3 * (-time / 0.9).exp()) * (1.0 + 12.0 * vibrato);
        let harmonic = |(above, strength): (usize, &f32)| {
            strength * ((above + 1) as f32 * phase).sin() * swell.powf(1.0 + 0.4 * above as f32)
        };
        let body: f32 = harmonics.iter().enumerate().map(harmonic).sum();
        body + breath * swell * air.next(2.0 * hertz)
    })
}

/// A piano with felt on its hammers. Two strings, a little apart, make it shimmer.
pub fn piano(hertz: f32, held: f32) -> Vec<f32> {
    let partials = [
        (1.0, 0.7, 1.0),
        (1.0012, 0.3, 1.3),
        (2.001, 0.42, 0.65),
        (3.004, 0.18, 0.45),
        (4.009, 0.1, 0.3),
        (5.018, 0.04, 0.22),
        (6.03, 0.02, 0.15),
    ];
    struck(hertz, &partials, 0.007, (500.0 / hertz).sqrt(), held + 0.7)
}

pub fn harp(hertz: f32, _: f32) -> Vec<f32> {
    let partials = [
        (1.0, 1.0, 1.0),
        (2.0, 0.5, 0.5),
        (3.0, 0.25, 0.3),
        (4.0, 0.1, 0.2),
        (6.0, 0.06, 0.1),
        (7.0, 0.04, 0.07),
    ];
    struck(hertz, &partials, 0.004, 0.65 * (330.0 / hertz).sqrt(), 2.2)
}

/// A string that is plucked and stopped at once.
pub fn pizzicato(hertz: f32, _: f32) -> Vec<f32> {
    let partials =
        [(1.0, 1.0, 1.0), (2.0, 0.7, 0.6), (3.0, 0.35, 0.4), (4.0, 0.2, 0.3), (5.0, 0.1, 0.2)];
    struck(hertz, &partials, 0.005, 0.14, 0.6)
}

pub fn marimba(hertz: f32, _: f32) -> Vec<f32> {
    struck(hertz, &[(1.0, 1.0, 1.0), (3.98, 0.22, 0.2), (9.8, 0.05, 0.07)], 0.003, 0.22, 0.9)
}

pub fn music_box(hertz: f32, _: f32) -> Vec<f32> {
    let partials = [(1.0, 1.0, 1.0), (2.0, 0.12, 0.5), (3.0, 0.05, 0.3), (6.27, 0.1, 0.09)];
    struck(hertz, &partials, 0.002, 0.55, 2.0)
}

/// A glass bell.
pub fn bell(hertz: f32, _: f32) -> Vec<f32> {
    let partials = [
        (1.0, 0.75, 1.0),
        (1.003, 0.25, 1.0),
        (2.0, 0.28, 0.6),
        (3.01, 0.1, 0.3),
        (4.17, 0.06, 0.14),
    ];
    struck(hertz, &partials, 0.004, 0.9, 3.2)
}

/// A drop of water, whose pitch rises as it lands.
pub fn drip(hertz: f32, _: f32) -> Vec<f32> {
    let mut tone = Oscillator::default();
    wave(0.7, |time| {
        let phase = tone.advance(hertz * (1.0 - 0.3 * (-time / 0.012).exp()));
        phase.sin() * ease(time / 0.004) * (-time / 0.09).exp() * ease((0.7 - time) / 0.2)
    })
}

/// The overtones carry the note on loudspeakers too small for its pitch.
pub fn bass(hertz: f32, held: f32) -> Vec<f32> {
    let partials = [(1.0, 1.0, 1.0), (2.0, 0.6, 0.7), (3.0, 0.25, 0.45), (4.0, 0.08, 0.3)];
    struck(hertz, &partials, 0.014, 1.4, held + 0.15)
}

pub fn flute(hertz: f32, held: f32) -> Vec<f32> {
    blown(hertz, held, &[1.0, 0.25, 0.1, 0.03], 0.07, 0.05)
}

/// A hollow tone, like a clarinet.
pub fn reed(hertz: f32, held: f32) -> Vec<f32> {
    blown(hertz, held, &[1.0, 0.06, 0.38, 0.05, 0.14, 0.02, 0.04], 0.09, 0.02)
}

pub fn horn(hertz: f32, held: f32) -> Vec<f32> {
    blown(hertz, held, &[1.0, 0.75, 0.45, 0.24, 0.12, 0.06, 0.03], 0.1, 0.015)
}

/// Strings, far off: three players who are not quite in tune, and swell slowly.
pub fn strings(hertz: f32, held: f32) -> Vec<f32> {
    let (attack, release) = ((held * 0.35).min(1.4), (held * 0.4).min(1.6));
    let mut players =
        [(0.9966, 0.4), (1.0, 1.0), (1.0041, 0.4)].map(|it| (it, Oscillator::default()));
    let harmonics = [1, 2, 3, 4, 5, 6, 7]
        .map(|n| (n as f32, 1.0 / (n as f32 * (1.0 + (n as f32 * hertz / 1100.0).powi(2)))));
    wave(held + release / 2.0, |time| {
        let play = |((tuning, share), tone): &mut ((f32, f32), Oscillator)| {
            let phase = tone.advance(hertz * *tuning) + *tuning * 900.0;
            *share * harmonics.iter().map(|(n, it)| it * (n * phase).sin()).sum::<f32>()
        };
        let swell = ease(time / attack) * ease((held + release / 2.0 - time) / release);
        players.iter_mut().map(play).sum::<f32>() * swell
    })
}

/// A wooden tick.
pub fn block(hertz: f32, _: f32) -> Vec<f32> {
    struck(hertz, &[(1.0, 1.0, 1.0), (1.58, 0.5, 0.6), (2.7, 0.25, 0.4)], 0.001, 0.016, 0.12)
}

/// A wave on a shore, or a gust.
pub fn wash(hertz: f32, held: f32) -> Vec<f32> {
    let mut air = Noise::new(hertz as u64, 1.0);
    wave(held, |time| {
        let swell = ease(time / held / 0.4) * ease((1.0 - time / held) / 0.6);
        air.next(hertz * (0.5 + swell)) * swell
    })
}
