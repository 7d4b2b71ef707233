//! Walkways that have their own gravity. Each starts at the origin and sets off along +Z. Its
//! pull is shown by darts that hang over both edges and point at the deck.

use super::prelude::*;
use fyrox::core::algebra::UnitQuaternion;

const KEEL: Paint = Paint::hex(0x482c84).glowing(0.6);

/// A straight piece, and that piece bent up, bent down and rolled, each by a quarter turn.
pub const MESHES: Assets<Facets> = assets! {
    walkway_landing,
    walkway = deck(3, 1),
    walkway_darts = darts(3),
    walkway_rise = deck(4, 2).warped(rise),
    walkway_rise_darts = darts(4).warped(rise),
    walkway_brow = deck(2, 4).warped(brow),
    walkway_brow_darts = darts(2).warped(brow),
    walkway_twist = deck(6, 2).warped(twist),
    walkway_twist_darts = darts(6).warped(twist),
    walkway_landing_darts = around(4, dart().moved(at(3.1, 0.0, 3.1))),
};

fn rise(point: Vec3) -> Vec3 {
    bent(point, 5.0, 8.0)
}

fn brow(point: Vec3) -> Vec3 {
    bent(point, -2.5, 4.0)
}

fn twist(point: Vec3) -> Vec3 {
    UnitQuaternion::from_euler_angles(0.0, 0.0, FRAC_PI_2 * point.z / 12.0) * point
}

/// Wraps `length` metres of Z round a quarter circle whose centre is `radius` above the origin.
fn bent(point: Vec3, radius: f32, length: f32) -> Vec3 {
    let (sin, cos) = (FRAC_PI_2 * point.z / length * radius.signum()).sin_cos();
    at(point.x, radius - (radius - point.y) * cos, (radius - point.y) * sin)
}

/// A deck 4 m wide, of tiles 2 m long that are each cut into `slices` so that they can bend.
fn deck(tiles: usize, slices: usize) -> Facets {
    // Round the section, with the paint of the strip that starts at each point.
    let section = [
        (2.0, 0.0, ORCHID),
        (1.82, 0.0, KEEL),
        (1.6, 0.0, VIOLET),
        (0.55, 0.0, VIOLET.shaded(1.18)),
        (-0.55, 0.0, VIOLET),
        (-1.6, 0.0, KEEL),
        (-1.82, 0.0, ORCHID),
        (-2.0, 0.0, ORCHID.mixed(VIOLET, 0.4)),
        (-2.0, -0.2, KEEL),
        (-1.3, -0.55, KEEL.shaded(1.3)),
        (1.3, -0.55, KEEL),
        (2.0, -0.2, ORCHID.mixed(VIOLET, 0.4)),
    ];
    let point = |i: usize, slice: usize| {
        let (x, y, _) = section[i % section.len()];
        at(x, y, 2.0 * slice as f32 / slices as f32)
    };
    let last = tiles * slices;
    let mut model = Facets::default();
    for (slice, i) in (0..last).flat_map(|slice| (0..section.len()).map(move |i| (slice, i))) {
        let corners = [(i, slice), (i + 1, slice), (i + 1, slice + 1), (i, slice + 1)];
        let is_underside = (8..=10).contains(&i);
        let stripe = if is_underside { 0.7 } else { 0.88 };
        let paint = section[i].2.shaded([1.0, stripe][slice / slices % 2]);
        model.add(Facets::polygon(&corners.map(|(i, slice)| point(i, slice)), paint));
    }
    let end = |slice| [0, 7, 8, 9, 10, 11].map(|i| point(i, slice));
    let mut start = end(0);
    start.reverse();
    model.add(Facets::polygon(&start, ORCHID.mixed(VIOLET, 0.4)));
    model.add(Facets::polygon(&end(last), ORCHID.mixed(VIOLET, 0.4)));
    without_night(model.mottled(1, 0.05))
}

fn dart() -> Facets {
    let head = |(y, size): (f32, f32)| {
        let profile = [(0.0, -1.6), (1.0, 0.3), (0.0, 0.0)];
        Facets::lathe(3, &profile.map(|(r, up)| (r * size, y + up * size, ORCHID)))
    };
    without_night(Facets::from_iter([(0.4, 0.14), (0.8, 0.11), (1.15, 0.08)].map(head)))
}

/// The darts of a deck, and the diamonds down its middle. They are not solid.
fn darts(tiles: usize) -> Facets {
    let diamond = compass_rose(4, 0.36, ORCHID, ORCHID.mixed(VIOLET, 0.4)).moved(Vec3::y() * 0.04);
    let mut tile = around(2, dart().moved(Vec3::x() * 1.92));
    tile.add(without_night(diamond));
    (0..tiles).map(|i| tile.clone().moved(Vec3::z() * (2.0 * i as f32 + 1.0))).collect()
}

/// An eight-sided floor 8 m across, centred on the origin.
fn walkway_landing() -> Facets {
    let profile = [
        (0.0, -2.4, ORCHID),
        (0.7, -1.2, ORCHID),
        (3.3, -0.7, KEEL.shaded(1.3)),
        (4.33, -0.2, KEEL),
        (4.33, 0.0, ORCHID.mixed(VIOLET, 0.4)),
        (4.13, 0.0, ORCHID),
        (3.85, 0.0, KEEL),
        (0.0, 0.0, VIOLET),
    ];
    let mut model = Facets::lathe(8, &profile).mottled(2, 0.05);
    model.add(compass_rose(8, 3.3, VIOLET.mixed(ORCHID, 0.4), VIOLET.shaded(1.2)));
    without_night(model)
}
