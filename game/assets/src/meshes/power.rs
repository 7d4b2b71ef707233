//! What switches and the things that they power have in common: a magenta bolt, in a pentagon.
//! A lit mesh is a little larger than the dull one that it covers.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! {
    bolt = bolt(DULL), bolt_lit,
    bolt_halo, switch_base, switch_glow,
    switch_base_lit = Facets::plain_lathe(5, LIT, &[(0.9, 0.08), (0.88, 0.1), (0.72, 0.1), (0.7, 0.08)]),
};

pub const MAGENTA: Paint = POWER_PAINT.glowing(0.4);
pub const DULL: Paint = Paint::hex(0xc41c74).glowing(0.3);
/// Less blue, since its glow washes it toward violet.
pub const LIT: Paint = Paint::hex(0xff2884).glowing(1.0);
pub const HOT: Paint = Paint::hex(0xffc8ec).glowing(1.0);
pub const CASING: Paint = Paint::hex(0x342a58).glowing(0.25);
pub const IVORY: Paint = CREAM.glowing(0.15);

/// A lightning bolt, 1 m tall, that faces both ways along Z.
pub fn bolt(paint: Paint) -> Facets {
    let half = [at(0.17, 0.5, 0.0), at(-0.33, -0.1, 0.0), at(-0.06, -0.1, 0.0)];
    let rim = [half, half.map(|corner| -corner)].concat();
    let facet = |i: usize| {
        let (from, to, ridge) = (rim[i], rim[(i + 1) % rim.len()], Vec3::z() * 0.11);
        let paint = paint.shaded(if i.is_multiple_of(3) { 1.0 } else { 0.88 });
        [[ridge, from, to], [-ridge, to, from]].map(|corners| Facets::polygon(&corners, paint))
    };
    (0..rim.len()).flat_map(facet).collect()
}

/// White, with a border that shows against a bright sky.
fn bolt_lit() -> Facets {
    let border = bolt(POWER_PAINT.glowing(0.5)).stretched(at(1.35, 1.3, 1.1));
    Facets::from_iter([border, bolt(WHITE.glowing(1.0)).stretched(at(1.05, 1.05, 2.6))])
}

/// A bolt of this length that lies on level ground, with its top toward +Z.
pub fn bolt_inlay(length: f32, paint: Paint) -> Facets {
    bolt(paint).stretched(at(length, length, 0.25)).turned(tilt_to(-Vec3::z())).spun(PI)
}

/// A pentagon that stands on a side, with a dark face toward each end of Z.
pub fn crest(radius: f32, depth: f32) -> Facets {
    let (half, face) = (depth / 2.0, depth / 2.0 - 0.06);
    facing_front(Facets::lathe(
        5,
        &[
            (0.0, -face, CASING),
            (0.8 * radius, -face, CASING),
            (0.86 * radius, -half, DULL),
            (radius, -half, IVORY),
            (radius, half, IVORY),
            (0.86 * radius, half, IVORY),
            (0.8 * radius, face, DULL),
            (0.0, face, CASING),
        ],
    ))
}

/// For the light material: shells, which add up toward the middle.
fn bolt_halo() -> Facets {
    let shell = |radius| Facets::ball(3, LIT.glowing(0.1)).scaled(radius);
    Facets::from_iter([0.45, 0.58, 0.72].map(shell))
}

/// A flat pentagon of radius 1.
fn switch_base() -> Facets {
    let profile = [
        (1.2, -0.5, STONE),
        (1.08, 0.03, STONE),
        (1.02, 0.08, IVORY),
        (0.88, 0.08, IVORY),
        (0.72, 0.08, DULL),
        (0.0, 0.08, CASING),
    ];
    Facets::lathe(5, &profile).mottled(21, 0.03)
}

/// For the light material: a low wall of light on the base, seen from inside and out.
fn switch_glow() -> Facets {
    let profile = [(0.88, 0.1), (0.92, 0.4), (1.0, 1.1), (0.92, 0.4), (0.88, 0.1)];
    let fade = |y: f32| 0.45 * (1.1 - y).powi(2);
    Facets::plain_lathe(5, LIT, &profile).painted(|corner| LIT.glowing(fade(corner.y)))
}
