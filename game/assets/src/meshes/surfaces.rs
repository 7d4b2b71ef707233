//! Special ground. Each kind has one colour and one shape: white ice with a snowflake, a black belt
//! with orange chevrons, a blue spring on a coil, and cracked terracotta that crumbles. All but the
//! spring have their top at the origin.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! {
    ice, ice_frost, belt, belt_chevron, spring, spring_base,
    crumbling_middle = piece(&[INNER, turned(INNER, 1), turned(INNER, 2), turned(INNER, 3)], MIDDLE_AT, 1.06),
    crumbling_side = piece(&[INNER, BEND, RIM_A, turned(RIM_B, 3), turned(INNER, 3)], SIDE_AT, 0.9),
    crumbling_corner = piece(&[INNER, RIM_B, (1.6, 1.6), RIM_A, BEND], CORNER_AT, 1.0),
    crumbling_outline = dashed_box(at(-1.57, -0.37, -1.57), at(1.57, -0.03, 1.57), 0.04, CLAY.mixed(SAND, 0.5).glowing(0.5)),
};

const ICE: Paint = Paint::hex(0xb4e4fa).glowing(0.25).glossy(1.0);
const DEEP_ICE: Paint = Paint::hex(0x48a4e0).glowing(0.35).glossy(1.0);
const RUBBER: Paint = Paint::hex(0x322c44).glowing(0.2);
const ORANGE: Paint = Paint::hex(0xff6418).glowing(0.75);
const COBALT: Paint = Paint::hex(0x3048ff).glowing(0.45);
const CLAY: Paint = Paint::hex(0xb06040).glowing(0.15);

/// A slab 4 m square, whose top is level up to its edge so that slabs can be joined.
fn ice() -> Facets {
    const CELLS: usize = 4;
    let point = |(i, j): (usize, usize)| {
        let mut random = Rng::with_seed((i * 8 + j) as u64 + 40);
        let shift = if i % CELLS != 0 && j % CELLS != 0 { 0.35 } else { 0.0 };
        at(i as f32 - 2.0, 0.0, j as f32 - 2.0) + outward(random.f32() * TAU, shift)
    };
    let mut random = Rng::with_seed(41);
    let mut model = grid(CELLS, point, ICE)
        .each(|facet| facet.paints = [ICE.mixed(DEEP_ICE, 0.7 * random.f32()); 3]);
    let sides =
        [(0.0, -0.5, DEEP_ICE), (1.85, -0.5, DEEP_ICE), (2.0, -0.14, DEEP_ICE), (2.0, 0.0, ICE)];
    model.add(square(&sides).mottled(42, 0.08));
    model
}

/// The snowflake on the slab and the icicles under it, which are not solid.
fn ice_frost() -> Facets {
    let frost = WHITE.glowing(0.7);
    let line =
        |from: Vec3, to: Vec3| Facets::beam(from, to, 0.08, frost).stretched(at(1.0, 0.25, 1.0));
    let mut arm = line(Vec3::zeros(), Vec3::z() * 1.2);
    for (along, length) in [(0.5, 0.36), (0.85, 0.24)] {
        for angle in [-1.0, 1.0] {
            arm.add(line(Vec3::z() * along, Vec3::z() * along + outward(angle, length)));
        }
    }
    let mut model = around(6, arm);
    let mut random = Rng::with_seed(43);
    for n in 0..28 {
        let length = between(&mut random, 0.3, 0.85);
        let icicle = Facets::plain_lathe(4, ICE, &[(0.0, -length), (0.08 + 0.08 * length, 0.0)]);
        let along = 0.52 * (n % 7 - 3) as f32 + between(&mut random, -0.1, 0.1);
        model.add(icicle.moved(at(along, -0.25, 1.8)).spun(FRAC_PI_2 * (n / 7) as f32));
    }
    model
}

/// 3 m wide, 8 m long and 0.6 m thick.
fn belt() -> Facets {
    let axle = |profile: &[(f32, f32, Paint)], z: f32| {
        Facets::lathe(8, profile).turned(tilt_to(Vec3::x())).moved(at(0.0, -0.3, z))
    };
    let mut half = slab(at(-1.36, -0.6, 0.0), at(1.36, 0.0, 3.82), RUBBER);
    half.add(axle(&[(0.32, -1.36, RUBBER), (0.32, 1.36, RUBBER)], 3.7));
    half.add(slab(at(1.36, -0.1, -4.0), at(1.5, 0.02, 4.0), ORANGE.glowing(0.35)));
    half.add(slab(at(1.36, -0.62, -4.0), at(1.46, -0.1, 4.0), IRON.glowing(0.25)));
    for roller in -3..=3 {
        let hub =
            [(0.19, 1.46, STONE), (0.17, 1.5, CREAM), (0.08, 1.5, CREAM), (0.0, 1.52, ORANGE)];
        half.add(axle(&hub, 1.2 * roller as f32));
    }
    around(2, half)
}

/// It points along +Z.
fn belt_chevron() -> Facets {
    let corner = |x: f32, z: f32| at(x, 0.012, z);
    let (tip, notch) = (corner(0.0, 0.4), corner(0.0, 0.14));
    Facets::from_iter([
        Facets::polygon(&[notch, tip, corner(1.15, -0.14), corner(1.15, -0.4)], ORANGE),
        Facets::polygon(
            &[tip, notch, corner(-1.15, -0.4), corner(-1.15, -0.14)],
            ORANGE.shaded(0.92),
        ),
    ])
}

fn spring_base() -> Facets {
    let profile =
        [(1.35, -0.5, STONE), (1.25, 0.04, STONE), (1.15, 0.1, COBALT), (0.0, 0.1, RUBBER)];
    Facets::lathe(12, &profile)
}

/// A coil under a target, 2.4 m across, whose top is 0.9 m up.
fn spring() -> Facets {
    const STEPS: usize = 36;
    let (steel, white) = (CREAM.glowing(0.3).glossy(0.8), WHITE.glowing(0.35));
    let section = |step: usize| {
        let (angle, y) = (TAU * step as f32 / 12.0, 0.08 + 0.66 * step as f32 / STEPS as f32);
        let corners = [(0.07, 0.0), (0.0, 0.055), (-0.07, 0.0), (0.0, -0.055)];
        (corners.map(|(out, up)| outward(angle, 0.98 + out) + Vec3::y() * (y + up)).to_vec(), steel)
    };
    let mut model = Facets::loft(&(0..=STEPS).map(section).collect::<Vec<_>>());
    model.add(Facets::prism(12, 0.55, 0.72, RUBBER));
    let pad = [
        (0.0, 0.7, RUBBER),
        (1.12, 0.7, RUBBER),
        (1.22, 0.78, COBALT.shaded(0.8)),
        (1.16, 0.9, COBALT),
        (0.88, 0.9, COBALT),
        (0.64, 0.9, white),
        (0.36, 0.9, COBALT),
        (0.0, 0.9, white),
    ];
    model.add(Facets::lathe(12, &pad).mottled(44, 0.03));
    model
}

/// An X and a Z on a tile 3.2 m square. The tile is a middle, and four each of a side and a corner.
type Point = (f32, f32);

/// Where the cracks round the +X +Z corner meet.
const INNER: Point = (0.42, 0.62);
const BEND: Point = (0.66, 1.15);
const RIM_A: Point = (0.45, 1.6);
const RIM_B: Point = (1.6, 0.62);
/// The origins of the pieces, about which they tumble.
const MIDDLE_AT: Point = (0.0, 0.0);
const SIDE_AT: Point = (0.0, 1.0);
const CORNER_AT: Point = (1.0, 1.0);

/// By quarter turns from +Z toward +X.
fn turned(point: Point, quarters: usize) -> Point {
    (0..quarters).fold(point, |(x, z), _| (z, -x))
}

/// A stone with a bevelled top and a rough underside. Its outline may run either way round, and all
/// of it must be in sight of its centroid.
fn piece(outline: &[Point], origin: Point, shade: f32) -> Facets {
    let mut corners: Vec<_> = outline.iter().map(|&(x, z)| at(x, 0.0, z)).collect();
    let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
    if (corners[0] - centre).cross(&(corners[1] - centre)).y < 0.0 {
        corners.reverse();
    }
    let ring = |share: f32, y: f32, paint: Paint| {
        (
            corners.iter().map(|it| centre.lerp(it, share) + Vec3::y() * y).collect(),
            paint.shaded(shade),
        )
    };
    let rings = [
        ring(0.0, -0.62, CLAY),
        ring(0.75, -0.42, CLAY.mixed(IRON, 0.45)),
        ring(0.98, -0.24, CLAY.mixed(IRON, 0.25)),
        ring(0.98, -0.07, CLAY.mixed(BARK, 0.3)),
        ring(0.89, 0.0, CLAY.mixed(BARK, 0.55)),
        ring(0.0, 0.0, CLAY.mixed(SAND.glowing(0.2), 0.2)),
    ];
    Facets::loft(&rings).mottled(45, 0.06).moved(-at(origin.0, 0.0, origin.1))
}
