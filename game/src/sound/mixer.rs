//! Adding up the clips that are playing.

use super::library::Clip;

/// How long a voice's gain takes to follow most of a change, in seconds.
const GAIN_EASING: f32 = 0.01;

/// A clip that is playing.
pub(super) struct Voice {
    pub clip: Clip,
    pub gain: f32,
    /// The gain as it is heard, which glides to `gain` so as not to click.
    heard_gain: f32,
    /// In the clip's frames.
    position: f64,
}

/// Shared between the game and the sound device's thread.
#[derive(Default)]
pub(super) struct Mixer {
    /// Each plays once.
    pub effects: Vec<Voice>,
    /// It loops.
    pub music: Option<Voice>,
}

impl Voice {
    pub fn new(clip: Clip, gain: f32) -> Self {
        Self { clip, gain, heard_gain: gain, position: 0.0 }
    }

    /// The loudest sample that is still to come.
    pub fn remaining_peak(&self) -> f32 {
        self.gain * self.clip.peak_after(self.position as f32 / self.clip.rate as f32)
    }

    /// Returns whether there is more to play.
    fn add_to(&mut self, output: &mut [f32], channels: usize, rate: u32, is_loop: bool) -> bool {
        let (length, step) = (self.clip.frames(), f64::from(self.clip.rate) / f64::from(rate));
        let easing = 1.0 / (GAIN_EASING * rate as f32);
        for frame in output.chunks_mut(channels) {
            if self.position >= length as f64 {
                if !is_loop {
                    return false;
                }
                self.position -= length as f64;
            }
            let (index, share) = (self.position as usize, self.position.fract() as f32);
            let [now, next] = [index, (index + 1) % length].map(|at| self.clip.frame(at));
            self.heard_gain += (self.gain - self.heard_gain) * easing;
            let ears =
                [0, 1].map(|ear| (now[ear] + (next[ear] - now[ear]) * share) * self.heard_gain);
            match frame {
                [only] => *only += ears[0].midpoint(ears[1]),
                _ => frame.iter_mut().zip(ears).for_each(|(sum, ear)| *sum += ear),
            }
            self.position += step;
        }
        true
    }
}

impl Mixer {
    /// Fills interleaved `output`. Of more than two channels, the first two are used.
    pub fn render(&mut self, output: &mut [f32], channels: usize, rate: u32) {
        output.fill(0.0);
        self.effects.retain_mut(|voice| voice.add_to(output, channels, rate, false));
        if let Some(music) = &mut self.music {
            music.add_to(output, channels, rate, true);
        }
    }
}
