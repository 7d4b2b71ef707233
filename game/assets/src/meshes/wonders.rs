//! Landmarks that are not buildings.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! { balloon, flag, henge, mushroom, orrery, rocket };

/// A thin plate with this outline in the XY plane, counter-clockwise.
fn plate(outline: &[(f32, f32)], thickness: f32, paint: Paint) -> Facets {
    let face = |z: f32| outline.iter().map(|&(x, y)| at(x, y, z)).collect::<Vec<_>>();
    let (front, mut back) = (face(thickness / 2.0), face(-thickness / 2.0));
    let mut model = Facets::loft(&[(back.clone(), paint), (front.clone(), paint)]);
    back.reverse();
    model.add(Facets::polygon(&front, paint));
    model.add(Facets::polygon(&back, paint));
    model
}

fn rocket() -> Facets {
    let hull = CREAM.glossy(0.5);
    let profile = [
        (0.0, 0.7, IRON),
        (0.7, 0.5, LAMPLIGHT),
        (0.45, 1.2, IRON),
        (0.9, 1.3, RED),
        (1.2, 2.2, RED),
        (1.35, 3.3, hull),
        (1.25, 4.5, hull),
        (0.95, 5.5, hull),
        (0.5, 6.4, RED),
        (0.07, 7.0, RED),
        (0.0, 8.0, BRASS),
    ];
    let mut model = Facets::lathe(10, &profile);
    let fin = plate(&[(0.9, 1.5), (2.0, -0.5), (2.15, 1.5), (1.2, 3.1)], 0.16, RED);
    model.add(around(3, fin).spun(FRAC_PI_2));
    let port = [
        (0.55, 0.0, BRASS),
        (0.52, 0.3, BRASS),
        (0.38, 0.3, BRASS),
        (0.0, 0.36, AQUA.glowing(0.9)),
    ];
    model.add(around(2, facing_front(Facets::lathe(8, &port)).moved(at(0.0, 4.1, 1.05))));
    model
}

/// A toadstool 3 m tall, with a cap that can be stood on.
fn mushroom() -> Facets {
    let cap = Paint::hex(0xd94fc4).glowing(0.4);
    let stalk = CREAM.glowing(0.2);
    let profile = [
        (0.6, -0.6, stalk),
        (0.45, 0.4, stalk),
        (0.3, 1.5, stalk),
        (0.38, 2.3, stalk.mixed(AQUA.glowing(0.8), 0.4)),
        (1.6, 2.15, AQUA.glowing(0.9)),
        (1.8, 2.3, cap.shaded(0.8)),
        (1.5, 2.72, cap),
        (0.8, 2.95, cap.mixed(BLOSSOM.glowing(0.4), 0.4)),
        (0.0, 3.0, cap.mixed(BLOSSOM.glowing(0.4), 0.7)),
    ];
    let mut model = Facets::lathe(9, &profile).mottled(6, 0.07);
    let spot = Facets::prism(5, 0.17, 0.05, CREAM.glowing(0.9));
    let lower = spot.clone().scaled(0.8).turned(tilt_to(at(0.0, 0.67, 1.0)));
    model.add(around(9, lower.moved(at(0.0, 2.5, 1.545))));
    let upper = spot.scaled(1.3).turned(tilt_to(at(0.0, 1.0, 0.35)));
    model.add(around(3, upper.moved(at(0.0, 2.81, 1.08))));
    model
}

/// A brass model of a sun and its planets, 5 m tall.
fn orrery() -> Facets {
    let profile = [
        (1.15, -0.4, STONE),
        (1.05, 0.3, STONE),
        (0.7, 0.35, CREAM),
        (0.4, 1.0, CREAM),
        (0.6, 1.1, BRASS),
        (0.1, 1.35, BRASS),
        (0.07, 3.2, BRASS),
    ];
    let mut model = Facets::lathe(8, &profile);
    let centre = Vec3::y() * 3.3;
    model.add(Facets::ball(2, LAMPLIGHT).scaled(0.6).moved(centre));
    let orbits = [
        (1.1, at(0.5, 1.0, 0.3), RED),
        (1.55, at(-0.6, 1.0, 0.4), AQUA),
        (2.0, at(0.1, 0.25, -1.0), GRASS),
    ];
    for (radius, axis, paint) in orbits {
        let section = [(-0.06, 0.0), (0.0, -0.08), (0.06, 0.0), (0.0, 0.08), (-0.06, 0.0)];
        let mut ring =
            Facets::lathe(18, &section.map(|(r, y)| (radius + r, y, BRASS.glowing(0.25))));
        let planet = Facets::ball(1, paint.glowing(0.5)).scaled(0.28);
        ring.add(planet.moved(outward(radius * 4.0, radius)));
        model.add(ring.turned(tilt_to(axis)).moved(centre));
    }
    model
}

/// A ring of standing stones, 8 m across, open along Z.
fn henge() -> Facets {
    let moonstone = STONE.glowing(0.2);
    let upright = [(0.8, -1.2), (0.72, 1.2), (0.55, 3.0), (0.0, 3.0)];
    let mut trilithon = Facets::cuboid(at(3.0, 0.65, 0.95), moonstone).moved(Vec3::y() * 3.25);
    for x in [-0.95, 0.95] {
        let stone = Facets::plain_lathe(4, moonstone, &upright);
        trilithon.add(stone.stretched(at(0.85, 1.0, 0.75)).moved(Vec3::x() * x));
    }
    let mut trilithon = trilithon.roughened(7, 0.07).mottled(7, 0.06);
    let rune =
        plate(&[(0.0, -0.3), (0.16, 0.0), (0.0, 0.3), (-0.16, 0.0)], 0.92, AQUA.glowing(1.0));
    for place in [at(-0.95, 1.8, 0.0), at(0.95, 1.8, 0.0)] {
        trilithon.add(rune.clone().moved(place));
    }
    trilithon
        .add(rune.stretched(at(1.0, 1.4, 1.15)).turned(roll(FRAC_PI_2)).moved(Vec3::y() * 3.25));
    around(4, trilithon.moved(Vec3::z() * 4.2)).spun(PI / 4.0)
}

/// A hot-air balloon 9 m tall, with the floor of its basket at the origin.
fn balloon() -> Facets {
    const GORES: usize = 12;
    let shape = [
        (0.0, 3.0),
        (0.7, 2.8),
        (1.7, 4.0),
        (2.6, 5.4),
        (2.85, 6.6),
        (2.4, 7.9),
        (1.3, 8.8),
        (0.0, 9.1),
    ];
    let mut model = Facets::plain_lathe(GORES, CREAM, &shape).painted_flat(|centre| {
        let cloth = if is_in_stripe(centre, GORES) { RED } else { CREAM };
        if centre.y < 3.0 { LAMPLIGHT } else { cloth.glowing(0.22) }
    });
    let basket = [
        (0.0, -0.1, WOOD),
        (0.75, -0.1, WOOD),
        (0.95, 0.8, WOOD),
        (1.0, 0.95, BARK),
        (0.8, 0.95, BARK),
        (0.0, 0.9, BARK),
    ];
    model.add(Facets::lathe(4, &basket));
    model.add(around(4, Facets::beam(at(0.62, 0.9, 0.62), at(0.6, 3.05, 0.6), 0.05, BARK)));
    model
}

/// A pennant on a 4 m pole.
fn flag() -> Facets {
    let pole = [(0.4, -0.5, STONE), (0.3, 0.2, STONE), (0.06, 0.3, STONE), (0.045, 4.0, CREAM)];
    let mut model = Facets::lathe(6, &pole);
    model.add(Facets::ball(1, LAMPLIGHT).scaled(0.14).moved(Vec3::y() * 4.05));
    for i in 0..5 {
        let [from, to] = [i, i + 1].map(|i| 0.4 * i as f32);
        let half = |x: f32| 0.55 - 0.26 * x;
        let outline = [(from, -half(from)), (to, -half(to)), (to, half(to)), (from, half(from))];
        let strip = plate(&outline, 0.03, if i == 1 { CREAM } else { RED }.glowing(0.3));
        model.add(strip.warped(|p| p + at(0.0, 3.3, 0.14 * (p.x * 4.0).sin())));
    }
    model
}
