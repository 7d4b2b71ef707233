//! A prospectors' camp among asteroids.

use super::prelude::*;

const RUST: Paint = Paint::hex(0xd8764e).glowing(0.25);
const SHALE: Paint = Paint::hex(0x8a4c78).glowing(0.25);
const HULL: Paint = CREAM.glowing(0.3);
const ORANGE: Paint = Paint::hex(0xff8a3c).glowing(0.4);

pub const MESHES: Assets<Facets> = assets! {
    comet_tail, derrick, dish, dome, mesa, rubble, satellite, shards,
};

/// A pillar 24 m tall, with a lit landing 10 m across at the origin.
fn mesa() -> Facets {
    let strata = [
        (5.2, -24.0),
        (3.6, -16.0),
        (2.9, -13.5),
        (3.1, -11.0),
        (2.5, -8.5),
        (2.9, -6.0),
        (3.3, -4.2),
        (4.6, -2.4),
        (5.2, -1.0),
    ];
    let layers = [SHALE, RUST, SAND.mixed(RUST, 0.4).glowing(0.2), RUST.mixed(SHALE, 0.5)];
    let mut profile: Vec<_> =
        strata.iter().zip(layers.iter().cycle()).map(|(&(r, y), &paint)| (r, y, paint)).collect();
    let dust = SAND.mixed(RUST, 0.3).glowing(0.25);
    profile.extend([
        (5.0, 0.0, dust.shaded(0.9)),
        (3.9, 0.0, dust),
        (3.6, 0.0, LAMPLIGHT),
        (2.2, 0.0, IRON.glowing(0.45)),
        (2.0, 0.0, HULL),
        (0.0, 0.0, IRON.mixed(STONE, 0.25).glowing(0.45)),
    ]);
    let crag = |p: Vec3| {
        p + at((p.z * 1.9 + p.y).sin(), (p.x * 1.3).sin(), (p.x * 2.1 - p.y).cos()) * 0.35
    };
    let mut model = Facets::lathe(10, &profile).warped(|p| if p.y < -0.5 { crag(p) } else { p });
    let lamp =
        [(0.14, 0.0, IRON), (0.1, 0.2, IRON), (0.16, 0.3, LAMPLIGHT), (0.0, 0.45, LAMPLIGHT)];
    model.add(around(5, Facets::lathe(4, &lamp).moved(Vec3::z() * 4.4)));
    model.mottled(3, 0.06)
}

/// A hut 6 m across, with a glowing roof.
fn dome() -> Facets {
    let wall = [
        (3.1, -1.5, IRON),
        (3.0, 0.4, IRON),
        (2.8, 0.45, IRON),
        (2.8, 2.1, HULL),
        (2.95, 2.15, ORANGE),
        (2.95, 2.5, ORANGE),
        (2.0, 2.6, HULL),
    ];
    let mut model = Facets::lathe(10, &wall);
    let glass = Facets::ball(2, AQUA.glowing(0.7).glossy(0.8)).mottled(2, 0.14);
    model.add(glass.stretched(at(2.6, 2.0, 2.6)).moved(Vec3::y() * 2.3));
    model.add(door(at(0.0, 0.0, 2.7), ORANGE));
    model.add(around(5, window(at(0.0, 1.3, 2.66))).spun(TAU / 10.0));
    model.add(Facets::beam(at(1.8, 2.5, -1.6), at(1.8, 6.0, -1.6), 0.07, HULL));
    model.add(Facets::ball(1, LAMPLIGHT).scaled(0.18).moved(at(1.8, 6.0, -1.6)));
    model
}

/// An aerial 6 m tall, that points up and along +Z.
fn dish() -> Facets {
    let bowl = [
        (0.0, -0.3, IRON),
        (1.3, 0.0, STONE.glowing(0.3)),
        (2.5, 0.85, HULL),
        (2.3, 0.85, ORANGE),
        (1.2, 0.25, HULL),
        (0.0, 0.05, HULL.shaded(0.9)),
    ];
    let mut head = Facets::lathe(10, &bowl).mottled(1, 0.04);
    head.add(around(3, Facets::beam(at(0.0, 0.6, 1.9), Vec3::y() * 2.3, 0.07, IRON)));
    head.add(Facets::ball(1, LAMPLIGHT).scaled(0.25).moved(Vec3::y() * 2.3));
    let mast = [(1.3, -1.0, IRON), (0.9, 0.5, ORANGE), (0.4, 0.9, IRON), (0.25, 3.6, HULL)];
    let mut model = Facets::lathe(6, &mast);
    model.add(head.turned(tilt_to(at(0.0, 1.0, 0.9))).moved(Vec3::y() * 3.7));
    model
}

/// A drilling tower, 9 m tall.
fn derrick() -> Facets {
    let corner = |level: usize, side: f32| {
        let half = 1.5 - 0.28 * level as f32;
        at(half * side, 2.2 * level as f32 - 0.9, half)
    };
    let mut face = Facets::beam(corner(0, 1.0), corner(4, 1.0), 0.2, ORANGE);
    for level in 1..=4 {
        face.add(Facets::beam(corner(level, -1.0), corner(level, 1.0), 0.12, HULL));
        face.add(Facets::beam(corner(level - 1, -1.0), corner(level, 1.0), 0.09, HULL));
    }
    let mut model = around(4, face);
    let drill = [
        (0.2, -0.5, AQUA),
        (0.6, 1.2, AQUA.glowing(1.0)),
        (0.15, 1.4, IRON),
        (0.15, 7.8, IRON),
        (0.8, 7.9, IRON),
        (0.8, 8.3, ORANGE),
        (0.3, 8.4, IRON),
        (0.4, 8.9, LAMPLIGHT),
        (0.0, 9.3, LAMPLIGHT),
    ];
    model.add(Facets::lathe(6, &drill));
    model
}

/// Pink shards 5 m tall, in a nest of rock.
fn shards() -> Facets {
    let mut random = Rng::with_seed(11);
    let mut model = nature::crystal(&mut random, Paint::hex(0xff6ad0)).scaled(2.4);
    for i in 0..5 {
        let rock = nature::rock(&mut random, SHALE).scaled(0.8);
        model.add(rock.moved(outward(TAU * i as f32 / 5.0, 1.3) - Vec3::y() * 0.2));
    }
    model
}

/// A sixth of a belt of rocks, 130 m in radius round Y.
fn rubble() -> Facets {
    let mut random = Rng::with_seed(5);
    let rock = |i: i32| {
        let stone = SHALE.mixed([RUST, STONE, SAND][i as usize % 3], random.f32()).glowing(0.15);
        let size = 0.8 + 6.5 * random.f32().powi(5);
        let lump = Facets::ball(if size > 3.0 { 2 } else { 1 }, stone).roughened(i, 0.2);
        let shape = at(between(&mut random, 0.8, 1.4), 1.0, between(&mut random, 0.7, 1.1)) * size;
        let out = outward(random.f32() * TAU / 6.0, between(&mut random, 115.0, 150.0));
        lump.stretched(shape)
            .spun(i as f32)
            .moved(out + Vec3::y() * 14.0 * (random.f32() - random.f32()))
    };
    without_night((0..70).map(rock).collect::<Facets>().mottled(5, 0.07))
}

/// A satellite, 10 m across its panels, along X.
fn satellite() -> Facets {
    let body = [
        (0.0, -1.2, IRON),
        (0.6, -1.2, LAMPLIGHT),
        (0.9, -0.7, HULL),
        (0.9, 0.7, BRASS.glowing(0.35)),
        (0.2, 1.1, HULL),
        (0.9, 1.7, HULL),
        (0.0, 1.4, ORANGE),
    ];
    let mut wing = Facets::beam(Vec3::zeros(), Vec3::x() * 5.0, 0.14, HULL);
    for (i, y) in (0..4).flat_map(|i| [(i, -1.0), (i, 0.1)]) {
        let x = 1.4 + 0.92 * i as f32;
        let panel = Paint::hex(0x4468d8).glowing(0.4).glossy(0.8);
        wing.add(slab(at(x, y, -0.04), at(x + 0.85, y + 0.9, 0.04), panel));
    }
    without_night(Facets::from_iter([Facets::lathe(8, &body), around(2, wing)]))
}

/// For the light material: streamers that trail 70 m along +Y from a ball of 8 m radius.
fn comet_tail() -> Facets {
    let mut random = Rng::with_seed(8);
    let streamer = |i: usize| {
        let (length, girth) = (between(&mut random, 35.0, 70.0), between(&mut random, 1.2, 2.4));
        let light = AQUA.mixed(CREAM, 0.6 * random.f32());
        let fade = |corner: Vec3| {
            light.glowing(0.4 * (1.0 - corner.y / length) * (corner.y / 6.0).min(1.0))
        };
        let profile = [(0.5 * girth, 0.0), (girth, 7.0), (0.0, length)];
        let out = outward(2.4 * i as f32, 2.2 * (i as f32).sqrt());
        let faded = Facets::plain_lathe(4, light, &profile).painted(fade);
        faded.turned(tilt_to(out + Vec3::y() * 60.0)).moved(out + Vec3::y() * 3.0)
    };
    (0..12).map(streamer).collect()
}
