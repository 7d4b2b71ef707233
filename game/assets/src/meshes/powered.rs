//! The parts of what a switch powers: the door, the gate of light, the gravity lever's zone and the
//! blinking tile. Doorways are open along Z.

use super::{power::*, prelude::*};

pub const MESHES: Assets<Facets> = assets! {
    door_frame, door_leaf, light_gate_frame, light_gate_bars, light_gate_pane, gravity_column,
    gravity_zone_lit, blinking_tile, blinking_tile_flash,
    door_frame_lit = door_trim(0.02, LIT),
    light_gate_outline = dashed_box(at(-1.4, 0.06, 0.0), at(1.4, GATE_HEIGHT - 0.1, 0.01), 0.03, LIT.glowing(0.4)),
    gravity_arrow = arrow(VIOLET),
    gravity_arrow_lit = arrow(ORCHID.mixed(WHITE.glowing(1.0), 0.3)).scaled(1.1),
    gravity_zone = zone_edges(0.05, 0.4),
    blinking_tile_lamp = Facets::plain_lathe(5, LIT, &[(1.2, 0.0), (1.18, 0.02), (0.0, 0.02)]),
    blinking_tile_refill = two_sided([(-1.5, -1.5), (-1.5, 1.5), (1.5, 1.5), (1.5, -1.5)].map(|(x, z)| at(x, -0.03, z)), LIT.glowing(0.15)),
    blinking_tile_outline = dashed_box(at(-1.57, -0.37, -1.57), at(1.57, -0.03, 1.57), 0.04, LIT.glowing(0.5)),
};

const DOOR_HEIGHT: f32 = 3.4;
const GATE_HEIGHT: f32 = 3.6;
/// Half the width of the gravity lever's zone, and its height.
const ZONE_HALF: f32 = 6.0;
const ZONE_HEIGHT: f32 = 10.0;

/// A wall 6.4 m wide, whose two wings hide the open leaves.
fn door_frame() -> Facets {
    let mut wing = Facets::default();
    for course in 0..5 {
        let (low, high) = (0.68 * course as f32, 0.68 * (course + 1) as f32);
        let joint = if course % 2 == 0 { 2.3 } else { 2.7 };
        for (from, to, shade) in [(1.85, joint, 1.0), (joint, 3.2, 0.9)] {
            let paint = STONE.glowing(0.12).shaded(shade + 0.04 * (course % 3) as f32);
            wing.add(slab(
                at(from + 0.015, low + 0.015, -0.35),
                at(to - 0.015, high - 0.015, 0.35),
                paint,
            ));
        }
    }
    wing.add(slab(at(1.6, 0.0, -0.32), at(3.17, DOOR_HEIGHT, 0.32), CASING));
    wing.add(slab(at(1.5, 0.0, -0.42), at(1.86, DOOR_HEIGHT, 0.42), IVORY));
    wing.add(slab(at(1.48, -0.5, -0.45), at(3.24, 0.25, 0.45), CASING));
    let mut model = around(2, wing);
    model.add(slab(at(-3.2, DOOR_HEIGHT, -0.42), at(3.2, 3.8, 0.42), IVORY));
    model.add(slab(at(-3.28, 3.8, -0.48), at(3.28, 4.0, 0.48), CASING));
    model.add(slab(at(-1.5, -0.5, -0.3), at(1.5, 0.02, 0.3), CASING));
    model.add(crest(0.75, 1.1).moved(Vec3::y() * 4.1));
    model.add(door_trim(0.0, DULL));
    model
}

/// A strip round the doorway, on both faces.
fn door_trim(swell: f32, paint: Paint) -> Facets {
    let strip = |low: Vec3, high: Vec3| slab(low.add_scalar(-swell), high.add_scalar(swell), paint);
    let mut half = strip(at(1.61, 0.3, -0.44), at(1.75, 3.66, 0.44));
    half.add(strip(at(0.6, 3.52, -0.44), at(1.61, 3.66, 0.44)));
    around(2, half)
}

/// The leaf on the +X side, with its origin at the foot of its middle.
fn door_leaf() -> Facets {
    let mut model = slab(at(-0.75, 0.0, -0.12), at(0.75, DOOR_HEIGHT, 0.12), CASING);
    model.add(slab(at(-0.745, 0.0, -0.16), at(-0.63, DOOR_HEIGHT, 0.16), IVORY));
    for (low, high) in [(0.2, 0.6), (0.75, 2.65), (2.8, 3.2)] {
        model.add(slab(at(-0.5, low, -0.15), at(0.62, high, 0.15), MAGENTA.shaded(0.85)));
    }
    let emblem = bolt(IVORY).stretched(at(1.3, 1.5, 0.5)).moved(at(0.0, 1.7, 0.15));
    model.add(around(2, emblem).moved(Vec3::x() * 0.06));
    model
}

/// Two posts and a beam, 4 m wide.
fn light_gate_frame() -> Facets {
    let post = [
        (0.5, -0.5, STONE),
        (0.42, 0.25, CASING),
        (0.27, 0.4, DULL),
        (0.24, GATE_HEIGHT - 0.3, IVORY),
        (0.34, GATE_HEIGHT - 0.15, DULL),
        (0.34, GATE_HEIGHT + 0.35, CASING),
        (0.0, GATE_HEIGHT + 0.75, IVORY),
    ];
    let mut model = around(2, Facets::lathe(5, &post).moved(Vec3::x() * 1.75));
    model.add(slab(at(-1.75, GATE_HEIGHT, -0.16), at(1.75, GATE_HEIGHT + 0.3, 0.16), CASING));
    model.add(slab(at(-1.6, -0.5, -0.16), at(1.6, 0.03, 0.16), CASING));
    model.add(crest(0.6, 0.5).moved(Vec3::y() * (GATE_HEIGHT + 0.45)));
    model
}

/// They hang from the origin.
fn light_gate_bars() -> Facets {
    let profile = [(0.06, -GATE_HEIGHT, LIT), (0.06, 0.0, LIT)];
    let bar = |place: i32| Facets::lathe(5, &profile).moved(Vec3::x() * 0.38 * place as f32);
    let mut model: Facets = (-3..=3).map(bar).collect();
    for share in [0.25, 0.5, 0.75] {
        let y = -GATE_HEIGHT * share;
        model.add(Facets::beam(at(-1.52, y, 0.0), at(1.52, y, 0.0), 0.05, LIT));
    }
    model.painted(|corner| LIT.glowing(0.6 - 0.4 * corner.y / GATE_HEIGHT))
}

/// For the light material. It hangs from the origin.
fn light_gate_pane() -> Facets {
    let corners = [(-1.55, -GATE_HEIGHT), (1.55, -GATE_HEIGHT), (1.55, 0.0), (-1.55, 0.0)];
    let pane = two_sided(corners.map(|(x, y)| at(x, y, 0.0)), LIT);
    pane.painted(|corner| LIT.glowing(0.12 - 0.25 * corner.y / GATE_HEIGHT))
}

/// It points down.
fn arrow(paint: Paint) -> Facets {
    let profile = [(0.0, -0.45), (0.36, 0.02), (0.13, 0.02), (0.13, 0.42), (0.0, 0.42)];
    without_night(Facets::plain_lathe(5, paint, &profile).mottled(25, 0.12))
}

/// For the light material: the shaft in which the lever can be reached from any height.
fn gravity_column() -> Facets {
    let profile = [(0.8, 0.1), (0.8, 2.0), (0.8, ZONE_HEIGHT)];
    let shaft = Facets::plain_lathe(5, LIT, &profile);
    shaft.painted(|corner| LIT.mixed(ORCHID, 0.4).glowing(if corner.y < 1.0 { 0.0 } else { 0.2 }))
}

/// For the light material.
fn zone_edges(width: f32, opacity: f32) -> Facets {
    let (low, high) = (at(-ZONE_HALF, 0.06, -ZONE_HALF), at(ZONE_HALF, ZONE_HEIGHT, ZONE_HALF));
    dashed_box(low, high, width, ORCHID.glowing(opacity))
}

/// For the light material: darts that point up, on the zone's four sides.
fn gravity_zone_lit() -> Facets {
    let dart = Facets::plain_lathe(4, ORCHID.glowing(0.7), &[(0.0, 0.08), (0.15, 0.0), (0.0, 0.5)]);
    let place = |n: usize| {
        let (across, up) = ((n % 5) as f32, (n / 5) as f32 + 0.5 * (n % 5 % 2) as f32);
        at(2.4 * (across - 2.0), 0.7 + 2.4 * up, ZONE_HALF)
    };
    let mut model = around(4, (0..20).map(|n| dart.clone().moved(place(n))).collect());
    model.add(zone_edges(0.05, 0.7));
    model
}

/// 3.2 m square and 0.4 m thick, with its top at the origin.
fn blinking_tile() -> Facets {
    let mut model = square(&[
        (0.0, -0.4, CASING),
        (1.45, -0.4, CASING),
        (1.6, -0.28, DULL),
        (1.6, -0.05, MAGENTA),
        (1.55, 0.0, IVORY),
        (1.4, 0.0, IVORY),
        (0.0, 0.0, CASING),
    ]);
    model.add(Facets::plain_lathe(5, DULL, &[(1.32, 0.008), (1.24, 0.008)]));
    model.add(bolt_inlay(1.3, IVORY).moved(Vec3::y() * 0.025));
    model
}

fn blinking_tile_flash() -> Facets {
    let hot = WHITE.glowing(1.0);
    square(
        &[(1.5, -0.41), (1.62, -0.29), (1.62, 0.012), (1.25, 0.012)]
            .map(|(half, y)| (half, y, hot)),
    )
}
