//! The one place that reads real time. The simulation never does: it counts ticks.

/// The standard library's, except in a browser.
pub use web_time::Instant;

/// The present moment. Subtract an earlier one to measure a duration.
#[allow(clippy::disallowed_methods, reason = "this is the clock")]
pub fn now() -> Instant {
    Instant::now()
}
