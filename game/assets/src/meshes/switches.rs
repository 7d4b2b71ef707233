//! The parts of the button, the lever, the plate and the timer. Each stands on a `switch_base`, and
//! a part that turns has its origin on its axle.

use super::{power::*, prelude::*};

pub const MESHES: Assets<Facets> = assets! {
    button_cap, plate_top, lever_stand, lever_arm, timer_stand, timer_hand, timer_segment,
    lever_knob_lit = knob(LIT.mixed(HOT, 0.3)).scaled(1.1),
    bolt_inlay = bolt_inlay(1.0, IVORY),
    bolt_inlay_lit = bolt_inlay(1.1, HOT).moved(Vec3::y() * 0.01),
};

const AXLE_HEIGHT: f32 = 0.5;
const DIAL_HEIGHT: f32 = 2.0;
const SEGMENTS: f32 = 12.0;

fn button_cap() -> Facets {
    let cap = MAGENTA.glossy(0.6);
    let profile =
        [(0.56, 0.0, cap), (0.56, 0.22, cap.shaded(0.8)), (0.46, 0.34, cap), (0.0, 0.34, cap)];
    let mut model = Facets::lathe(10, &profile).mottled(22, 0.04);
    model.add(bolt_inlay(0.75, IVORY).moved(Vec3::y() * 0.34));
    model
}

/// It fills a base that is scaled by 1.5.
fn plate_top() -> Facets {
    let profile = [
        (1.04, 0.0, IVORY),
        (1.04, 0.17, IVORY.shaded(0.8)),
        (0.98, 0.21, IVORY),
        (0.86, 0.21, IVORY),
        (0.0, 0.21, MAGENTA),
    ];
    Facets::lathe(5, &profile).mottled(23, 0.04)
}

/// A half-round housing with a slot, in which the arm swings about Z.
fn lever_stand() -> Facets {
    let profile = [
        (0.0, -0.24, DULL),
        (0.14, -0.24, BRASS),
        (0.3, -0.2, DULL),
        (0.38, -0.2, IVORY),
        (0.38, -0.07, IVORY),
        (0.33, -0.07, CASING),
        (0.33, 0.07, CASING),
        (0.38, 0.07, CASING),
        (0.38, 0.2, IVORY),
        (0.3, 0.2, IVORY),
        (0.14, 0.24, DULL),
        (0.0, 0.24, BRASS),
    ];
    let mut model = facing_front(Facets::lathe(10, &profile)).moved(Vec3::y() * AXLE_HEIGHT);
    model.add(slab(at(-0.42, 0.0, -0.18), at(0.42, 0.45, 0.18), CASING));
    model.add(slab(at(-0.46, 0.0, -0.26), at(0.46, 0.18, 0.26), IVORY));
    model
}

fn knob(paint: Paint) -> Facets {
    Facets::ball(2, paint).scaled(0.2).mottled(24, 0.08)
}

/// Its knob is 1.1 m from the axle.
fn lever_arm() -> Facets {
    let mut model = Facets::plain_lathe(5, BRASS, &[(0.065, 0.0), (0.045, 0.85), (0.09, 0.92)]);
    model.add(knob(MAGENTA.glossy(0.6)).moved(Vec3::y() * 1.1));
    model
}

/// A post, and a dial that is read from either side.
fn timer_stand() -> Facets {
    let post = [
        (0.36, 0.0, CASING),
        (0.3, 0.22, IVORY),
        (0.13, 0.36, DULL),
        (0.1, 1.25, CASING),
        (0.2, 1.4, BRASS),
    ];
    let mut model = Facets::lathe(5, &post);
    model.add(crest(0.82, 0.3).moved(Vec3::y() * DIAL_HEIGHT));
    for place in 0..SEGMENTS as usize {
        let mark = segment(0.1, DULL.shaded(0.75)).turned(roll(TAU * place as f32 / SEGMENTS));
        model.add(mark.moved(Vec3::y() * DIAL_HEIGHT));
    }
    model
}

/// The part of the dial from twelve o'clock to one, as seen from +Z.
fn segment(half_depth: f32, paint: Paint) -> Facets {
    let ring = |z: f32| {
        let corner = |(share, radius): (f32, f32)| {
            let (sin, cos) = (TAU * share / SEGMENTS).sin_cos();
            at(radius * sin, radius * cos, z)
        };
        [(0.08, 0.2), (0.92, 0.2), (0.92, 0.51), (0.08, 0.51)].map(corner).to_vec()
    };
    let (mut back, front) = (ring(-half_depth), ring(half_depth));
    let mut model = Facets::loft(&[(back.clone(), paint), (front.clone(), paint)]);
    model.add(Facets::polygon(&front, paint));
    back.reverse();
    model.add(Facets::polygon(&back, paint));
    model
}

fn timer_segment() -> Facets {
    segment(0.12, LIT.mixed(HOT, 0.45))
}

fn timer_hand() -> Facets {
    let needle =
        Facets::plain_lathe(4, IVORY.glowing(0.7), &[(0.0, -0.14), (0.08, 0.0), (0.0, 0.52)]);
    let mut model = around(2, needle.stretched(at(1.0, 1.0, 0.4)).moved(Vec3::z() * 0.15));
    model.add(facing_front(Facets::prism(5, 0.08, 0.38, BRASS)).moved(Vec3::z() * -0.19));
    model
}
