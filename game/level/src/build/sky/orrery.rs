//! The sprites of a night sky: stars, nebulae and planets that ride brass rings.

use super::{SkyArt::*, SkySprite};
use fyrox::core::{
    algebra::{Vector2, Vector3},
    color::Color,
};
use planetwalk_kit::{ParallaxLayer, ParallaxMode, SkyGradient};
use planetwalk_motion::math::PortableMath;

/// Every layer has this speed, in m/s, so that distance alone sets how fast it seems.
pub(super) const SPEED: f32 = 4.0;
/// How many sprites make a brass ring.
const RING_SEGMENTS: u8 = 8;

pub(super) const GRADIENT: SkyGradient = SkyGradient {
    zenith: Color::opaque(42, 44, 94),
    high: Color::opaque(62, 56, 116),
    horizon: Color::opaque(112, 72, 120),
    low: Color::opaque(46, 68, 116),
    nadir: Color::opaque(34, 62, 96),
};

/// A layer in sky mode.
pub(super) fn drifting(speed: f32, parallax: f32) -> ParallaxLayer {
    ParallaxLayer {
        mode: ParallaxMode::Sky.into(),
        speed: Vector2::repeat(speed).into(),
        parallax: parallax.into(),
        ..Default::default()
    }
}

/// `count` bearings spread evenly over the whole sky, on a Fibonacci spiral.
fn spread(count: u8) -> impl Iterator<Item = (usize, [f32; 2])> {
    const GOLDEN_ANGLE: f32 = 137.507_77;
    (0..count).map(move |index| {
        let height = 1.0 - (2.0 * f32::from(index) + 1.0) / f32::from(count);
        let left = f32::from(index) * GOLDEN_ANGLE % 360.0;
        (usize::from(index), [left, height.portable_asin().to_degrees()])
    })
}

pub(super) fn faint(opacity: u8) -> Color {
    Color::WHITE.with_new_alpha(opacity)
}

pub(super) fn sun(toward: Vector3<f32>, distance: f32) -> SkySprite {
    let bearing = [toward.x.portable_atan2(toward.z), toward.y.portable_atan2(toward.xz().norm())];
    SkySprite::in_sky(Sun, bearing.map(f32::to_degrees), distance, 24.0)
}

/// A cube of faint stars, which covers the sky exactly once, with bright ones in front.
pub(super) fn stars() -> Vec<SkySprite> {
    let faces = [[0.0, 0.0], [90.0, 0.0], [180.0, 0.0], [270.0, 0.0], [0.0, 90.0], [0.0, -90.0]];
    let cube = (0u8..).zip(faces).map(|(turns, bearing)| {
        SkySprite::in_sky(StarField, bearing, 1000.0, 90.0)
            .rolled(f32::from(turns) * 90.0)
            .tinted(faint(150))
    });
    let tints = [Color::WHITE, Color::opaque(255, 210, 130), Color::opaque(150, 210, 255)];
    let bright = spread(22).map(|(index, bearing)| {
        let (art, span) = match index {
            3 | 12 => (Ship, 24.0),
            8 | 18 => (Heron, 26.0),
            _ => (Sparkle, [3.2, 1.8, 2.4, 1.6][index % 4]),
        };
        let tint = if art == Sparkle { tints[index % 3] } else { Color::WHITE };
        SkySprite::in_sky(art, bearing, 990.0, span).tinted(tint)
    });
    cube.chain(bright).collect()
}

pub(super) fn nebulae() -> Vec<SkySprite> {
    let kinds = [TealNebula, RoseNebula, VioletNebula, AmberNebula];
    spread(7)
        .map(|(index, bearing)| {
            SkySprite::in_sky(kinds[index % 4], bearing, 800.0, [72.0, 80.0, 64.0][index % 3])
                .rolled(index as f32 * 47.0)
                .tinted(faint(135))
        })
        .collect()
}

/// A ring round the layer's equator, and planets spaced along it with their spans in degrees.
pub(super) fn orbit(distance: f32, planets: &[(super::SkyArt, f32)]) -> Vec<SkySprite> {
    let span = 360.0 / f32::from(RING_SEGMENTS);
    let ring = (0..RING_SEGMENTS).map(|segment| {
        let bearing = [f32::from(segment) * span, 0.0];
        SkySprite::in_sky(Orbit, bearing, distance + 1.0, span).tinted(faint(44))
    });
    let spacing = 360.0 / planets.len() as f32;
    let planets = (planets.iter().enumerate()).map(|(index, &(art, span))| {
        SkySprite::in_sky(art, [index as f32 * spacing, 0.0], distance, span)
    });
    ring.chain(planets).collect()
}

pub(super) fn dust() -> Vec<SkySprite> {
    spread(16)
        .map(|(index, bearing)| {
            let (art, span, roll) = match index {
                // A comet's tail trails behind it.
                5 | 11 => (Comet, 20.0, 0.0),
                2 | 9 => (Rock, 4.0, 20.0),
                6 | 14 => (Boulder, 3.0, -15.0),
                _ => (Dust, 24.0, index as f32 * 67.0),
            };
            SkySprite::in_sky(art, bearing, 140.0, span).rolled(roll)
        })
        .collect()
}
