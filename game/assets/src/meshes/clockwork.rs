//! The parts of an orrery large enough to walk on.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! {
    gear, clock_hand, great_gear, pillar, orrery_arms, orbit_track, armillary, brass_sun,
    terrace = terrace(ENAMEL, MARBLE),
};

/// Brass that keeps its warmth in the shade.
pub const GILT: Paint = Paint::hex(0xe0a038).glossy(0.5).glowing(0.22);
const BRONZE: Paint = Paint::hex(0xb86c34).glossy(0.4).glowing(0.28);
const ENAMEL: Paint = Paint::hex(0x1c6c74).glowing(0.25);
pub const MARBLE: Paint = Paint::hex(0xf4e8d4).glowing(0.14);
/// From the axle to each of the planets that the arms carry, in metres.
const ORBIT: f32 = 12.0;

/// A cog 10 m across, with its top at the origin.
fn gear() -> Facets {
    let profile = [
        (0.0, -1.3, BRONZE),
        (0.9, -1.1, GILT),
        (1.2, -0.5, BRONZE),
        (3.4, -0.5, ENAMEL),
        (3.5, -0.7, BRONZE),
        (4.3, -0.7, GILT),
        (4.3, 0.0, BRONZE),
        (3.5, 0.0, GILT),
        (3.3, 0.0, TRACK_PAINT),
        (0.0, 0.0, ENAMEL),
    ];
    let mut model = Facets::lathe(16, &profile);
    let tooth = Facets::cuboid(at(1.0, 0.7, 0.8), GILT)
        .warped(|p| at(p.x * (0.8 - 0.5 * p.z), p.y - 0.35, p.z + 4.61));
    model.add(around(16, tooth));
    model.add(compass_rose(6, 3.2, GILT, BRONZE));
    without_night(model.mottled(1, 0.03))
}

/// An openwork cog 10 m across, dark enough to stay in the background.
fn great_gear() -> Facets {
    let (rim, face) = (BRONZE.shaded(0.62), BRONZE.shaded(0.8));
    let section = [(3.7, -0.4, rim), (4.4, -0.4, rim), (4.4, 0.0, rim), (3.7, 0.0, face)];
    let mut model = Facets::lathe(24, &[&section[..], &[(3.7, -0.4, ENAMEL)]].concat());
    let tooth = Facets::cuboid(at(0.7, 0.4, 0.6), face)
        .warped(|p| at(p.x * (0.8 - 0.6 * p.z), p.y - 0.2, p.z + 4.66));
    model.add(around(24, tooth));
    model.add(around(6, Facets::beam(at(0.0, -0.2, 0.5), at(0.0, -0.2, 3.8), 0.3, rim)));
    model.add(Facets::prism(6, 0.9, 0.6, ENAMEL).moved(Vec3::y() * -0.5));
    without_night(model.mottled(3, 0.06))
}

/// A bridge 20 m long that tapers to both ends, with the middle of its top at the origin.
fn clock_hand() -> Facets {
    let widths = [(0.0, 1.9), (1.5, 1.9), (2.6, 1.1), (6.4, 1.0), (7.2, 1.8), (10.0, 0.5)];
    let section = |(z, half): (f32, f32)| {
        let outline = [(-half, 0.0), (-0.7 * half, -0.5), (0.7 * half, -0.5), (half, 0.0)];
        (outline.map(|(x, y)| at(x, y, z)).to_vec(), GILT)
    };
    let sections = widths.map(section);
    let mut half = Facets::loft(&sections);
    half.add(Facets::polygon(&sections[5].0, BRONZE));
    let inlay = [(0.0, 2.0), (-0.55, 7.3), (0.0, 9.4), (0.55, 7.3)];
    half.add(Facets::polygon(&inlay.map(|(x, z)| at(x, 0.015, z)), ENAMEL));
    let mut model = around(2, half);
    model.add(compass_rose(8, 1.7, TRACK_PAINT, BRONZE));
    without_night(model)
}

/// A round floor 12 m across, with its top at the origin.
pub fn terrace(inlay: Paint, stone: Paint) -> Facets {
    let profile = [
        (0.0, -5.0, GILT),
        (0.9, -3.8, GILT),
        (1.4, -2.8, BRONZE),
        (3.8, -2.0, inlay),
        (5.2, -1.0, inlay),
        (5.7, -0.9, GILT),
        (5.7, -0.4, stone),
        (6.1, -0.3, BRONZE),
        (6.1, 0.0, GILT),
        (5.7, 0.0, GILT),
        (4.6, 0.0, stone),
        (4.45, 0.0, GILT),
        (3.7, 0.0, inlay),
        (3.55, 0.0, GILT),
        (0.0, 0.0, stone.shaded(0.94)),
    ];
    let mut model = Facets::lathe(16, &profile).mottled(4, 0.035);
    model.add(compass_rose(8, 3.4, inlay.mixed(stone, 0.35), inlay));
    model.add(around(16, compass_rose(4, 0.3, LAMPLIGHT, GILT).moved(Vec3::z() * 4.0)));
    model
}

/// A turned column that reaches 40 m down from the origin.
fn pillar() -> Facets {
    let mut profile = vec![(0.0, -41.5, GILT), (1.5, -40.0, GILT)];
    for top in [-30.0, -20.0, -10.0, 0.0] {
        profile.extend([
            (0.7, top - 9.0, BRONZE),
            (0.6, top - 2.2, ENAMEL),
            (0.95, top - 1.8, GILT),
            (0.7, top - 1.3, BRONZE),
            (1.3, top - 0.5, GILT),
            (1.3, top, GILT),
        ]);
    }
    profile.push((0.0, 0.0, BRONZE));
    without_night(Facets::lathe(8, &profile))
}

/// Three arms on a hub 10 m above the origin, whose tips come down to its XZ plane. The first is
/// toward +Z.
fn orrery_arms() -> Facets {
    let joints = [(0.0, 10.0), (4.5, 11.8), (9.0, 11.4), (ORBIT, 9.0), (ORBIT, 1.0)];
    let joints = joints.map(|(z, y)| at(0.0, y, z));
    let mut arm: Facets =
        joints.windows(2).map(|pair| Facets::beam(pair[0], pair[1], 0.42, GILT)).collect();
    for joint in &joints[1..4] {
        arm.add(Facets::ball(1, BRONZE).scaled(0.6).moved(*joint));
    }
    arm.add(Facets::beam(at(0.0, 6.0, 0.5), joints[2], 0.25, BRONZE));
    let mut model = around(3, arm);
    model.add(ring(24, 9.0, 0.2, GILT).moved(Vec3::y() * 11.4));
    let hub = [
        (0.0, 4.6, BRONZE),
        (1.6, 6.0, GILT),
        (0.8, 7.0, BRONZE),
        (0.8, 9.0, ENAMEL),
        (1.9, 10.0, GILT),
        (0.6, 11.5, GILT),
        (1.2, 13.0, LAMPLIGHT),
        (0.0, 15.5, LAMPLIGHT),
    ];
    model.add(Facets::lathe(8, &hub));
    without_night(model)
}

/// Arrowheads along the way that the arms' planets go, turning about +Y.
fn orbit_track() -> Facets {
    let arrow = [(0.0, -0.1), (0.16, -0.25), (0.0, 0.4)].map(|(r, y)| (r, y, TRACK_PAINT));
    around(40, Facets::lathe(3, &arrow).turned(tilt_to(Vec3::x())).moved(Vec3::z() * ORBIT))
}

/// A graduated band of 10 m radius round Y.
fn armillary() -> Facets {
    let section = [
        (9.9, -0.25, BRONZE),
        (10.1, -0.25, GILT),
        (10.1, 0.25, BRONZE),
        (9.9, 0.25, GILT),
        (9.9, -0.25, BRONZE.shaded(0.85)),
    ];
    let mut model = Facets::lathe(36, &section).mottled(5, 0.08);
    model.add(around(12, Facets::diamond(4, 0.26, 0.5, LAMPLIGHT).moved(Vec3::z() * 9.96)));
    without_night(model)
}

/// A glowing ball of 7 m radius, with a crown of rays round Z that can be walked between.
fn brass_sun() -> Facets {
    let (gold, pale) = (Paint::hex(0xe88424).glowing(0.85), Paint::hex(0xf8d070).glowing(0.9));
    let mut model = Facets::ball(5, gold).scaled(7.0).painted_flat(|p| {
        let swirl = (p.x * 0.6).sin() * (p.y * 0.5 + 1.0).cos() + 0.5 * (p.z * 0.7).sin();
        gold.mixed(pale, 0.55 + 0.4 * swirl)
    });
    for i in 0..12 {
        let (sin, cos) = (TAU * (i as f32 + 0.5) / 12.0).sin_cos();
        let ray = [(0.7, 6.6, GILT), (0.95, 8.4, gold), (0.0, [12.0, 10.5][i % 2], pale)];
        let ray = gradient(Facets::lathe(4, &ray), (6.6, BRONZE), (10.5, pale)).mottled(7, 0.14);
        model.add(ray.turned(tilt_to(at(sin, cos, 0.0))));
    }
    without_night(model.mottled(2, 0.09))
}
