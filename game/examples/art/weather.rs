//! Clouds, and the crags and towers that stand among them.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use fastrand::Rng;
use planetwalk_game::build::{
    facets::{Facets, Paint, Vec3},
    nature::{self, LAMPLIGHT, between, outward},
};

use crate::{
    colours::*,
    pieces::{around, at},
};

pub fn meshes() -> Vec<(&'static str, Facets)> {
    vec![
        ("cloud_ledge", cloud_ledge()),
        ("cloud_bank", cloud_bank()),
        ("crag", crag()),
        ("crag_grass", crag_grass()),
        ("pagoda", pagoda(false)),
        ("pagoda_porch", pagoda(true)),
    ]
}

const HAY: Paint = Paint::hex(0xe6c45c).glowing(0.1);

/// Paints a model by height, from `low` to `high`.
pub fn graded(model: Facets, low: (f32, Paint), high: (f32, Paint)) -> Facets {
    let paint = |corner: Vec3| low.1.mixed(high.1, (corner.y - low.0) / (high.0 - low.0));
    model.each(|facet| facet.paints = facet.corners.map(paint))
}

/// A round lattice in a wreath of cloud, 5.6 m across, in the colours of the square ledge.
fn cloud_ledge() -> Facets {
    const RADIUS: f32 = 2.15;
    let rim = Paint::hex(0x2fdcc8).glowing(0.5);
    let bar = Paint::hex(0x9ffaea).glowing(0.45);
    let section = [(-0.14, -0.1), (0.05, -0.1), (0.05, 0.02), (-0.14, 0.02), (-0.14, -0.1)];
    let mut model = Facets::lathe(16, &section.map(|(r, y)| (RADIUS + r, y, rim)));
    for i in -3..3 {
        let x = 0.7 * (i as f32 + 0.5);
        let z = ((RADIUS - 0.1).powi(2) - x * x).sqrt();
        let one = Facets::beam(at(x, -0.03, -z), at(x, -0.03, z), 0.05, bar).spun(FRAC_PI_4);
        model.add(one.clone().spun(FRAC_PI_2));
        model.add(one);
    }
    let mut random = Rng::with_seed(4);
    let puff = |i: usize| {
        let size = [0.62, 0.44][i % 2] * between(&mut random, 0.92, 1.12);
        Facets::ball(2 - (i % 2) as u8, CREAM)
            .stretched(at(1.3, 0.62, 0.8) * size)
            .moved(at(0.0, -0.16, RADIUS + 0.62 * size))
            .spun(TAU * i as f32 / 18.0)
    };
    let (belly, top) = (Paint::hex(0xe8c0e0).glowing(0.55), Paint::hex(0xfffaf4).glowing(0.4));
    model.add(graded((0..18).map(puff).collect(), (-0.5, belly), (0.1, top)));
    model
}

/// A heap of cloud about 45 m across and 9 m high.
fn cloud_bank() -> Facets {
    let mut random = Rng::with_seed(6);
    let puff = |i: usize| {
        let out = 5.2 * (i as f32).sqrt();
        let size = (9.5 - 0.3 * out) * between(&mut random, 0.8, 1.15);
        Facets::ball(if i < 4 { 3 } else { 2 }, CREAM)
            .roughened(i as i32, 0.05)
            .warped(|p| at(1.1 * p.x, p.y.max(0.35 * p.y) * 0.85, 1.1 * p.z) * size)
            .moved(outward(2.4 * i as f32, out))
    };
    let (belly, top) = (Paint::hex(0xe8a0c0).glowing(0.6), Paint::hex(0xfff0e0).glowing(0.5));
    graded((0..14).map(puff).collect(), (-1.0, belly), (6.0, top))
}

/// A pillar of rock 44 m tall, whose level top is 12 m across and at the origin.
fn crag() -> Facets {
    let [plum, mauve, rose, pale] =
        [0x8a68b0, 0xa878b4, 0xd890a8, 0xf4c4b0].map(|hex| Paint::hex(hex).glowing(0.2));
    let profile = [
        (0.0, -44.0, plum),
        (3.4, -38.0, plum),
        (5.2, -31.0, plum),
        (5.6, -25.0, mauve),
        (4.7, -23.5, plum),
        (5.3, -17.5, mauve),
        (5.5, -13.0, rose),
        (4.7, -11.8, mauve),
        (5.0, -8.0, rose),
        (5.6, -4.6, pale),
        (5.1, -3.6, rose),
        (5.7, -0.9, pale),
        (6.15, -1.0, HAY.mixed(RED, 0.35)),
        (6.2, -0.2, HAY.mixed(RED, 0.2)),
        (5.9, 0.0, HAY.mixed(RED, 0.12)),
        (4.0, 0.0, HAY.mixed(GRASS, 0.3)),
        (2.0, 0.0, HAY.mixed(GRASS, 0.12)),
        (0.0, 0.0, HAY),
    ];
    let weather = |p: Vec3| {
        let depth = (-p.y / 4.0).min(1.0);
        let flute = (p.x * 1.9 + p.y * 0.13).sin() * (p.z * 2.3 + 1.0).cos();
        let wide = 1.0 + 0.13 * flute * depth;
        at(p.x * wide, p.y * (1.0 + 0.04 * flute) + 0.5 * flute * depth, p.z * wide)
    };
    Facets::lathe(12, &profile).warped(weather).mottled(3, 0.05)
}

/// Grass and flowers for the top of a crag.
fn crag_grass() -> Facets {
    let mut random = Rng::with_seed(2);
    let plant = |i: usize| {
        let plant = match i % 9 {
            0 => nature::flower(&mut random, RED, NEEDLES),
            1 => nature::flower(&mut random, CREAM, NEEDLES),
            _ => nature::tuft(&mut random, HAY.mixed(GRASS, 0.4)),
        };
        plant.moved(outward(2.4 * i as f32, 5.7 * between(&mut random, 0.12, 1.0).sqrt()))
    };
    (0..90).map(plant).collect()
}

/// One storey of a hollow tower, 4.8 m tall, that just holds a cloud ledge. Its bars are too close
/// to pass. A porch is open toward -Z.
fn pagoda(is_porch: bool) -> Facets {
    const WALL: f32 = 3.2;
    let (lacquer, tile) = (Paint::hex(0xb8486c).glowing(0.2), Paint::hex(0x5860b8).glowing(0.2));
    let ivory = CREAM.glowing(0.2);
    let eave = [
        (3.3, 4.0, lacquer),
        (3.6, 4.0, lacquer),
        (3.7, 4.15, ivory),
        (4.9, 3.75, lacquer.mixed(LAMPLIGHT, 0.3)),
        (4.95, 3.9, BRASS),
        (4.1, 4.3, tile),
        (3.65, 4.8, tile.shaded(1.15)),
        (3.3, 4.8, ivory),
        (3.3, 4.0, ivory),
    ];
    let mut model = Facets::lathe(8, &eave);
    let lamp = [(0.0, 3.1, lacquer), (0.17, 3.25, LAMPLIGHT), (0.17, 3.55, LAMPLIGHT)];
    let mut corner = Facets::prism(5, 0.24, 4.0, lacquer).moved(Vec3::z() * 3.46);
    corner.add(
        Facets::lathe(4, &[lamp[0], lamp[1], lamp[2], (0.0, 3.85, lacquer)]).moved(Vec3::z() * 4.7),
    );
    model.add(around(8, corner).spun(TAU / 16.0));
    let bar = |x: f32| Facets::prism(3, 0.05, 4.0, ivory).moved(at(x, 0.0, WALL));
    let screen: Facets = [-0.66, 0.0, 0.66].map(bar).into_iter().collect();
    for side in (0..8).filter(|side| !is_porch || !(3..=5).contains(side)) {
        model.add(screen.clone().spun(TAU * side as f32 / 8.0));
    }
    model
}
