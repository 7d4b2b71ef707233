//! What every file of models is written with: the mesh library, and the shared shapes and colours.

pub use super::shapes::*;
pub(crate) use crate::asset_list::*;
pub use fastrand::Rng;
pub use planetwalk_level::mesh::{math::is_in_stripe, *};
pub use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2, TAU};

pub const AQUA: Paint = Paint::hex(0x6edcff);
pub const BARK: Paint = Paint::hex(0x6c4a4e);
pub const BLOSSOM: Paint = Paint::hex(0xff8498);
pub const BRASS: Paint = Paint::hex(0xf0b040).glossy(0.6).glowing(0.08);
pub const CORAL: Paint = Paint::hex(0xff7ac8).glowing(0.85);
pub const CREAM: Paint = Paint::hex(0xfdf0dc);
pub const GRASS: Paint = Paint::hex(0x7cc052);
pub const IRON: Paint = Paint::hex(0x453a66);
pub const LATTICE_BAR: Paint = Paint::hex(0x9ffaea).glowing(0.45);
pub const LATTICE_RIM: Paint = Paint::hex(0x2fdcc8).glowing(0.5);
pub const LAUNCH: Paint = Paint::hex(0xb6ff5c).glowing(1.0);
pub const NEEDLES: Paint = Paint::hex(0x23806a);
pub const ORCHID: Paint = Paint::hex(0xf078ff).glowing(1.0);
pub const RED: Paint = Paint::hex(0xe8504a);
pub const SAND: Paint = Paint::hex(0xf2c98e);
pub const STONE: Paint = Paint::hex(0xa48cb4);
pub const SURF: Paint = Paint::hex(0x6cffd0).glowing(1.0);
pub const TEAL: Paint = Paint::hex(0x2a8fa8);
/// The colour of everything that turns gravity.
pub const VIOLET: Paint = Paint::hex(0x8448c8).glowing(0.55);
pub const WHITE: Paint = Paint::hex(0xffffff);
pub const WOOD: Paint = Paint::hex(0xc98a4e);
