//! Clouds, and the crags and towers that stand among them.

use super::prelude::*;
use fyrox::core::algebra::{Affine3, Matrix4, Point3};

pub const MESHES: Assets<Facets> = assets! {
    cloud_ledge, cloud_bank, crag, crag_grass, pagoda, pagoda_roof,
};

const TURF: Paint = Paint::hex(0x58b088).glowing(0.1);
const TILE: Paint = Paint::hex(0x4850a0).glowing(0.2);

/// Balls of cloud, each with its subdivisions and its transform, less the facets that others hide.
fn puffs(puffs: &[(u8, Affine3<f32>)]) -> Facets {
    let inverses: Vec<_> = puffs.iter().map(|(_, place)| place.inverse()).collect();
    let is_hidden = |facet: &Facet| {
        let is_in = |it: &Affine3<f32>, p: Vec3| (it * Point3::from(p)).coords.norm() < 0.92;
        facet.corners.iter().all(|&corner| inverses.iter().any(|it| is_in(it, corner)))
    };
    let ball = |&(cuts, place): &(u8, Affine3<f32>)| {
        Facets::ball(cuts, CREAM).warped(|p| (place * Point3::from(p)).coords)
    };
    let mut model: Facets = puffs.iter().map(ball).collect();
    model.0.retain(|facet| !is_hidden(facet));
    model
}

/// Stretches, then moves, then turns about Y.
fn transform(size: Vec3, middle: Vec3, angle: f32) -> Affine3<f32> {
    let local = Matrix4::new_nonuniform_scaling(&size).append_translation(&middle);
    Affine3::from_matrix_unchecked(Matrix4::new_rotation(Vec3::y() * angle) * local)
}

/// A round lattice in a wreath of cloud, 5.6 m across, in the colours of the square ledge.
fn cloud_ledge() -> Facets {
    const RADIUS: f32 = 2.15;
    let section = [(-0.14, -0.1), (0.05, -0.1), (0.05, 0.02), (-0.14, 0.02), (-0.14, -0.1)];
    let mut model = Facets::lathe(16, &section.map(|(r, y)| (RADIUS + r, y, LATTICE_RIM)));
    for i in -3..3 {
        let x = 0.7 * (i as f32 + 0.5);
        let z = ((RADIUS - 0.1).powi(2) - x * x).sqrt();
        let bar =
            Facets::beam(at(x, -0.03, -z), at(x, -0.03, z), 0.05, LATTICE_BAR).spun(FRAC_PI_4);
        model.add(bar.clone().spun(FRAC_PI_2));
        model.add(bar);
    }
    let mut random = Rng::with_seed(4);
    let puff = |i: usize| {
        let size = [0.68, 0.5][i % 2] * between(&mut random, 0.92, 1.12);
        let middle = at(0.0, -0.16, RADIUS + 0.62 * size);
        (2 - (i % 2) as u8, transform(at(1.3, 0.62, 0.8) * size, middle, TAU * i as f32 / 16.0))
    };
    let (belly, top) = (Paint::hex(0xd0c0f0).glowing(0.5), Paint::hex(0xfcf8f8).glowing(0.28));
    model.add(gradient(puffs(&(0..16).map(puff).collect::<Vec<_>>()), (-0.5, belly), (0.1, top)));
    model
}

/// A heap of cloud about 45 m across and 9 m high.
fn cloud_bank() -> Facets {
    let mut random = Rng::with_seed(6);
    let puff = |i: usize| {
        let out = 5.2 * (i as f32).sqrt();
        let size = (9.5 - 0.3 * out) * between(&mut random, 0.8, 1.15);
        let cuts = if i == 0 { 3 } else { 2 };
        (cuts, transform(at(1.1, 0.8, 1.1) * size, Vec3::z() * out, 2.4 * i as f32))
    };
    let (belly, top) = (Paint::hex(0xb878b8).glowing(0.5), Paint::hex(0xffc8b0).glowing(0.3));
    let heap = puffs(&(0..13).map(puff).collect::<Vec<_>>());
    gradient(heap.warped(|p| at(p.x, p.y.max(0.35 * p.y), p.z)), (-1.0, belly), (6.0, top))
}

/// A pillar of rock 44 m tall, whose level top is 12 m across and at the origin.
fn crag() -> Facets {
    let [plum, mauve, rose, pale] =
        [0x604890, 0x80589c, 0xa86890, 0xcc9494].map(|hex| Paint::hex(hex).glowing(0.16));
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
        (6.15, -1.0, TURF.shaded(0.6)),
        (6.2, -0.2, TURF.shaded(0.8)),
        (5.9, 0.0, TURF),
        (4.0, 0.0, TURF),
        (2.0, 0.0, TURF.mixed(GRASS, 0.4)),
        (0.0, 0.0, TURF.mixed(SAND, 0.3)),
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
            0 | 2 => nature::flower(&mut random, BLOSSOM, NEEDLES),
            1 => nature::flower(&mut random, CREAM, NEEDLES),
            _ => nature::tuft(&mut random, TURF.mixed(GRASS, 0.4)),
        };
        plant.moved(outward(2.4 * i as f32, 5.7 * between(&mut random, 0.12, 1.0).sqrt()))
    };
    (0..90).map(plant).collect()
}

/// One storey of a hollow tower, 4.8 m tall, that just holds a cloud ledge. Its bars are too close
/// to pass.
fn pagoda() -> Facets {
    const WALL: f32 = 3.2;
    let lacquer = Paint::hex(0xb8486c).glowing(0.2);
    let ivory = CREAM.glowing(0.2);
    let eave = [
        (3.3, 4.0, lacquer),
        (3.6, 4.0, lacquer),
        (3.7, 4.15, ivory),
        (4.9, 3.75, lacquer.mixed(LAMPLIGHT, 0.3)),
        (4.95, 3.9, BRASS),
        (4.1, 4.3, TILE),
        (3.65, 4.8, TILE.shaded(1.15)),
        (3.3, 4.8, ivory),
        (3.3, 4.0, ivory),
    ];
    let mut model = Facets::lathe(8, &eave);
    let lamp = [
        (0.0, 3.1, lacquer),
        (0.17, 3.25, LAMPLIGHT),
        (0.17, 3.55, LAMPLIGHT),
        (0.0, 3.85, lacquer),
    ];
    let mut corner = Facets::prism(5, 0.24, 4.0, lacquer).moved(Vec3::z() * 3.46);
    corner.add(Facets::lathe(4, &lamp).moved(Vec3::z() * 4.7));
    model.add(around(8, corner).spun(TAU / 16.0));
    let bar = |x: f32| Facets::prism(3, 0.05, 4.0, ivory).moved(at(x, 0.0, WALL));
    let screen: Facets = Facets::from_iter([-0.66, 0.0, 0.66].map(bar));
    model.add(around(8, screen));
    model
}

/// A spire that closes the top of a storey.
fn pagoda_roof() -> Facets {
    let profile = [
        (0.0, 0.0, TILE),
        (3.7, 0.0, TILE),
        (1.8, 1.2, TILE),
        (0.4, 3.6, TILE),
        (0.8, 4.3, BRASS),
        (0.15, 5.0, BRASS),
        (0.0, 8.0, BRASS),
    ];
    Facets::lathe(8, &profile)
}
