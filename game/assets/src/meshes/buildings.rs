//! Buildings. Each faces +Z, and has a footing below the origin for the curve of the ground.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! {
    cottage, gate, lighthouse, observatory, mill_tower,
    mill_sails = without_night(sails()),
    windmill = Facets::from_iter([mill_tower(), sails().moved(HUB)]),
};

/// Where a windmill's sails are fixed.
const HUB: Vec3 = at(0.0, 6.5, 2.25);

fn mill_tower() -> Facets {
    let profile = [
        (2.4, -1.0, STONE),
        (2.25, 0.8, STONE),
        (2.05, 0.9, STONE),
        (1.8, 3.2, CREAM),
        (1.92, 3.25, BARK),
        (1.89, 3.5, BARK),
        (1.76, 3.55, BARK),
        (1.45, 6.0, CREAM),
        (1.95, 5.9, RED.shaded(0.7)),
        (1.45, 7.1, RED),
        (0.55, 8.1, RED),
        (0.0, 9.1, RED),
    ];
    let mut model = Facets::lathe(8, &profile);
    model.add(door(at(0.0, 0.0, 1.95), TEAL));
    model.add(around(4, window(at(0.0, 4.6, 1.5))));
    model.add(around(2, window(at(0.0, 2.0, 1.78))).spun(FRAC_PI_2));
    model.add(Facets::beam(at(0.0, 6.5, 0.5), HUB, 0.3, BARK));
    model
}

/// A windmill's sails, which turn about Z.
fn sails() -> Facets {
    let mut model = Facets::ball(1, BRASS).scaled(0.38);
    let mut sail = Facets::beam(Vec3::zeros(), Vec3::y() * 4.4, 0.15, BARK);
    for i in 0..4 {
        let cloth = if i == 2 { RED } else { CREAM }.glowing(0.3);
        let panel = Facets::cuboid(at(0.9 + 0.12 * i as f32, 0.76, 0.05), cloth);
        sail.add(panel.moved(at(0.55 + 0.06 * i as f32, 1.4 + 0.83 * i as f32, 0.0)));
    }
    for i in 0..4 {
        model.add(sail.clone().turned(roll(0.6 + FRAC_PI_2 * i as f32)));
    }
    model
}

fn lighthouse() -> Facets {
    let mut profile = vec![(2.3, -1.2, STONE), (2.1, 0.5, STONE), (1.75, 0.6, STONE)];
    for band in 1..=5 {
        let paint = if band % 2 == 1 { CREAM } else { RED }.glowing(0.1);
        profile.push((1.75 - 0.14 * band as f32, 0.6 + 1.6 * band as f32, paint));
    }
    profile.extend([
        (1.7, 9.1, IRON),
        (1.7, 9.3, IRON),
        (0.85, 9.3, LAMPLIGHT.mixed(IRON, 0.5)),
        (0.95, 10.7, LAMPLIGHT.mixed(WHITE.glowing(1.0), 0.4)),
        (1.4, 10.65, LAMPLIGHT.mixed(RED, 0.6)),
        (0.2, 11.8, RED),
        (0.0, 12.7, BRASS),
    ]);
    let mut model = Facets::lathe(8, &profile);
    let mut rail = Facets::beam(at(0.6, 9.3, 1.45), at(0.6, 9.95, 1.45), 0.07, IRON);
    rail.add(Facets::beam(at(-0.6, 9.95, 1.45), at(0.6, 9.95, 1.45), 0.07, IRON));
    rail.add(Facets::beam(at(0.33, 9.3, 0.8), at(0.37, 10.7, 0.89), 0.08, IRON));
    model.add(around(8, rail));
    model.add(door(at(0.0, 0.0, 1.8), TEAL));
    model.add(around(2, window(at(0.0, 4.6, 1.28))));
    model.add(around(2, window(at(0.0, 7.5, 1.05))).spun(FRAC_PI_2));
    model
}

fn cottage() -> Facets {
    let mut model = Facets::cuboid(at(4.0, 1.4, 3.6), STONE).moved(Vec3::y() * -0.3);
    model.add(Facets::cuboid(at(3.8, 2.2, 3.4), CREAM).moved(Vec3::y() * 1.4));
    let mut half =
        Facets::polygon(&[at(-1.9, 2.5, 1.7), at(1.9, 2.5, 1.7), at(0.0, 4.4, 1.7)], CREAM);
    for row in 0..4 {
        let tiles = Facets::cuboid(at(0.95, 0.16, 4.1), TEAL.shaded(1.1 - 0.08 * row as f32));
        let down = 0.3 + 0.58 * row as f32;
        half.add(tiles.turned(roll(-0.68)).moved(at(down, 4.56 - down, 0.0)));
    }
    half.add(Facets::beam(at(-1.9, 2.5, 1.68), at(1.9, 2.5, 1.68), 0.18, BARK));
    for x in [-1.86, 1.86] {
        half.add(Facets::beam(at(x, 0.4, 1.66), at(x, 2.5, 1.66), 0.2, BARK));
    }
    half.add(window(at(0.0, 3.2, 1.66)));
    half.add(window(at(0.95, 1.45, 1.66)));
    half.add(window(at(0.0, 1.35, 1.86)).spun(FRAC_PI_2));
    model.add(around(2, half));
    model.add(door(at(-0.65, 0.0, 1.6), RED));
    let chimney = [
        (0.45, 3.0, RED),
        (0.4, 4.9, RED.shaded(0.85)),
        (0.55, 4.95, CREAM),
        (0.55, 5.15, CREAM),
        (0.0, 5.15, IRON),
    ];
    model.add(Facets::lathe(4, &chimney).moved(at(1.0, 0.0, -0.7)));
    model
}

fn observatory() -> Facets {
    let mut profile = vec![
        (3.1, -1.2, STONE),
        (2.95, 0.5, STONE),
        (2.7, 0.6, STONE),
        (2.6, 3.0, CREAM),
        (2.9, 3.1, BRASS),
        (2.9, 3.35, BRASS),
        (2.6, 3.4, BRASS),
    ];
    profile.extend((1..=4).map(|i| {
        let (sin, cos) = (FRAC_PI_2 * i as f32 / 4.0).sin_cos();
        (2.6 * cos.max(0.0), 3.4 + 2.5 * sin, TEAL.glossy(0.5).glowing(0.1))
    }));
    let mut model = Facets::lathe(12, &profile);
    let tube = [
        (0.5, 0.0, IRON),
        (0.55, 3.4, CREAM),
        (0.7, 3.45, BRASS),
        (0.75, 4.9, BRASS),
        (0.88, 4.95, RED),
        (0.88, 5.3, RED),
        (0.7, 5.3, IRON),
        (0.0, 5.4, AQUA.glowing(1.0)),
    ];
    model.add(Facets::lathe(8, &tube).turned(tilt_to(at(0.55, 0.8, 0.45))).moved(Vec3::y() * 3.4));
    model.add(door(at(0.0, 0.0, 2.65), RED));
    model.add(around(6, window(at(0.0, 1.9, 2.53))).spun(TAU / 12.0));
    model
}

/// An arch 4 m wide, to walk through along Z.
fn gate() -> Facets {
    const STONES: usize = 9;
    let mut model = Facets::default();
    for (x, course) in [-2.45, 2.45].into_iter().flat_map(|x| (0..4).map(move |i| (x, i))) {
        let width = [1.25, 0.9, 0.85, 1.1][course];
        let stone =
            Facets::cuboid(at(width, 0.92, width), SAND.mixed(STONE, [0.9, 0.2, 0.4, 0.8][course]));
        model.add(stone.moved(at(x, 0.95 * course as f32 - 0.3, 0.0)));
    }
    for i in 0..STONES {
        let is_key = i == STONES / 2;
        let (size, paint) = if is_key {
            (at(0.8, 1.15, 1.05), RED)
        } else {
            (at(0.8, 0.8, 0.85), SAND.mixed(STONE, 0.15 + 0.3 * (i % 2) as f32))
        };
        let wedge =
            Facets::cuboid(size, paint).warped(|p| at(p.x * (1.0 + p.y / 2.45), p.y + 2.45, p.z));
        let angle = PI * ((i as f32 + 0.5) / STONES as f32 - 0.5);
        model.add(wedge.turned(roll(angle)).moved(Vec3::y() * 3.0));
    }
    model.add(Facets::beam(Vec3::y() * 4.4, Vec3::y() * 5.0, 0.04, IRON));
    let lamp = [(0.0, 3.7, LAMPLIGHT), (0.28, 4.1, LAMPLIGHT), (0.0, 4.5, LAMPLIGHT)];
    model.add(Facets::lathe(4, &lamp));
    model.roughened(4, 0.035).mottled(4, 0.03)
}
