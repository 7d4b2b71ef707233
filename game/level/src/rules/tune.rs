//! The pieces of music that a level can choose from.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A quiet piece of music that loops.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "5d2c8f41-a7b3-4e90-b165-93e0c7d48a2f")]
#[non_exhaustive]
pub enum Tune {
    /// Sunny and unhurried.
    #[default]
    Meadow,
    /// Rocks like a boat.
    Tide,
    /// Airy, and always rising.
    Drift,
    /// Playful and plucked.
    Puzzle,
    /// A music box.
    Clockwork,
    /// Low, with drips of light.
    Cavern,
    /// Wide and slow.
    Void,
    /// Warm, with a sense of arrival.
    Summit,
    /// No music.
    Silence,
    /// Quick, and downhill all the way.
    Rush,
    /// A waltz with long leaps.
    Swing,
    /// Glassy and bright.
    Frost,
}
