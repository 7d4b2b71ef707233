//! How to search, and how far a search has got.

use std::time::Duration;

/// How to search. Start from the default, and set the fields that should differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The same seed gives the same route, unless the time runs out.
    pub seed: u64,
    /// When to give up.
    pub time_limit: Duration,
    /// Whether the route has to collect all the stardust too.
    pub needs_stardust: bool,
    /// Whether it may use only [forgiving](super::Jump::is_forgiving) jumps.
    pub is_forgiving: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            time_limit: Duration::from_secs(120),
            needs_stardust: false,
            is_forgiving: false,
        }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whether this is the tour that takes in the stardust.
    pub seeks_stardust: bool,
    /// How many things it has touched.
    pub touched: usize,
    /// How many there are to touch, the goal included.
    pub total: usize,
    /// How many places it has stood in while looking for the next.
    pub places: usize,
}
