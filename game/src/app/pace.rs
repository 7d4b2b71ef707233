//! How real time becomes ticks. The executor runs a tick for each step of lag that it has built up.

use planetwalk_level::clock::{self, Instant};

/// The most game time, in seconds, that passes between two frames. After a longer hitch the game
/// carries on from where it was, and a machine that cannot keep up slows down instead of freezing.
const MAX_CATCH_UP: f32 = 0.25;

/// Call in each tick.
pub(crate) fn limit_catching_up(lag: &mut f32) {
    *lag = lag.min(MAX_CATCH_UP);
}

#[derive(Debug, Default)]
pub(super) struct Pace {
    last_round: Option<Instant>,
    /// Kept while a frame is drawn with another.
    true_lag: Option<f32>,
}

impl Pace {
    /// Takes back part of the time that the executor is about to add. A slow game has fewer ticks
    /// a second and no shorter ones, so its runs are the same runs.
    pub fn begin_round(&mut self, lag: &mut f32, speed: f32) {
        let now = clock::now();
        if let Some(last) = self.last_round.replace(now) {
            *lag -= (now - last).as_secs_f32() * (1.0 - speed);
        }
    }

    /// Makes the coming frame show the end of the last tick. The lag says what moment is drawn, and
    /// left to run it would make a paused level jitter.
    pub fn hold_frame(&mut self, lag: &mut f32, dt: f32) {
        self.true_lag.get_or_insert(std::mem::replace(lag, dt));
    }

    /// Call when the frame has been drawn.
    pub fn release_frame(&mut self, lag: &mut f32) {
        *lag = self.true_lag.take().unwrap_or(*lag);
    }
}
