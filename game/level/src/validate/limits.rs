//! How large a level may be. Players share levels, and the engine's loader has no limits.

use super::Reason;
use std::fmt;

/// A maximum, and what it counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit(pub u64, &'static str);

impl Limit {
    pub const MEGABYTES: Self = Self(32, "MB in its file");
    /// Fields and sections, each of which takes far more memory than text.
    pub const ENTRIES: Self = Self(1_500_000, "entries in its file");
    /// The engine finds each entry of a list by a linear search.
    pub const LIST_LENGTH: Self = Self(20_000, "nodes, or entries in any other list");
    /// The engine reads the file's sections by recursion.
    pub const NESTING: Self = Self(64, "sections nested in its file");
    pub const NODES: Self = Self(20_000, "nodes, counting those of its prefabs");
    /// The engine walks the tree of nodes by recursion.
    pub const DEPTH: Self = Self(64, "nodes nested in one another");
    pub const FACETS: Self = Self(1_500_000, "facets on all its planets and models together");
    pub const TERRAIN_POINTS: Self = Self(4_000_000, "points in all its terrains together");
    pub const PARTICLES: Self = Self(1_000_000, "particles alive at once");

    pub const PACK_MEGABYTES: Self = Self(256, "MB in its pack, packed or unpacked");
    pub const PACK_FILES: Self = Self(1_000, "files in its pack");
    pub const TEXTURE_SIDE: Self = Self(8_192, "pixels along a side of a texture in its pack");
    /// A pixel of over 32 bits counts as several.
    pub const MEGAPIXELS: Self = Self(80, "million pixels in all the textures of its pack");
    pub const MEGASAMPLES: Self = Self(60, "million samples (10 minutes) of sound in its pack");
    pub const MODEL_ELEMENTS: Self =
        Self(3_000_000, "vertices, triangles and animation keys in all the models of its pack");

    /// For a limit that is counted in millions.
    pub fn check_millions(self, count: u64) -> Result<(), Reason> {
        self.check(usize::try_from(count.div_ceil(1_000_000)).unwrap_or(usize::MAX))
    }

    pub fn check(self, count: usize) -> Result<(), Reason> {
        if count as u64 > self.0 { Err(Reason::OverLimit(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a level may have at most {} {}", self.0, self.1)
    }
}
