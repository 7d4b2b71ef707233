//! Floating mountains, and the temple on the highest.

use super::{
    clockwork::{GILT, MARBLE, terrace},
    prelude::*,
};

pub const MESHES: Assets<Facets> = assets! {
    summit_woods, temple, hoop,
    summit = mountain(false),
    peak = mountain(true),
    court = terrace(MARBLE, LAPIS),
};

const SNOW: Paint = Paint::hex(0xd8dcf8).glowing(0.24);
const SLATE: Paint = Paint::hex(0x6c68b8).glowing(0.3);
const LAPIS: Paint = Paint::hex(0x3850b8).glowing(0.3);

/// A mountain 56 m wide that hangs 92 m below the origin, too steep to climb. It has a point above
/// the origin, or else a level top there, 26 m across.
fn mountain(is_pointed: bool) -> Facets {
    const SIDES: usize = 18;
    let mut random = Rng::with_seed(11);
    let ridges: Vec<_> = (0..SIDES)
        .map(|i| [0.11, -0.07, -0.02][i % 3] + between(&mut random, -0.04, 0.04))
        .collect();
    let flanks = (0..=8).rev().map(|row| (13.0 + 1.85 * row as f32, -6.5 * row as f32));
    let root = [(0.0, -92.0), (7.0, -80.0), (14.0, -72.0), (19.0, -63.0), (26.0, -57.0)];
    let top = if is_pointed { [(7.0, 10.0), (0.0, 23.0)] } else { [(7.0, 0.0), (0.0, 0.0)] };
    let contour = |(radius, y): (f32, f32)| {
        let rough = if radius > 0.0 && (is_pointed || y < 0.0) { 1.0 } else { 0.0 };
        let point = |i: usize| {
            let mut shake = |amount: f32| rough * between(&mut random, -amount, amount);
            let out = radius * (1.0 + rough * ridges[i]) + shake(0.6);
            outward(TAU * (i as f32 + shake(0.25)) / SIDES as f32, out)
                + Vec3::y() * (y + shake(1.2))
        };
        ((0..SIDES).map(point).collect(), SNOW)
    };
    let rings: Vec<_> = root.into_iter().chain(flanks).chain(top).map(contour).collect();
    let (rose, plum) = (Paint::hex(0xd888a8).glowing(0.3), Paint::hex(0x58408c).glowing(0.4));
    let paint = |p: Vec3| match p.y + 6.0 * (p.x * 0.5).sin() * (p.z * 0.4).cos() {
        -17.0.. => SNOW,
        y @ -50.0.. => rose.mixed(SLATE, (y + 50.0) / 22.0),
        y => plum.mixed(rose, (y + 76.0) / 34.0),
    };
    Facets::loft(&rings).painted_flat(paint).mottled(5, 0.06)
}

/// Snowy shelves with pines, for the mountain's flanks. They leave a sixth of it bare, beside +Z.
fn summit_woods() -> Facets {
    let mut random = Rng::with_seed(4);
    let shelf = |i: usize| {
        let depth = 9.0 + 2.9 * i as f32;
        let rock = [(0.0, -7.0, SLATE), (2.6, -2.6, SLATE), (3.7, -0.6, SLATE), (3.4, 0.0, SNOW)];
        let mut shelf = Facets::lathe(6, &[&rock[..], &[(0.0, 0.2, SNOW)]].concat());
        shelf = shelf.roughened(i as i32, 0.3).mottled(i as u64, 0.08);
        for side in &[-1.0, 1.0][..=i % 2] {
            let pine = nature::pine(&mut random, NEEDLES.glowing(0.25), BARK);
            shelf.add(pine.scaled(between(&mut random, 0.8, 1.3)).moved(at(1.2 * side, 0.0, 1.7)));
        }
        let share = (0.618 * i as f32).fract();
        shelf.moved(at(0.0, -depth, 13.6 + 0.3 * depth)).spun(0.1 + share * TAU * 5.0 / 6.0)
    };
    (0..15).map(shelf).collect()
}

/// A ring of arrowheads that point along +Y, in the launch pad's colour, to show where a pad
/// throws.
fn hoop() -> Facets {
    let head = Facets::plain_lathe(4, LAUNCH, &[(0.0, -0.1), (0.24, -0.35), (0.0, 0.6)]);
    let mut model = around(6, head.moved(Vec3::z() * 2.6));
    model.add(ring(18, 2.6, 0.06, LAUNCH).spun(TAU / 36.0));
    model
}

/// A round floor 20 m across, under eight columns and an open crown. It is open along Z.
fn temple() -> Facets {
    let floor = [
        (10.6, -0.3, MARBLE),
        (10.2, 0.15, MARBLE),
        (9.8, 0.15, GILT),
        (7.2, 0.15, MARBLE),
        (7.0, 0.15, LAMPLIGHT),
        (0.0, 0.15, LAPIS),
    ];
    let mut model = Facets::lathe(24, &floor).mottled(1, 0.04);
    model.add(compass_rose(8, 6.6, GILT, GILT.shaded(0.8)).moved(Vec3::y() * 0.15));
    let column = [
        (0.95, 0.1, MARBLE),
        (0.9, 0.7, MARBLE),
        (0.6, 1.0, GILT),
        (0.48, 7.0, MARBLE),
        (0.85, 7.6, GILT),
        (0.85, 7.9, LAPIS),
        (0.3, 8.2, GILT),
        (0.45, 8.8, LAMPLIGHT),
        (0.0, 10.0, LAMPLIGHT),
    ];
    let mut bay = Facets::lathe(8, &column).moved(Vec3::z() * 8.6);
    let arch = |step: i32| {
        let share = step as f32 / 6.0;
        outward(TAU / 8.0 * share, 8.6) + at(0.0, 7.3 + 9.0 * share * (1.0 - share), 0.0)
    };
    bay.add((0..6).map(|step| Facets::beam(arch(step), arch(step + 1), 0.36, GILT)).collect());
    model.add(around(8, bay).spun(TAU / 16.0));
    model
}
