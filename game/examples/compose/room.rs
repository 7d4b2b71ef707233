//! Reverberation: eight echoes that feed each other.

use crate::track::{RATE, Smooth, Track, gain};

/// In samples. They are primes, so that no two echoes keep meeting.
const ECHOES: [usize; 8] = [1433, 1777, 2069, 2399, 2791, 3181, 3571, 4093];
const SCATTERERS: [[usize; 3]; 2] = [[149, 383, 601], [173, 337, 659]];
/// Each bounce loses what is above this many hertz.
const WALLS: f32 = 6000.0;

struct Delay(Vec<f32>, usize);

impl Delay {
    fn new(length: usize) -> Self {
        Self(vec![0.0; length], 0)
    }

    fn oldest(&self) -> f32 {
        self.0[self.1]
    }

    fn push(&mut self, sample: f32) {
        self.0[self.1] = sample;
        self.1 = (self.1 + 1) % self.0.len();
    }

    /// Smears a sound in time and leaves its colour.
    fn scatter(&mut self, sample: f32) -> f32 {
        let (oldest, fed) = (self.oldest(), sample + 0.6 * self.oldest());
        self.push(fed);
        oldest - 0.6 * fed
    }
}

/// The track in a room that rings for this many seconds, at this many decibels below the track.
pub fn in_room(mut track: Track, seconds: f32, decibels: f32) -> Track {
    let (mut echoes, mut walls) = (ECHOES.map(Delay::new), [Smooth::default(); 8]);
    let mut scatterers = SCATTERERS.map(|side| side.map(Delay::new));
    let kept = ECHOES.map(|length| gain(-60.0 * length as f32 / (seconds * RATE as f32)));
    // Without the bass, which would boom.
    let room = track.above(250.0).filtered(|frame| {
        let entering = [0, 1].map(|side| {
            scatterers[side].iter_mut().fold(frame[side], |sample, it| it.scatter(sample))
        });
        let heard: [f32; 8] =
            std::array::from_fn(|line| kept[line] * walls[line].low(echoes[line].oldest(), WALLS));
        let shared = heard.iter().sum::<f32>() / 4.0;
        for (line, echo) in echoes.iter_mut().enumerate() {
            echo.push(entering[line % 2] + heard[(line + 3) % 8] - shared);
        }
        [0, 1].map(|side| heard[side] - heard[side + 2] + heard[side + 4] - heard[side + 6])
    });
    track.mix(&room, gain(decibels) * track.loudness() / room.loudness());
    track
}
