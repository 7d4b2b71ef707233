//! Where each of the sky's pictures is. `./run assets skies` paints them.

use fyrox::core::{algebra::Vector2, math::Rect};
use strum_macros::{EnumIter, IntoStaticStr};

/// One of the pictures in data/sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
#[allow(missing_docs, reason = "each is what its name says")]
#[non_exhaustive]
pub enum SkyArt {
    StarField,
    /// A length of brass ring that tiles end to end.
    Orbit,
    RoseNebula,
    TealNebula,
    VioletNebula,
    AmberNebula,
    RingedGiant,
    OceanWorld,
    EmberWorld,
    Moon,
    IceWorld,
    RoseGiant,
    JadeGiant,
    VioletWorld,
    Sparkle,
    Dust,
    Comet,
    Sun,
    Heron,
    Ship,
    Rock,
    Boulder,
    Gear,
    Dial,
    Galaxy,
    Aurora,
    Crescent,
    Whale,
    Birds,
    Rainbow,
    Gem,
    Eclipse,
    Rays,
    Jellyfish,
    /// Tiles end to end, like the ridge and the hills.
    Mountains,
    Ridge,
    Hills,
    TallCloud,
    LongCloud,
    TwinCloud,
    LowCloud,
    /// Clouds from above. Tiles on every side.
    CloudSea,
}

/// Pictures that go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[allow(missing_docs, reason = "each is what its name says")]
#[non_exhaustive]
pub enum SkyTheme {
    Planets,
    Nebulae,
    Stars,
    Debris,
    Wonders,
    Creatures,
    Clouds,
    Land,
}

impl SkyTheme {
    /// The theme's pictures. Those that only make sense as tiles are in no theme.
    pub fn pictures(self) -> &'static [SkyArt] {
        use SkyArt::*;
        match self {
            Self::Planets => &[
                RingedGiant,
                OceanWorld,
                EmberWorld,
                Moon,
                IceWorld,
                RoseGiant,
                JadeGiant,
                VioletWorld,
            ],
            Self::Nebulae => &[RoseNebula, TealNebula, VioletNebula, AmberNebula],
            Self::Stars => &[Sparkle, Sun, Heron, Ship],
            Self::Debris => &[Dust, Comet, Rock, Boulder],
            Self::Wonders => &[Gear, Dial, Galaxy, Aurora, Crescent, Rainbow, Gem, Eclipse, Rays],
            Self::Creatures => &[Whale, Birds, Jellyfish],
            Self::Clouds => &[TallCloud, LongCloud, TwinCloud, LowCloud],
            Self::Land => &[Mountains, Ridge, Hills],
        }
    }
}

impl SkyArt {
    /// The picture's width and height, when it is this wide.
    pub fn size(self, width: f32) -> Vector2<f32> {
        let (.., aspect) = self.sheet();
        Vector2::new(width, width / aspect)
    }

    /// A width that suits the picture, in degrees of the sky.
    pub fn span(self) -> f32 {
        use SkyArt::*;
        match self {
            Sparkle | Rock | Boulder => 4.0,
            Moon | IceWorld | EmberWorld | VioletWorld | OceanWorld | Gem => 10.0,
            RoseGiant | JadeGiant | Comet | Gear | Crescent | Birds | Jellyfish => 16.0,
            RingedGiant | Dust | Sun | Heron | Ship | Whale | Eclipse => 24.0,
            TallCloud | LongCloud | TwinCloud | LowCloud | Dial | Galaxy => 30.0,
            RoseNebula | TealNebula | VioletNebula | AmberNebula | Orbit => 45.0,
            Aurora | Rainbow | Rays => 50.0,
            StarField | Mountains | Ridge | Hills | CloudSea => 70.0,
        }
    }

    /// The picture's part of its texture.
    #[doc(hidden)]
    pub fn region(self) -> Rect<f32> {
        let (_, first, [columns, rows], _) = self.sheet();
        let index = self as u8 - first as u8;
        let (width, height) = (1.0 / f32::from(columns), 1.0 / f32::from(rows));
        let (column, row) = (f32::from(index % columns), f32::from(index / columns));
        Rect::new(column * width, row * height, width, height)
    }

    /// The picture's sprite sheet: its file, its first picture, its columns and rows, and each
    /// cell's width over its height. The cells are in the order of the variants.
    pub(super) fn sheet(self) -> (&'static str, Self, [u8; 2], f32) {
        use SkyArt::*;
        match self {
            StarField => ("data/sky/stars.png", self, [1, 1], 1.0),
            Orbit => ("data/sky/orbit.png", self, [1, 1], 32.0),
            RoseNebula | TealNebula | VioletNebula | AmberNebula => {
                ("data/sky/nebulae.png", RoseNebula, [2, 2], 1.0)
            }
            RingedGiant | OceanWorld | EmberWorld | Moon | IceWorld | RoseGiant | JadeGiant
            | VioletWorld => ("data/sky/planets.png", RingedGiant, [4, 2], 1.0),
            Sparkle | Dust | Comet | Sun | Heron | Ship | Rock | Boulder => {
                ("data/sky/ornaments.png", Sparkle, [4, 2], 1.0)
            }
            Gear | Dial | Galaxy | Aurora | Crescent | Whale | Birds | Rainbow | Gem | Eclipse
            | Rays | Jellyfish => ("data/sky/emblems.png", Gear, [4, 3], 1.0),
            Mountains => ("data/sky/mountains.png", self, [1, 1], 4.0),
            Ridge => ("data/sky/ridge.png", self, [1, 1], 4.0),
            Hills => ("data/sky/hills.png", self, [1, 1], 4.0),
            TallCloud | LongCloud | TwinCloud | LowCloud => {
                ("data/sky/clouds.png", TallCloud, [2, 2], 2.5)
            }
            CloudSea => ("data/sky/cloud_sea.png", self, [1, 1], 1.0),
        }
    }
}
