//! Reverb: a feedback delay network of eight lines.

use super::track::{OnePole, RATE, Track, gain};
use std::collections::VecDeque;

/// In samples. They are primes, so that no two delays keep coinciding.
const DELAYS: [usize; 8] = [1433, 1777, 2069, 2399, 2791, 3181, 3571, 4093];
const ALL_PASSES: [[usize; 3]; 2] = [[149, 383, 601], [173, 337, 659]];
/// Each bounce loses what is above this many hertz.
const DAMPING: f32 = 6000.0;

/// A delay line, with its oldest sample first.
type Delay = VecDeque<f32>;

/// Diffuses a sound in time, and leaves its spectrum unchanged.
fn all_pass(sample: f32, delay: &mut Delay) -> f32 {
    let oldest = delay.pop_front().unwrap_or_default();
    let fed = sample + 0.6 * oldest;
    delay.push_back(fed);
    oldest - 0.6 * fed
}

/// Adds reverb that lasts this many seconds, at this many decibels below the track.
pub fn with_reverb(mut track: Track, seconds: f32, decibels: f32) -> Track {
    let silence = |length| Delay::from(vec![0.0; length]);
    let (mut delays, mut dampers) = (DELAYS.map(silence), [OnePole::default(); 8]);
    let mut all_passes = ALL_PASSES.map(|side| side.map(silence));
    let feedback = DELAYS.map(|length| gain(-60.0 * length as f32 / (seconds * RATE as f32)));
    // Without the bass, which would boom.
    let wet = track.high_passed(250.0).filtered(|frame| {
        let entering = [0, 1].map(|side| all_passes[side].iter_mut().fold(frame[side], all_pass));
        let delayed: [f32; 8] = std::array::from_fn(|line| {
            feedback[line] * dampers[line].low(delays[line][0], DAMPING)
        });
        let shared = delayed.iter().sum::<f32>() / 4.0;
        for (line, delay) in delays.iter_mut().enumerate() {
            delay.pop_front();
            delay.push_back(entering[line % 2] + delayed[(line + 3) % 8] - shared);
        }
        [0, 1].map(|side| delayed[side] - delayed[side + 2] + delayed[side + 4] - delayed[side + 6])
    });
    track.mix(&wet, gain(decibels) * track.loudness() / wet.loudness());
    track
}
