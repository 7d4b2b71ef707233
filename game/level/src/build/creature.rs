//! The prefabs in data/prefabs/creatures.

use strum_macros::{EnumIter, IntoStaticStr};

/// Something with a [`Creature`](crate::scenery::Creature) script. None is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum CreatureKind {
    /// Wick, who floats, and has a [`Speaker`](crate::scenery::Speaker).
    Lamplighter,
    /// Flies up.
    Bird,
    /// Hops.
    Hare,
    /// Hops.
    Penguin,
    /// Hops.
    Sheep,
}
