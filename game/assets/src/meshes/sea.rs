//! A glowing sea and its rocks. What is stood on has its top at the origin, and reaches far down.

use super::prelude::*;

const BASALT: Paint = Paint::hex(0x5a56a0).glowing(0.14);
const MOSS: Paint = Paint::hex(0x4a9c96).glowing(0.12);
const SWELL: Paint = Paint::hex(0x0a9890).glowing(0.7);
const DEEP: Paint = Paint::hex(0x101c58).glowing(0.5);

pub const MESHES: Assets<Facets> = assets! {
    coral, sea, sea_arch, surf,
    isle = sea_stack(10.0, 1),
    needle = sea_stack(1.7, 3),
    sea_stack = sea_stack(5.0, 2),
};

/// Water 1,400 m across, with small facets in the middle and veins of light.
fn sea() -> Facets {
    const CELLS: usize = 46;
    let point = |(i, j): (usize, usize)| {
        let [x, z] = [i, j].map(|n| 2.0 * n as f32 / CELLS as f32 - 1.0);
        let spread = 80.0 + 620.0 * x.abs().max(z.abs()).powi(10);
        let mut random = Rng::with_seed((i * 64 + j) as u64);
        at(x * spread, between(&mut random, -0.3, 0.15), z * spread)
            + outward(random.f32() * TAU, 1.1)
    };
    let paint = |p: Vec3| {
        let wave = (0.13 * p.x + 2.2 * (0.09 * p.z).sin()).sin()
            + (0.15 * p.z + 1.8 * (0.11 * p.x).cos()).sin();
        let vein = (1.0 - wave.abs()).max(0.0);
        let near = DEEP.mixed(SWELL, 0.08 + 0.92 * vein * vein).mixed(SURF, 0.55 * vein.powi(6));
        near.mixed(DEEP.mixed(SWELL, 0.3), (p.norm() - 80.0) / 90.0)
    };
    let mut model = grid(CELLS, point, DEEP).each(|facet| {
        let flat = paint(facet.centre());
        facet.paints = facet.corners.map(|corner| paint(corner).mixed(flat, 0.5));
    });
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let far = 170.0 * random.f32().powf(0.75);
        let size = between(&mut random, 0.1, 0.25) * (1.0 + far / 50.0);
        let glint = [at(-3.0, 0.0, 0.0), at(0.0, 0.0, 0.6), at(3.0, 0.0, 0.0), at(0.0, 0.0, -0.6)];
        let place = outward(random.f32() * TAU, far) + Vec3::y() * 0.17;
        model.add(Facets::polygon(&glint, SURF).scaled(size).moved(place));
    }
    model.mottled(2, 0.04)
}

/// Bright water round a rock of 1 m radius. Scale it along X and Z.
fn surf() -> Facets {
    let foam = SURF.mixed(CREAM.glowing(1.0), 0.15).glowing(0.7);
    let profile = [
        (1.42, -0.3, SWELL),
        (1.25, 0.2, SWELL.mixed(SURF, 0.3)),
        (1.14, 0.25, SWELL.mixed(SURF, 0.6)),
        (0.7, 0.4, foam),
    ];
    let lapping = |p: Vec3| {
        let reach = 1.0 + 0.045 * (7.0 * p.x.atan2(p.z) + 9.0 * p.y).sin();
        at(p.x * reach, p.y, p.z * reach)
    };
    Facets::lathe(22, &profile).warped(lapping).mottled(3, 0.05)
}

/// A rock 28 m tall with a level top, ringed with six-sided columns too low to climb from.
fn sea_stack(radius: f32, seed: u64) -> Facets {
    let mut random = Rng::with_seed(seed);
    let sides = (5.0 + 1.5 * radius) as usize;
    let paving = STONE.mixed(BASALT, 0.3).glowing(0.15);
    let mut profile = Vec::new();
    for (i, y) in
        [-28.0, -21.0, -17.5, -13.0, -10.5, -6.5, -4.0, -1.6, -0.5].into_iter().enumerate()
    {
        let band = BASALT.mixed(Paint::hex(0x9a6cb8).glowing(0.2), [0.0, 0.6, 0.2][i % 3]);
        profile.push((radius - 0.1 - 0.025 * y, y, band));
    }
    profile.extend([(radius + 0.15, -0.4, MOSS.shaded(0.7)), (radius, 0.0, MOSS)]);
    let rings = (radius / 1.2).ceil() as usize;
    for ring in (0..rings).rev() {
        let is_verge = ring + 1 == rings;
        let paint = if is_verge { MOSS } else { paving.shaded(1.0 - 0.12 * (ring % 2) as f32) };
        profile.push((radius * ring as f32 / rings as f32, 0.0, paint));
    }
    let crag = |p: Vec3| {
        p + at((p.z * 2.1 + p.y).sin(), (p.x * 1.7).sin() * 2.0, (p.x * 2.3 - p.y).cos()) * 0.22
    };
    let mut model = Facets::lathe(sides, &profile).warped(|p| if p.y < -1.0 { crag(p) } else { p });
    for i in 0..sides {
        let (top, girth) = (-between(&mut random, 3.0, 16.0), (0.3 * radius).min(1.1));
        let stone = BASALT.shaded(between(&mut random, 0.8, 1.2));
        let tip = if i % 3 == 0 { SURF.glowing(0.7) } else { MOSS };
        let column = [(girth, -28.0, stone), (girth, top, stone), (0.0, top + 1.6 * girth, tip)];
        let foot = outward(TAU * i as f32 / sides as f32, radius - 0.2);
        model.add(Facets::lathe(6, &column).moved(foot));
    }
    let mut model = model.mottled(seed, 0.07);
    for i in 0..(2.4 * radius * radius) as usize {
        // A Fibonacci spiral, which packs the cobbles evenly.
        let (place, size) =
            (outward(2.4 * i as f32, 0.56 * (i as f32).sqrt()), between(&mut random, 0.3, 0.46));
        let cobble: Vec<_> = (0..5)
            .map(|k| place + outward(i as f32 + TAU * k as f32 / 5.0, size) + Vec3::y() * 0.015)
            .collect();
        let paint = paving.mixed(SAND.glowing(0.25), between(&mut random, 0.15, 0.55));
        model.add(Facets::polygon(&cobble, paint));
    }
    model
}

/// An arch 16 m wide inside and open along Z, with the origin at the water.
fn sea_arch() -> Facets {
    let ring = |i: usize| {
        let (sin, cos) = (PI * (i as f32 / 11.0 * 1.1 - 0.05)).sin_cos();
        let girth = 3.0 - 1.3 * sin;
        let point = |k: usize| {
            let round = outward(TAU * k as f32 / 7.0, girth);
            at((11.0 + round.x) * cos, (14.0 + round.x) * sin, round.z)
        };
        ((0..7).map(point).collect(), BASALT.mixed(STONE, 0.25 * (i % 2) as f32))
    };
    let rock = Facets::loft(&(0..=11).map(ring).collect::<Vec<_>>()).roughened(5, 0.55);
    let mut model = rock.each(|facet| {
        if facet.normal().y > 0.6 {
            facet.paints = [MOSS; 3];
        }
    });
    for (x, y) in [(-5.5, 11.2), (-1.5, 12.6), (2.5, 12.4), (6.3, 10.4)] {
        let shards = nature::crystal(&mut Rng::with_seed(y as u64), SURF);
        model.add(shards.turned(tilt_to(at(-0.06 * x, -1.0, 0.1))).moved(at(x, y, 0.0)));
    }
    model.mottled(5, 0.08)
}

/// Glowing branches, 2.5 m tall.
fn coral() -> Facets {
    let mut random = Rng::with_seed(6);
    let stem = CORAL.mixed(BASALT, 0.4);
    let branch = |i| {
        let angle = 2.4 * i as f32;
        let knee =
            outward(angle, 0.25 + 0.1 * i as f32) + Vec3::y() * between(&mut random, 0.5, 0.9);
        let tip = knee + outward(angle, 0.15) + Vec3::y() * (1.7 - 0.2 * i as f32);
        let bulb = Facets::ball(1, CORAL.mixed(CREAM.glowing(1.0), 0.45)).scaled(0.19).moved(tip);
        let base = Facets::beam(Vec3::y() * -0.4, knee, 0.17, stem);
        Facets::from_iter([base, Facets::beam(knee, tip, 0.13, CORAL), bulb])
    };
    (0..7).map(branch).collect()
}
