//! The colours that the models share.

use planetwalk_game::build::facets::Paint;

pub const AQUA: Paint = Paint::hex(0x6edcff);
pub const BARK: Paint = Paint::hex(0x6c4a4e);
pub const BLOSSOM: Paint = Paint::hex(0xff8498);
pub const BRASS: Paint = Paint::hex(0xf0b040).glossy(0.6).glowing(0.08);
pub const CREAM: Paint = Paint::hex(0xfdf0dc);
pub const GRASS: Paint = Paint::hex(0x7cc052);
pub const IRON: Paint = Paint::hex(0x453a66);
pub const NEEDLES: Paint = Paint::hex(0x23806a);
pub const RED: Paint = Paint::hex(0xe8504a);
pub const SAND: Paint = Paint::hex(0xf2c98e);
pub const STONE: Paint = Paint::hex(0xa48cb4);
pub const TEAL: Paint = Paint::hex(0x2a8fa8);
pub const WOOD: Paint = Paint::hex(0xc98a4e);
