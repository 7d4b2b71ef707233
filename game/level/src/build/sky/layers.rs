//! Ready-made layers, for putting a sky together.

use super::{
    SkyArt::*,
    SkyBuilder, SkySprite,
    orrery::{self, SPEED, drifting, faint},
    valley,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use strum_macros::{EnumIter, IntoStaticStr};

/// A layer with its sprites. From the farthest to the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "title_case")]
#[non_exhaustive]
pub enum SkyLayer {
    /// Faint stars everywhere, bright ones and constellations.
    Stars,
    /// Seven wide, faint clouds of colour.
    Nebulae,
    /// Small planets on a ring.
    Moons,
    /// Large planets on a ring.
    Planets,
    /// Comets, rocks and motes.
    Dust,
    /// A flat, looping strip of clouds along the layer's +Z.
    FlatClouds,
    /// A flat, endless range along the layer's +Z.
    FlatMountains,
}

impl SkyBuilder<'_> {
    /// A ready-made layer. It has something to see along its +Z.
    pub fn ready_layer(&mut self, sky: Handle<Node>, kind: SkyLayer) -> Handle<Node> {
        let round = |parallax, sprites| (drifting(SPEED, parallax), sprites);
        let flat = |script, distance, sprites: &[SkySprite]| {
            let away = |&sprite: &SkySprite| SkySprite {
                position: sprite.position + Vector3::z() * distance,
                ..sprite
            };
            (script, sprites.iter().map(away).collect())
        };
        let moons = [(JadeGiant, 12.0), (Moon, 4.5), (EmberWorld, 6.5), (IceWorld, 5.0)];
        let planets =
            [(RingedGiant, 38.0), (OceanWorld, 21.0), (VioletWorld, 15.0), (RoseGiant, 27.0)];
        let (script, sprites) = match kind {
            SkyLayer::Stars => round(0.0, orrery::stars()),
            SkyLayer::Nebulae => round(1.0, orrery::nebulae()),
            SkyLayer::Moons => round(1.0, orrery::orbit(600.0, &moons)),
            SkyLayer::Planets => round(1.0, orrery::orbit(250.0, &planets)),
            SkyLayer::Dust => round(1.0, orrery::dust()),
            SkyLayer::FlatClouds => {
                let clouds = valley::clouds(700.0, 40.0, 130.0).map(|it| it.tinted(faint(220)));
                flat(valley::looping(SPEED, 60.0), 300.0, &clouds)
            }
            SkyLayer::FlatMountains => {
                let range = valley::range(Mountains, 1000.0);
                flat(valley::looping(0.0, 0.0), 400.0, &range)
            }
        };
        self.layer(sky, kind.into(), script, sprites)
    }

    /// A layer in sky mode with no sprites yet.
    pub fn empty_layer(&mut self, sky: Handle<Node>, name: &str) -> Handle<Node> {
        self.layer(sky, name, drifting(SPEED, 1.0), [])
    }

    /// A night sky to build on: the sun, stars and nebulae.
    pub fn night(&mut self, toward_sun: Vector3<f32>) -> Handle<Node> {
        let sky = self.sky("Sky", orrery::GRADIENT);
        self.layer(sky, "Sun disc", drifting(0.0, 0.0), [orrery::sun(toward_sun, 700.0)]);
        self.ready_layer(sky, SkyLayer::Stars);
        self.ready_layer(sky, SkyLayer::Nebulae);
        sky
    }
}
