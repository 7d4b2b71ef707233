//! The times to beat, which follow from a level's par run.

use crate::rules::TICKS_PER_SECOND;

/// From the easiest to the hardest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum_macros::Display, serde::Serialize,
)]
pub enum Medal {
    /// For a first try.
    Bronze,
    /// For knowing the way.
    Silver,
    /// For a clean run of it.
    Gold,
    /// For matching the par run itself.
    Comet,
}

impl Medal {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 4] = [Self::Bronze, Self::Silver, Self::Gold, Self::Comet];
}

/// The length in ticks of the route finder's run, which wastes almost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Par(pub u32);

impl Par {
    /// The most ticks that win a medal. A first try takes three to four times par.
    pub fn limit(self, medal: Medal) -> u32 {
        let percent = match medal {
            Medal::Bronze => 400,
            Medal::Silver => 225,
            Medal::Gold => 150,
            Medal::Comet => return self.0,
        };
        (self.0 * percent).div_ceil(100).next_multiple_of(TICKS_PER_SECOND)
    }

    /// The best medal that a time wins.
    pub fn medal(self, ticks: u32) -> Option<Medal> {
        Medal::ALL.into_iter().rfind(|&medal| ticks <= self.limit(medal))
    }

    /// The easiest medal that a time does not win.
    pub fn next_medal(self, ticks: u32) -> Option<Medal> {
        Medal::ALL.into_iter().find(|&medal| ticks > self.limit(medal))
    }
}
