//! Stereo sound, and the filters that shape it.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

/// The engine's sample rate, so that it does not resample.
pub const RATE: usize = 44_100;

pub fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

/// A sound of this length, from its value at each time in seconds.
pub fn wave(seconds: f32, value: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..samples(seconds)).map(|place| place as f32 / RATE as f32).map(value).collect()
}

/// Goes smoothly from 0 to 1 as `share` does.
pub fn ease(share: f32) -> f32 {
    0.5 - 0.5 * (share.clamp(0.0, 1.0) * PI).cos()
}

pub fn gain(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

/// A one-pole filter.
#[derive(Clone, Copy, Default)]
pub struct OnePole(f32);

impl OnePole {
    pub fn low(&mut self, sample: f32, hertz: f32) -> f32 {
        self.0 += (sample - self.0) * TAU * hertz / (TAU * hertz + RATE as f32);
        self.0
    }

    pub fn high(&mut self, sample: f32, hertz: f32) -> f32 {
        sample - self.low(sample, hertz)
    }
}

/// Noise round a pitch that may move: a state-variable band-pass filter.
#[derive(Default)]
pub struct Noise {
    random: fastrand::Rng,
    width: f32,
    low: f32,
    band: f32,
    top: OnePole,
}

impl Noise {
    /// A `width` of 1 is a breath, and of 0.1 a whistle.
    pub fn new(seed: u64, width: f32) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), width, ..Self::default() }
    }

    /// About as loud at any pitch.
    pub fn next(&mut self, hertz: f32) -> f32 {
        let step = 2.0 * (PI * hertz / RATE as f32).sin();
        self.low += step * self.band;
        self.band += step * (self.random.f32() * 2.0 - 1.0 - self.low - self.width * self.band);
        self.top.low(self.band, 2.0 * hertz) * (self.width / step).sqrt()
    }
}

/// A sine whose pitch may move.
#[derive(Default)]
pub struct Oscillator(f32);

impl Oscillator {
    /// Steps by one sample, and returns the phase in radians.
    pub fn advance(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + TAU * hertz / RATE as f32) % TAU;
        self.0
    }

    /// Steps by one sample, and returns the sine with this much of the octave above.
    pub fn with_octave(&mut self, hertz: f32, octave: f32) -> f32 {
        let phase = self.advance(hertz);
        phase.sin() + octave * (2.0 * phase).sin()
    }
}

/// Stereo frames in a loop: what runs past its end comes in at its start.
#[derive(Clone)]
pub struct Track(pub Vec<[f32; 2]>);

impl Track {
    pub fn silent(seconds: f32) -> Self {
        Self(vec![[0.0; 2]; samples(seconds)])
    }

    /// `pan` is from -1 at the left to 1 at the right.
    pub fn add(&mut self, seconds: f32, sound: &[f32], gain: f32, pan: f32) {
        let (start, length) = (samples(seconds), self.0.len());
        let sides = [1.0 - pan, 1.0 + pan].map(|side| gain * (side * FRAC_PI_4).sin());
        for (place, sample) in sound.iter().enumerate() {
            let frame = &mut self.0[(start + place) % length];
            *frame = [frame[0] + sample * sides[0], frame[1] + sample * sides[1]];
        }
    }

    pub fn mix(&mut self, other: &Self, gain: f32) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own += other * gain;
        }
    }

    pub fn scaled(mut self, gain: f32) -> Self {
        self.0.as_flattened_mut().iter_mut().for_each(|sample| *sample *= gain);
        self
    }

    /// Filters the loop twice, so that the start sees the state that the end left.
    pub fn filtered(&self, mut filter: impl FnMut([f32; 2]) -> [f32; 2]) -> Self {
        self.0.iter().for_each(|&frame| _ = filter(frame));
        Self(self.0.iter().map(|&frame| filter(frame)).collect())
    }

    pub fn high_passed(&self, hertz: f32) -> Self {
        let mut filters = [OnePole::default(); 2];
        self.filtered(|frame| [0, 1].map(|side| filters[side].high(frame[side], hertz)))
    }

    pub fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// Perceived loudness, roughly: the RMS with less bass, and without the rests.
    pub fn loudness(&self) -> f32 {
        let power = |moment: &[[f32; 2]]| {
            moment.as_flattened().iter().map(|it| it * it).sum::<f32>() / (2 * moment.len()) as f32
        };
        let mut powers: Vec<_> = self.high_passed(150.0).0.chunks(RATE / 4).map(power).collect();
        let most = powers.iter().copied().fold(0.0, f32::max);
        powers.retain(|&power| power > most / 30.0);
        (powers.iter().sum::<f32>() / powers.len() as f32).sqrt()
    }
}
