//! The mesh library: flat-shaded, vertex-coloured models, and the nodes that show them.

mod facets;
pub(crate) mod generated;
pub mod math;
#[doc(hidden)]
pub mod nature;
pub(crate) mod vertex;

pub use self::{
    facets::{Facet, Facets, Paint},
    math::{Vec3, between, ease, outward, tilt_to},
};

/// The colour of everything that moves along a track.
pub const TRACK_PAINT: Paint = Paint::hex(0xffc24a).glowing(1.0);
/// The colour of switches, of what they power, and of the cables between them.
pub const POWER_PAINT: Paint = Paint::hex(0xff2c9c).glowing(1.0);
/// The light of lanterns and windows.
pub const LAMPLIGHT: Paint = Paint::hex(0xffcf70).glowing(1.0);
