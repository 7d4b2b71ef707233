//! Ready-made colours and scenery for a planet.

use super::Planet;
use fyrox::core::color::Color;
use planetwalk_motion::math::PortableMath;
use strum_macros::{EnumIter, IntoStaticStr};

/// A palette, and the mix of sea, trees, rocks and crystals that suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[non_exhaustive]
pub enum Look {
    /// Green hills, blue seas and blossom.
    Meadow,
    /// Pink woods under a warm haze.
    Rose,
    /// Snow and crystals.
    Ice,
    /// Dry sand and rocks.
    Dune,
    /// Dark rock round orange pools.
    Ember,
    /// Violet slopes and a green glow.
    Twilight,
}

impl Look {
    /// Sea, shore, lowland, highland, cliff, blossom and air.
    fn colours(self) -> [u32; 7] {
        match self {
            Self::Meadow => [0x1f9fd0, 0xf5d99a, 0x7cc052, 0x2c9a72, 0x967ca8, 0xff7d92, 0x6edcff],
            Self::Rose => [0x8f5fd8, 0xffe0c8, 0xff8fa8, 0xd8508c, 0x8a4a8c, 0xfff0b8, 0xff9ad8],
            Self::Ice => [0x3f86e0, 0xf4faff, 0xb8dcf8, 0x7fa8ec, 0x6a6cc0, 0xeaf6ff, 0x9ae8ff],
            Self::Dune => [0x28b8b0, 0xffe8b0, 0xf2b866, 0xd8804a, 0xa05858, 0x68c088, 0xffc890],
            Self::Ember => [0xff7a2a, 0xe8a060, 0x8c4a60, 0x5c3c68, 0x44345c, 0xffb040, 0xff8050],
            Self::Twilight => {
                [0x20c0b0, 0xd8c8f8, 0x8868d8, 0x5048b0, 0x40508c, 0x70f0c8, 0x80ffd0]
            }
        }
    }

    /// The share of sea, and trees, rocks, crystals, plants and clouds on a ball of 20 m radius.
    fn scenery(self) -> (f32, [f32; 5]) {
        match self {
            Self::Meadow => (0.3, [60.0, 40.0, 14.0, 900.0, 7.0]),
            Self::Rose => (0.2, [70.0, 25.0, 20.0, 900.0, 7.0]),
            Self::Ice => (0.25, [25.0, 40.0, 50.0, 0.0, 5.0]),
            Self::Dune => (0.1, [8.0, 80.0, 8.0, 200.0, 0.0]),
            Self::Ember => (0.25, [0.0, 90.0, 40.0, 0.0, 0.0]),
            Self::Twilight => (0.3, [45.0, 30.0, 45.0, 700.0, 4.0]),
        }
    }
}

impl Planet {
    /// Applies a look, with as much scenery as suits the planet's present size.
    pub fn dress(&mut self, look: Look) {
        let colours = [
            &mut self.sea_colour,
            &mut self.shore_colour,
            &mut self.lowland_colour,
            &mut self.highland_colour,
            &mut self.cliff_colour,
            &mut self.blossom_colour,
            &mut self.atmosphere_colour,
        ];
        for (colour, hex) in colours.into_iter().zip(look.colours()) {
            let [_, red, green, blue] = hex.to_be_bytes();
            colour.set_value_and_mark_modified(Color::opaque(red, green, blue));
        }
        let (sea, usual) = look.scenery();
        self.sea.set_value_and_mark_modified(sea);
        // Ten times the usual is within the range of every count.
        let area = (self.params([]).shape.size() / 20.0).portable_powi(2).min(10.0);
        for (count, usual) in self.counts_mut().into_iter().zip(usual) {
            count.set_value_and_mark_modified((usual * area).round() as u32);
        }
    }
}
