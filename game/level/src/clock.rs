//! The one place that reads real time. The simulation never does: it counts ticks.

pub use std::time::Instant;

/// The present moment. Subtract an earlier one to measure a duration.
#[expect(clippy::disallowed_methods, reason = "this is the clock")]
pub fn now() -> Instant {
    Instant::now()
}
