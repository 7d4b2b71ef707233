//! A valley at dawn, made of flat looping layers on every side and below.

use super::{
    SkyArt::{self, *},
    SkyBuilder, SkySprite,
    orrery::{drifting, faint, sun},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    scene::node::Node,
};
use planetwalk_kit::{ParallaxLayer, SkyGradient};
use std::f32::consts::FRAC_PI_2;

/// How far along +Z the middle of the valley is, in metres.
const MIDDLE: f32 = 75.0;

/// A side of the valley: its name, and degrees to the left of +Z.
type Side = (&'static str, f32);
const AHEAD: Side = ("ahead", 0.0);
const LEFT: Side = ("left", 90.0);
const BEHIND: Side = ("behind", 180.0);
const RIGHT: Side = ("right", -90.0);

pub(super) fn looping(speed: f32, gap: f32) -> ParallaxLayer {
    ParallaxLayer {
        speed: Vector2::repeat(speed).into(),
        looping: true.into(),
        looping_gap: gap.into(),
        ..Default::default()
    }
}

/// Three tiles of a range. Those along the sides are seen at an angle, and are given a wider `size` than
/// their pictures' own.
pub(super) fn range(art: SkyArt, size: [f32; 2], y: f32, shift: f32) -> [SkySprite; 3] {
    [-1.0, 0.0, 1.0].map(|tile| SkySprite {
        size: size.into(),
        ..SkySprite::flat(art, (tile + shift) * size[0], y, size[0])
    })
}

/// Four clouds spread over `length` metres, about `y` metres up.
pub(super) fn clouds(length: f32, y: f32, width: f32) -> [SkySprite; 4] {
    [
        (TallCloud, -0.46, 0.1, 1.0),
        (LowCloud, -0.2, 0.42, 0.8),
        (TwinCloud, 0.16, -0.08, 1.1),
        (LongCloud, 0.44, 0.3, 0.9),
    ]
    .map(|(art, along, up, scale)| {
        SkySprite::flat(art, along * length, y + up * width, scale * width)
    })
}

impl SkyBuilder<'_> {
    /// The sky of data/prefabs/sky_backdrop.rgs, for a course that runs along +Z from the origin.
    /// The camera must see 1,000 m.
    #[doc(hidden)]
    pub fn valley(&mut self, toward_sun: Vector3<f32>) -> Handle<Node> {
        let gradient = SkyGradient {
            zenith: Color::opaque(58, 76, 140),
            high: Color::opaque(104, 112, 176),
            horizon: Color::opaque(250, 170, 150),
            low: Color::opaque(112, 98, 156),
            nadir: Color::opaque(66, 68, 126),
        };
        let sky = self.sky("Valley sky", gradient);
        self.layer(sky, "Sun", drifting(0.0, 0.0), [sun(toward_sun, 2000.0)]);
        let pale = faint(170);
        let planets = [
            SkySprite::in_sky(RingedGiant, [-22.0, 23.0], 1800.0, 30.0).tinted(pale),
            SkySprite::in_sky(Moon, [-5.0, 28.0], 1800.0, 5.0).tinted(pale),
            SkySprite::in_sky(OceanWorld, [-140.0, 38.0], 1800.0, 16.0).tinted(pale),
            SkySprite::in_sky(RoseGiant, [115.0, 42.0], 1800.0, 11.0).tinted(pale),
            SkySprite::in_sky(Ship, [20.0, 72.0], 1800.0, 26.0).tinted(pale),
        ];
        self.layer(sky, "Planets", drifting(2.0, 0.0), planets);

        for (side, distance, size, shift) in [
            (AHEAD, 480.0, [1400.0, 330.0], -0.49),
            (BEHIND, 580.0, [1400.0, 330.0], 0.3),
            (LEFT, 460.0, [1700.0, 260.0], 0.2),
            (RIGHT, 460.0, [1700.0, 260.0], -0.3),
        ] {
            let mountains = range(Mountains, size, 10.0, shift);
            self.wall(sky, "Mountains", side, distance, looping(0.0, 0.0), mountains);
            let clouds = clouds(1000.0, 135.0, 190.0);
            self.wall(sky, "Clouds", side, distance + 20.0, looping(4.0, 80.0), clouds);
        }
        for (side, shift) in [(LEFT, 0.0), (RIGHT, 0.35)] {
            let ridge = range(Ridge, [1100.0, 150.0], -42.0, shift);
            self.wall(sky, "Ridge", side, 250.0, looping(0.0, 0.0), ridge);
            let hills = range(Hills, [560.0, 100.0], -50.0, shift);
            self.wall(sky, "Hills", side, 135.0, looping(0.0, 0.0), hills);
        }

        // The cloud sea drifts diagonally, and so repeats along both of its axes.
        let mut script = looping(4.0, 0.0);
        script.direction = Vector2::new(-1.0, -0.5).into();
        let clouds = SkySprite::flat(CloudSea, 0.0, 0.0, 850.0).tinted(faint(120));
        let sea = self.layer(sky, "Cloud sea", script, [clouds]);
        self.graph[sea].set_position_xyz(0.0, -260.0, MIDDLE);
        self.graph[sea].set_rotation_x(FRAC_PI_2);
        sky
    }

    /// A flat layer that stands on one side of the valley and faces its middle.
    fn wall(
        &mut self,
        sky: Handle<Node>,
        name: &str,
        (side, degrees): Side,
        distance: f32,
        script: ParallaxLayer,
        sprites: impl IntoIterator<Item = SkySprite>,
    ) {
        let layer = self.layer(sky, &format!("{name} {side}"), script, sprites);
        let (x, z) = degrees.to_radians().sin_cos();
        self.graph[layer].set_position_xyz(x * distance, 0.0, MIDDLE + z * distance);
        self.graph[layer].set_rotation_y(degrees.to_radians());
    }
}
