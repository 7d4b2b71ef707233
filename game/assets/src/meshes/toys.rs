//! Sweets the size of houses, and the mark where one world can be left for another.

use super::prelude::*;

const SUGAR: Paint = Paint::hex(0xfff8f0).glowing(0.35);
const BISCUIT: Paint = Paint::hex(0xf0b868).glowing(0.35);
const BERRY: Paint = Paint::hex(0xff6aa0).glowing(0.35);
const MINT: Paint = Paint::hex(0x7ae8c8).glowing(0.35);
const COCOA: Paint = Paint::hex(0x8a5444).glowing(0.35);
const CROSSING: Paint = Paint::hex(0xb070ff).glowing(1.0);

pub const MESHES: Assets<Facets> = assets! {
    buttons, candy_cane, collar, crossing, cupcake, ice_cream, macaron, wafer,
    crossing_motes = motes(3.4, 16, 0.07),
    leap_motes = motes(24.0, 44, 0.16),
};

/// A mound with violet rings, with its top at the origin. Sink it as far as suits.
fn crossing() -> Facets {
    let dark = CROSSING.mixed(IRON, 0.7).glowing(0.4);
    let profile = [
        (3.4, -2.2, dark),
        (2.35, -0.9, dark),
        (2.2, -0.7, SUGAR),
        (1.95, -0.4, dark),
        (1.5, 0.0, CROSSING),
        (1.3, 0.0, SUGAR.glowing(0.8)),
        (0.95, 0.0, dark),
        (0.7, 0.0, CROSSING),
        (0.35, 0.0, dark),
        (0.0, 0.0, SUGAR.glowing(0.9)),
    ];
    Facets::lathe(12, &profile).mottled(1, 0.04)
}

/// Specks that wind up from a crossing.
fn motes(height: f32, count: usize, size: f32) -> Facets {
    let mote = |i: usize| {
        let light = CROSSING.mixed(SUGAR.glowing(1.0), [0.0, 0.35][i % 2]).glowing(0.7);
        let speck = Facets::diamond(4, 1.0, 2.0, light);
        let rise = 0.4 + height * i as f32 / count as f32;
        speck.scaled(size).moved(outward(2.4 * i as f32, 1.5) + Vec3::y() * rise)
    };
    without_night((0..count).map(mote).collect())
}

/// Flat sweets that mark a path, 6 m along Z.
fn buttons() -> Facets {
    let button = |i: usize| {
        let paint = [COCOA, BERRY][i % 2].glowing(0.5);
        let disc = Facets::lathe(8, &[(0.42, 0.0, paint), (0.33, 0.07, paint), (0.0, 0.08, paint)]);
        disc.moved(at([-0.2, 0.2][i % 2], 0.0, i as f32 - 2.5))
    };
    (0..6).map(button).collect()
}

/// A wall 6 m along X and 3.6 m tall, too high to jump.
fn wafer() -> Facets {
    let mut side = slab(at(-3.0, -0.8, 0.15), at(3.0, 3.6, 0.38), BISCUIT.shaded(0.86));
    for i in 0..=6 {
        let x = 0.98 * (i as f32 - 3.0);
        side.add(slab(at(x - 0.07, -0.8, 0.38), at(x + 0.07, 3.6, 0.46), BISCUIT));
    }
    for i in 0..=4 {
        let y = 0.865 * i as f32;
        side.add(slab(at(-3.0, y, 0.38), at(3.0, y + 0.14, 0.45), BISCUIT));
    }
    let mut model = around(2, side);
    model.add(slab(at(-2.95, -0.8, -0.15), at(2.95, 3.56, 0.15), BERRY));
    model
}

/// A striped wall 3.4 m tall round a rod of 5 m radius along Y, with a gap toward +Z.
fn collar() -> Facets {
    const STRIPES: usize = 31;
    const GAP: f32 = 0.75;
    let section = |i: usize, size: f32| {
        let angle = GAP / 2.0 + (TAU - GAP) * i as f32 / STRIPES as f32;
        let outline =
            [(-2.2, 0.45), (1.5, 0.45), (2.0, 0.25), (2.0, -0.25), (1.5, -0.45), (-2.2, -0.45)];
        let point = |(out, y): (f32, f32)| outward(angle, 6.4 + out * size) + Vec3::y() * y * size;
        (outline.map(point).to_vec(), [BERRY, SUGAR][i % 2])
    };
    let mut rings = vec![section(0, 0.0)];
    rings.extend((0..=STRIPES).map(|i| section(i, 1.0)));
    rings.push(section(STRIPES, 0.0));
    let mut model = Facets::loft(&rings);
    for i in 0..STRIPES {
        let angle = GAP / 2.0 + (TAU - GAP) * (i as f32 + 0.5) / STRIPES as f32;
        let (out, paint) = [(7.5, MINT), (6.3, BISCUIT)][i % 2];
        let stud = [(0.0, -0.6), (0.26, -0.45), (0.26, 0.45), (0.0, 0.6)];
        model.add(Facets::plain_lathe(6, paint, &stud).moved(outward(angle, out)));
    }
    for side in [-0.5, 0.5] {
        let post = Facets::beam(Vec3::z() * 4.2, Vec3::z() * 8.6, 1.0, COCOA);
        let lamp = Facets::ball(2, LAMPLIGHT).scaled(0.55).moved(Vec3::z() * 9.0);
        model.add(Facets::from_iter([post, lamp]).spun(side * (GAP + 0.12)));
    }
    without_night(model)
}

/// A step 2.8 m across and 1.2 m tall.
fn macaron() -> Facets {
    let profile = [
        (0.0, -0.3, MINT),
        (1.1, -0.3, MINT),
        (1.45, 0.3, MINT),
        (1.25, 0.42, MINT.shaded(0.85)),
        (1.3, 0.65, SUGAR),
        (1.45, 0.72, MINT.shaded(0.85)),
        (1.35, 1.05, MINT),
        (1.0, 1.2, MINT),
        (0.0, 1.2, MINT.mixed(SUGAR, 0.25)),
    ];
    Facets::lathe(12, &profile).mottled(2, 0.03)
}

/// A cane 6 m tall, with its hook toward +X.
fn candy_cane() -> Facets {
    let ring = |i: usize| {
        let (sin, cos) = (PI * (i.saturating_sub(9)) as f32 / 7.0).sin_cos();
        let centre = at(0.95 * (1.0 - cos), 0.62 * i.min(9) as f32 - 0.6 + 0.95 * sin, 0.0);
        let girth = if i == 18 { 0.0 } else { 0.27 };
        let point = |k: usize| {
            let round = outward(TAU * k as f32 / 6.0, girth);
            centre + at(round.x * cos, -round.x * sin, round.z)
        };
        ((0..6).map(point).collect(), [BERRY, SUGAR][i % 2])
    };
    Facets::loft(&(0..=18).map(ring).collect::<Vec<_>>())
}

/// A house 7 m tall.
fn cupcake() -> Facets {
    let pleats = |at| AQUA.glowing(0.35).shaded(if is_in_stripe(at, 20) { 1.0 } else { 0.82 });
    let case = Facets::plain_lathe(20, AQUA, &[(1.8, -1.2), (2.5, 2.6)]).painted_flat(pleats);
    let mut profile = vec![(2.4, 2.6, COCOA), (2.75, 2.75, COCOA), (2.5, 3.2, COCOA)];
    for (radius, y) in [(2.6, 3.3), (1.9, 4.25), (1.15, 5.15)] {
        let cream = BERRY.mixed(SUGAR, 0.45);
        profile.extend([
            (radius, y + 0.2, BERRY),
            (radius - 0.2, y + 0.7, cream),
            (radius - 0.85, y + 0.95, SUGAR),
        ]);
    }
    let berry = Facets::ball(2, BERRY.shaded(0.85).glossy(0.8)).scaled(0.6).moved(Vec3::y() * 6.5);
    let windows = around(3, window(at(0.0, 1.5, 2.27))).spun(PI / 3.0);
    let icing = Facets::lathe(12, &profile).mottled(3, 0.03);
    Facets::from_iter([case, icing, berry, windows, door(at(0.0, 0.0, 2.1), BERRY)])
}

/// A cone of three scoops, 10 m tall.
fn ice_cream() -> Facets {
    let mut random = Rng::with_seed(4);
    let cone: Vec<_> =
        (0..=6).map(|i| (0.3 + 0.2 * i as f32, 0.9 * i as f32 - 1.0, BISCUIT)).collect();
    let mut model = Facets::lathe(10, &cone).mottled(4, 0.09);
    for (y, size, paint) in [(5.1, 1.75, MINT), (7.1, 1.5, BERRY), (8.8, 1.25, SUGAR)] {
        let lean = outward(random.f32() * TAU, 0.2) + Vec3::y() * y;
        let scoop = Facets::ball(2, paint).roughened(y as i32, 0.06).scaled(size);
        model.add(scoop.mottled(5, 0.03).moved(lean));
    }
    let flake = Facets::prism(5, 0.18, between(&mut random, 2.0, 2.4), COCOA);
    model.add(flake.turned(tilt_to(at(0.5, 1.0, 0.0))).moved(Vec3::y() * 9.0));
    model
}
