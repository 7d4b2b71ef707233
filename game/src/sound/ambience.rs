//! The cues of a level's ambience.

use super::Cue;
use crate::{rules::TICKS_PER_SECOND, scenery::AmbientSound};

/// Half of the length of a piece of the lasting sound.
const OVERLAP: u32 = TICKS_PER_SECOND;
/// It stays under the music.
const GAIN: f32 = 0.5;
/// Between two calls.
const CALL_TICKS: std::ops::Range<u32> = 2 * TICKS_PER_SECOND..7 * TICKS_PER_SECOND;

pub struct AmbientCues {
    lasting: Cue,
    call: Cue,
    ticks: u32,
    until_call: u32,
    random: fastrand::Rng,
}

impl AmbientCues {
    pub fn new(sound: AmbientSound) -> Self {
        let (lasting, call) = match sound {
            AmbientSound::Surf => (Cue::Surf, Cue::Birdsong),
            AmbientSound::Space => (Cue::Hum, Cue::Chime),
            _ => (Cue::Breeze, Cue::Birdsong),
        };
        Self {
            lasting,
            call,
            ticks: 0,
            until_call: CALL_TICKS.start,
            random: fastrand::Rng::with_seed(1),
        }
    }

    /// Nothing calls where the level is asleep.
    pub fn tick(&mut self, is_awake: bool) -> Vec<(Cue, f32)> {
        let mut cues = Vec::from_iter((self.ticks == 0).then_some((self.lasting, GAIN)));
        self.ticks = (self.ticks + 1) % OVERLAP;
        self.until_call -= u32::from(is_awake);
        if self.until_call == 0 {
            self.until_call = self.random.u32(CALL_TICKS);
            cues.push((self.call, GAIN * (0.4 + 0.6 * self.random.f32())));
        }
        cues
    }
}
