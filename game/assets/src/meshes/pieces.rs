//! What is stood on, ridden and pushed. All but the crate and the tower have their top at the
//! origin.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! {
    block, garden, ledge, platform, launch_pad, islet, tower,
    crate = wooden_crate(),
};

/// An 8 m cube of layered rock with turf on top.
fn block() -> Facets {
    const SIDE_POINTS: usize = 5;
    let mut random = Rng::with_seed(8);
    let mut ring = |half: f32, y: f32, wave: f32, bulge: f32| -> Vec<Vec3> {
        let point = |i: usize| {
            let along = 2.0 * (i % SIDE_POINTS) as f32 / SIDE_POINTS as f32 - 1.0;
            let angle = (i / SIDE_POINTS) as f32 * FRAC_PI_2;
            let out = half + between(&mut random, -bulge, bulge);
            let flat = outward(angle, out) + outward(angle + FRAC_PI_2, along * half);
            flat + Vec3::y() * (y + between(&mut random, -wave, wave))
        };
        (0..4 * SIDE_POINTS).map(point).collect()
    };
    let (plum, rose, coral) = (Paint::hex(0x7a5296), Paint::hex(0xc0618a), Paint::hex(0xee8a70));
    let turf = GRASS.mixed(NEEDLES, 0.35);
    let rings = [
        (ring(0.0, -8.0, 0.0, 0.0), plum),
        (ring(3.55, -8.0, 0.0, 0.0), plum.glowing(0.1)),
        (ring(3.82, -7.7, 0.05, 0.03), plum),
        (ring(3.82, -5.9, 0.4, 0.1), plum),
        (ring(3.82, -4.1, 0.4, 0.1), rose),
        (ring(3.82, -2.4, 0.35, 0.1), coral),
        (ring(3.8, -0.6, 0.0, 0.0), SAND),
        (ring(4.02, -0.85, 0.3, 0.0), turf.shaded(0.7)),
        (ring(4.02, -0.14, 0.0, 0.0), turf),
        (ring(3.88, 0.0, 0.0, 0.0), GRASS),
    ];
    let mut model = Facets::loft(&rings).mottled(1, 0.035);
    model.add(lawn(3.88, SIDE_POINTS));
    model
}

/// A flat square of uneven facets, whose rim keeps to an even grid of `cells` a side.
fn lawn(half: f32, cells: usize) -> Facets {
    let point = |(i, j): (usize, usize)| {
        let [x, z] = [i, j].map(|n| half * (2.0 * n as f32 / cells as f32 - 1.0));
        let mut random = Rng::with_seed((i * 16 + j) as u64);
        let is_inside = i % cells != 0 && j % cells != 0;
        let shift = if is_inside { 0.5 } else { 0.0 };
        at(x, 0.0, z) + outward(random.f32() * TAU, shift)
    };
    // Paler toward the middle, which makes a target to land on.
    let (middle, edge) = (GRASS.mixed(SAND, 0.25), GRASS.mixed(NEEDLES, 0.3));
    let paint = |centre: Vec3| middle.mixed(edge, centre.norm() / half / 1.2);
    grid(cells, point, GRASS).painted_flat(paint).mottled(9, 0.05)
}

/// Grass, flowers and a ring of flat stones for the top of a block or an islet. It is not solid.
fn garden() -> Facets {
    let mut random = Rng::with_seed(12);
    let mut model = Facets::default();
    for i in 0..80 {
        let (angle, far) = (random.f32() * TAU, between(&mut random, 1.4, 3.4));
        let plant = match i % 5 {
            0 => nature::flower(&mut random, BLOSSOM, NEEDLES),
            1 => nature::flower(&mut random, CREAM, NEEDLES),
            _ => nature::tuft(&mut random, GRASS),
        };
        model.add(plant.scaled(0.85).spun(i as f32).moved(outward(angle, far)));
    }
    let stone = SAND.mixed(CREAM, 0.4).glowing(0.08);
    let slab = Facets::lathe(6, &[(0.36, -0.02, stone), (0.3, 0.03, stone), (0.0, 0.03, stone)]);
    model.add(around(6, slab.clone().moved(Vec3::z() * 0.72)));
    model.add(slab);
    model
}

/// A 1.1 m crate, centred on the origin.
fn wooden_crate() -> Facets {
    let frame = WOOD.mixed(BARK, 0.35);
    let plank = |(y, sand)| {
        Facets::cuboid(at(1.0, 0.305, 0.04), WOOD.mixed(SAND, sand)).moved(at(0.0, y, 0.48))
    };
    let mut side = Facets::from_iter([(-0.32, 0.3), (0.0, 0.05), (0.32, 0.45)].map(plank));
    side.add(Facets::beam(at(-0.44, -0.44, 0.47), at(0.44, 0.44, 0.47), 0.13, frame));
    side.add(Facets::cuboid(at(0.14, 0.84, 0.14), frame).moved(at(0.47, 0.0, 0.47)));
    for y in [-0.47, 0.47] {
        side.add(Facets::cuboid(at(0.84, 0.14, 0.14), frame).moved(at(0.0, y, 0.47)));
        side.add(Facets::cuboid(Vec3::repeat(0.2), TEAL).moved(at(0.45, y * 0.45 / 0.47, 0.45)));
    }
    let mut model = around(4, side);
    model.add(Facets::cuboid(at(0.94, 1.0, 0.94), WOOD.mixed(SAND, 0.1)));
    without_night(model.glowing(0.12))
}

/// A 3.2 m lattice.
fn ledge() -> Facets {
    let section = [(1.46, -0.1), (1.6, -0.1), (1.6, 0.0), (1.46, 0.0), (1.46, -0.1)];
    let mut model = square(&section.map(|(half, y)| (half, y, LATTICE_RIM)));
    // No bar crosses the middle, where the player's head passes through.
    for i in -3..3 {
        let shift = i as f32 + 0.5;
        let (from, to) = (shift.max(0.0) - 1.5, shift.min(0.0) + 1.5);
        let bar = Facets::beam(
            at(from, -0.03, from - shift),
            at(to, -0.03, to - shift),
            0.04,
            LATTICE_BAR,
        );
        model.add(bar.clone().spun(FRAC_PI_2));
        model.add(bar);
    }
    model
}

/// A 3.4 m deck, 0.5 m thick, in the colour of its track.
fn platform() -> Facets {
    let amber = Paint::hex(0xffa630).glowing(0.2);
    let mut model = square(&[
        (0.0, -0.5, IRON),
        (0.7, -0.5, TRACK_PAINT),
        (1.45, -0.5, IRON.glowing(0.2)),
        (1.7, -0.3, amber.shaded(0.85)),
        (1.7, -0.2, TRACK_PAINT),
        (1.7, -0.05, amber),
        (1.65, 0.0, amber),
        (1.35, 0.0, amber),
        (1.27, 0.0, IRON),
        (0.0, 0.0, CREAM.mixed(SAND, 0.5).glowing(0.1)),
    ]);
    let (middle, tip) = (at(0.0, 0.01, 0.0), at(0.0, 0.01, 1.05));
    model.add(around(4, Facets::polygon(&[middle, at(-0.25, 0.01, 0.25), tip], RED)));
    model.add(around(4, Facets::polygon(&[middle, tip, at(0.25, 0.01, 0.25)], amber)));
    model
}

/// A floating island 7 m across.
fn islet() -> Facets {
    let turf = GRASS.mixed(NEEDLES, 0.35);
    let rock = STONE.glowing(0.08);
    let profile = [
        (0.0, -4.0, rock),
        (1.1, -2.9, rock.shaded(0.8)),
        (2.4, -1.9, rock.shaded(0.9)),
        (3.0, -1.1, rock),
        (3.3, -0.45, SAND.mixed(RED, 0.25)),
        (3.65, -0.5, turf.shaded(0.7)),
        (3.65, -0.15, turf),
        (3.45, 0.0, GRASS),
        (2.3, 0.0, GRASS.mixed(NEEDLES, 0.15)),
        (1.1, 0.0, GRASS),
        (0.0, 0.0, GRASS.mixed(SAND, 0.2)),
    ];
    let mut model = Facets::lathe(10, &profile)
        .warped(|p| {
            let crag = (p.x * 2.9).sin() * (p.z * 3.7 + 1.0).cos();
            at(p.x, p.y * (1.0 + 0.25 * crag), p.z)
        })
        .mottled(2, 0.045);
    let hanging = nature::crystal(&mut Rng::with_seed(5), AQUA).scaled(0.7);
    model.add(hanging.planted(at(1.2, -2.2, 0.6), at(0.5, -1.0, 0.3)).each(|f| f.up = Vec3::y()));
    model
}

/// Four masts, 17 m tall, that a stack of ledges fits between.
fn tower() -> Facets {
    let mut profile = vec![(0.55, -0.8, STONE), (0.42, 0.7, STONE), (0.2, 0.9, STONE)];
    for storey in 1..=8 {
        let y = 1.87 * storey as f32;
        profile.extend([(0.17, y - 0.25, CREAM), (0.27, y - 0.1, TEAL), (0.17, y + 0.1, TEAL)]);
    }
    profile.extend([
        (0.12, 16.0, CREAM),
        (0.3, 16.4, LAMPLIGHT),
        (0.38, 16.4, RED),
        (0.0, 17.3, RED),
    ]);
    around(4, Facets::lathe(4, &profile).moved(at(1.72, 0.0, 1.72)))
}

/// A low disc with arrowheads floating over it, 2.2 m across.
fn launch_pad() -> Facets {
    let profile = [
        (0.0, -0.4, IRON),
        (1.2, -0.4, IRON),
        (1.1, 0.12, IRON),
        (0.95, 0.16, CREAM),
        (0.75, 0.16, LAUNCH),
        (0.45, 0.1, IRON),
        (0.0, 0.18, LAUNCH),
    ];
    let mut model = Facets::lathe(8, &profile);
    for (height, radius) in [(0.45, 0.5), (0.85, 0.38), (1.2, 0.26)] {
        let head =
            [(0.0, 0.35 * radius, LAUNCH), (radius, 0.0, LAUNCH), (0.0, 0.7 * radius, LAUNCH)];
        model.add(Facets::lathe(4, &head).moved(at(0.0, height, 0.0)));
    }
    model
}
