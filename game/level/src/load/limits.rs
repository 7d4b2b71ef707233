//! How large a level may be. Levels are traded, and the engine's loader has no limits of its own.

use super::Fault;
use std::fmt;

/// Something that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Bytes,
    /// The fields and sections of the file, each of which takes far more memory than text.
    Entries,
    /// The engine finds each entry of a list by looking through those before it.
    ListLength,
    /// The engine reads the file's sections by recursion.
    Nesting,
    Nodes,
    /// And it walks the tree of nodes by recursion.
    Depth,
    /// That all the planets together would make.
    Facets,
    /// Of all the height maps together.
    TerrainPoints,
    /// That all the emitters together could have alive.
    Particles,
}

impl Limit {
    pub const fn most(self) -> u64 {
        match self {
            Self::Bytes => 32_000_000,
            Self::Entries => 1_500_000,
            Self::ListLength | Self::Nodes => 20_000,
            Self::Nesting | Self::Depth => 64,
            Self::Facets => 1_500_000,
            Self::TerrainPoints => 4_000_000,
            Self::Particles => 1_000_000,
        }
    }

    pub fn check(self, count: usize) -> Result<(), Fault> {
        if count as u64 > self.most() { Err(Fault::Beyond(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        match self {
            Self::Bytes => write!(f, "{} MB in its file", most / 1_000_000),
            Self::Entries => write!(f, "{most} entries in its file"),
            Self::ListLength => write!(f, "{most} nodes, or entries in any other list"),
            Self::Nesting => write!(f, "{most} sections nested in its file"),
            Self::Nodes => write!(f, "{most} nodes, counting those of its prefabs"),
            Self::Depth => write!(f, "{most} nodes nested in one another"),
            Self::Facets => write!(f, "{most} facets on all its planets together"),
            Self::TerrainPoints => write!(f, "{most} points in all its terrains together"),
            Self::Particles => write!(f, "{most} particles alive at once"),
        }
    }
}
