//! A harbour's boats, houses and lights. What is stood on has its top at the origin.

use super::prelude::*;

const PLANK: Paint = Paint::hex(0xc08a62).glowing(0.2);

pub const MESHES: Assets<Facets> = assets! {
    buoy, ferry, festoon, lighthouse_beam, pier, ship, sky_lanterns, stall, wheel, wheel_stand,
    townhouse_blue = townhouse(Paint::hex(0x7ab0e8), RED, 2),
    townhouse_rose = townhouse(Paint::hex(0xf09a96), TEAL, 3),
};

/// 3.6 m wide, running 6 m along +Z to a pair of lamps.
fn pier() -> Facets {
    let mut model = slab(at(-1.7, -0.45, 0.0), at(1.7, -0.02, 5.95), BARK);
    for i in 0..10 {
        let (z, plank) = (0.6 * i as f32, PLANK.shaded(1.0 - 0.07 * (i * 2 % 3) as f32));
        let paint = if i == 9 { TRACK_PAINT.glowing(0.5) } else { plank };
        model.add(slab(at(-1.8, -0.15, z + 0.04), at(1.8, 0.01, z + 0.6), paint));
    }
    for x in [-1.95, 1.95] {
        for z in [0.5, 3.0, 5.6] {
            let pile = [(0.2, -3.5, IRON), (0.2, 0.3, BARK.glowing(0.2)), (0.0, 0.36, PLANK)];
            model.add(Facets::lathe(6, &pile).moved(at(x, 0.0, z)));
        }
        model.add(Facets::beam(at(x, -3.2, 0.3), at(x, -0.4, 5.4), 0.2, BARK));
        model.add(nature::lantern(IRON).moved(at(x, 0.3, 5.6)));
    }
    model
}

/// A boat with a deck 3.6 m by 6 m, in the amber of all that moves along a track.
fn ferry() -> Facets {
    let amber = Paint::hex(0xffa630).glowing(0.45);
    let ring = |(size, y, paint): (f32, f32, Paint)| {
        let half = [(1.2, 3.0), (1.8, 2.0), (1.8, -2.0), (1.2, -3.0)];
        let outline = half.into_iter().chain(half.map(|(x, z)| (-x, -z)));
        (outline.map(|(x, z)| at(x * size, y, z * size.sqrt())).collect(), paint)
    };
    let hull = [
        (0.0, -2.2, IRON),
        (0.6, -2.2, IRON),
        (0.88, -1.1, IRON.glowing(0.3)),
        (0.97, -0.5, CREAM.glowing(0.3)),
        (1.0, -0.3, TRACK_PAINT),
        (1.0, 0.0, amber),
        (0.84, 0.0, amber),
        (0.8, 0.0, IRON),
        (0.0, 0.0, CREAM.mixed(SAND, 0.5).glowing(0.3)),
    ];
    let mut model = Facets::loft(&hull.map(ring)).mottled(1, 0.03);
    let arrow = [at(0.0, 0.01, 2.1), at(0.6, 0.01, 1.1), at(0.0, 0.01, 1.35), at(-0.6, 0.01, 1.1)];
    model.add(around(2, Facets::polygon(&arrow, amber)));
    model.add(around(2, nature::lantern(IRON).scaled(0.7).moved(at(1.65, 0.0, 1.9))));
    model
}

/// A narrow house, 3.6 m square, that faces +Z.
fn townhouse(wall: Paint, roof: Paint, storeys: u8) -> Facets {
    let (eaves, wall, roof) =
        (0.6 + 2.2 * f32::from(storeys), wall.glowing(0.25), roof.glowing(0.2));
    let mut profile = vec![(2.6, -1.0, STONE), (2.6, 0.5, STONE), (2.5, 0.5, STONE)];
    for storey in 1..=storeys {
        let y = 0.6 + 2.2 * f32::from(storey);
        profile.extend([(2.5, y - 0.15, wall), (2.62, y, CREAM.glowing(0.3)), (2.5, y, CREAM)]);
    }
    profile.extend([
        (3.1, eaves, BARK),
        (1.5, eaves + 1.3, roof),
        (0.15, eaves + 3.4, roof),
        (0.0, eaves + 4.2, BRASS),
    ]);
    let mut model = Facets::lathe(4, &profile);
    model.add(door(at(0.0, 0.0, 1.7), roof));
    model.add(around(2, window(at(0.0, 1.6, 1.75))).spun(FRAC_PI_2));
    for (storey, x) in (1..storeys).flat_map(|storey| [(storey, -0.75), (storey, 0.75)]) {
        model.add(around(4, window(at(x, 1.7 + 2.2 * f32::from(storey), 1.75))));
    }
    model
}

/// A market stall 3 m wide, that faces +Z.
fn stall() -> Facets {
    let mut model = slab(at(-1.4, -0.3, 0.2), at(1.4, 0.9, 0.9), PLANK);
    for i in 0..6 {
        let (x, cloth) = (0.52 * (i as f32 - 2.5), [RED, CREAM][i % 2].glowing(0.45));
        let awning =
            Facets::cuboid(at(0.52, 0.07, 2.2), cloth).warped(|p| p - Vec3::y() * 0.3 * p.z);
        model.add(awning.moved(at(x, 2.6, 0.2)));
        let ware = [SURF, LAMPLIGHT, CORAL][i % 3].glowing(0.6);
        model.add(Facets::ball(1, ware).scaled(0.2).moved(at(0.85 * x, 1.05, 0.55)));
    }
    for (x, z) in [(-1.45, 1.1), (1.45, 1.1), (-1.45, -0.7), (1.45, -0.7)] {
        model.add(Facets::beam(at(x, -0.3, z), at(x, 2.65 - 0.3 * z, z), 0.1, BARK));
    }
    model
}

fn paper_lantern(index: usize) -> Facets {
    let paper = [LAMPLIGHT, Paint::hex(0xff9a5c).glowing(1.0), CORAL.glowing(1.0)][index % 3];
    let profile = [(0.0, -0.25), (0.13, -0.25), (0.22, 0.05), (0.0, 0.25)];
    Facets::plain_lathe(5, paper, &profile).mottled(index as u64, 0.06)
}

/// Lanterns strung between two poles, 7 m apart along X.
fn festoon() -> Facets {
    let hook = |i: usize| at(0.875 * i as f32 - 3.5, 3.9 + 0.05 * (i as f32 - 4.0).powi(2), 0.0);
    let mut model =
        around(2, Facets::beam(at(3.5, -0.5, 0.0), at(3.5, 4.8, 0.0), 0.14, BARK.glowing(0.2)));
    for i in 1..=8 {
        model.add(Facets::beam(hook(i - 1), hook(i), 0.03, IRON));
    }
    model.add((1..8).map(|i| paper_lantern(i).moved(hook(i) - Vec3::y() * 0.25)).collect());
    model
}

/// A swarm of lanterns, 50 m across.
fn sky_lanterns() -> Facets {
    let mut random = Rng::with_seed(9);
    let lantern = |i| {
        let place = outward(random.f32() * TAU, 25.0 * random.f32().sqrt())
            + Vec3::y() * 22.0 * random.f32();
        paper_lantern(i).scaled(between(&mut random, 1.3, 2.2)).moved(place)
    };
    (0..28).map(lantern).collect()
}

fn buoy() -> Facets {
    let (red, white) = (RED.glowing(0.3), CREAM.glowing(0.3));
    let profile = [
        (1.1, -0.4, SURF),
        (0.7, 0.3, SURF),
        (0.6, 0.6, red),
        (0.3, 0.7, red),
        (0.22, 1.3, white),
        (0.14, 1.9, red),
        (0.26, 2.15, LAMPLIGHT),
        (0.0, 2.5, LAMPLIGHT),
    ];
    Facets::lathe(6, &profile)
}

/// A two-master 14 m long, with the origin at the water.
fn ship() -> Facets {
    let ring = |(size, y, paint): (f32, f32, Paint)| {
        let side = [(0.0, 7.5), (1.5, 4.5), (2.2, 0.5), (2.0, -4.0), (1.3, -6.0)];
        let outline = side.into_iter().chain(side[1..].iter().rev().map(|&(x, z)| (-x, z)));
        let sheer = |z: f32| 0.025 * z * z * f32::max(y, 0.0) / 2.0;
        (outline.map(|(x, z)| at(x * size, y + sheer(z), z * size.sqrt())).collect(), paint)
    };
    let hull = [
        (1.0, -0.4, SURF),
        (0.7, 0.3, SURF),
        (0.92, 1.2, BARK.glowing(0.25)),
        (0.96, 1.5, LAMPLIGHT),
        (1.0, 2.0, RED.glowing(0.25)),
        (0.0, 1.9, PLANK),
    ];
    let mut model = Facets::loft(&hull.map(ring));
    for (z, height) in [(2.2, 11.0), (-2.4, 13.0)] {
        model.add(Facets::beam(at(0.0, 1.5, z), at(0.0, height, z), 0.22, BARK));
        model.add(paper_lantern(0).scaled(1.6).moved(at(0.0, height + 0.3, z)));
        let batten = |i: usize| {
            let share = i as f32 / 5.0;
            let (y, belly) = (3.2 + (height - 3.8) * share, 0.15 + 0.8 * (PI * share).sin());
            [at(belly, y, z + 0.9), at(belly + 0.6, y + share, z - 3.6 + 2.2 * share * share)]
        };
        for i in 0..5 {
            let ([a, b], [d, c]) = (batten(i), batten(i + 1));
            let cloth =
                CREAM.mixed(LAMPLIGHT, 0.6 - 0.13 * i as f32).glowing(0.65 - 0.1 * (i % 2) as f32);
            model.add(two_sided([a, b, c, d], cloth));
        }
    }
    model
}

/// 10 m in radius round Z, with a pin toward +Z for each of eight decks.
fn wheel() -> Facets {
    let frame = CREAM.glowing(0.35);
    let rim = |i: usize, radius: f32| roll(TAU * i as f32 / 24.0) * Vec3::y() * radius;
    let mut model = facing_front(Facets::prism(8, 1.2, 0.9, TRACK_PAINT)).moved(Vec3::z() * -0.5);
    for i in 0..24 {
        model.add(Facets::beam(rim(i, 10.0), rim(i + 1, 10.0), 0.3, TRACK_PAINT));
        model.add(Facets::beam(rim(i, 6.5), rim(i + 1, 6.5), 0.16, CORAL));
        model.add(paper_lantern(i).scaled(1.3).moved(rim(i, 10.6)));
        if i % 3 == 0 {
            model.add(Facets::beam(Vec3::zeros(), rim(i, 10.0), 0.24, frame));
            model.add(Facets::beam(rim(i, 10.0), rim(i, 10.0) + Vec3::z() * 0.55, 0.4, IRON));
        } else {
            model.add(Facets::beam(rim(i, 6.5), rim((i + 1) / 3 * 3, 10.0), 0.12, frame));
        }
    }
    without_night(model)
}

/// Holds a wheel's hub at the origin, from behind.
fn wheel_stand() -> Facets {
    let mut model = Facets::beam(Vec3::z() * -2.0, Vec3::z() * -0.55, 1.0, IRON.glowing(0.3));
    for foot in [at(-6.0, -15.0, -1.6), at(6.0, -15.0, -1.6), at(0.0, -15.0, -7.0)] {
        model.add(Facets::beam(foot, Vec3::z() * -1.5, 0.7, TEAL.glowing(0.25)));
    }
    model
}

/// For the light material: two shafts along Z, which fade over 45 m.
fn lighthouse_beam() -> Facets {
    let shaft = Facets::plain_lathe(8, LAMPLIGHT, &[(0.7, 1.0), (1.8, 15.0), (4.0, 45.0)]);
    let fade = |corner: Vec3| LAMPLIGHT.glowing(0.45 * (1.0 - corner.y / 45.0).powi(2));
    around(2, facing_front(shaft.painted(fade)))
}
