//! The times to beat, which follow from a level's par run.

use crate::rules::TICKS_PER_SECOND;
use planetwalk_level::pack::MedalTimes;

/// A pack may give any time.
const MAX_SECONDS: f64 = 4.0 * 3600.0;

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

/// A level's par run, and any medal times that its designer has chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Par {
    /// The length of the run, which wastes almost nothing.
    pub ticks: u32,
    pub chosen: MedalTimes,
}

impl Par {
    /// With no times chosen.
    pub fn of(ticks: u32) -> Self {
        Self { ticks, chosen: MedalTimes::default() }
    }

    /// The most ticks that win a medal. It is never less than for a harder medal.
    pub fn limit(self, medal: Medal) -> u32 {
        let harder = Medal::ALL.into_iter().filter(|&other| other >= medal);
        harder.map(|medal| self.own_limit(medal)).fold(self.ticks, u32::max)
    }

    /// A first try takes three to four times par.
    fn own_limit(self, medal: Medal) -> u32 {
        let percent = match medal {
            Medal::Bronze => 400,
            Medal::Silver => 225,
            Medal::Gold => 150,
            Medal::Comet => return self.ticks,
        };
        let usual = (self.ticks * percent).div_ceil(100).next_multiple_of(TICKS_PER_SECOND);
        let easier = Medal::ALL.into_iter().filter(|&other| other < medal);
        let within_easier =
            easier.filter_map(|medal| self.chosen_limit(medal)).fold(usual, u32::min);
        self.chosen_limit(medal).unwrap_or(within_easier)
    }

    fn chosen_limit(self, medal: Medal) -> Option<u32> {
        let seconds = match medal {
            Medal::Bronze => self.chosen.bronze,
            Medal::Silver => self.chosen.silver,
            Medal::Gold => self.chosen.gold,
            Medal::Comet => None,
        };
        seconds.map(|it| (it.min(MAX_SECONDS) * f64::from(TICKS_PER_SECOND)).round() as u32)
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
