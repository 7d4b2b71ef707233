//! The lamplighter, and the animals that notice the player. Each faces +Z.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! { lamplighter, bird, hare, penguin };

const INK: Paint = Paint::hex(0x241a44);
const BEAK: Paint = Paint::hex(0xffa040).glowing(0.3);

fn oval(size: Vec3, centre: Vec3, paint: Paint) -> Facets {
    Facets::ball(2, paint).stretched(size).moved(centre)
}

/// One on each side of the model.
fn pair(part: impl Fn(f32) -> Facets) -> Facets {
    [-1.0, 1.0].into_iter().map(part).collect()
}

/// A flame for a face, under a snuffer for a hat, with a lamp on a pole.
fn lamplighter() -> Facets {
    let (coat, trim) = (Paint::hex(0x4a4cc0).glowing(0.45), CREAM.glowing(0.5));
    let cloak = [(0.0, 0.45, trim), (0.46, 0.55, trim), (0.44, 0.66, trim), (0.2, 1.2, coat)];
    let hat = [
        (0.0, 1.72, coat),
        (0.5, 1.7, coat),
        (0.3, 1.8, trim),
        (0.12, 2.15, coat),
        (0.0, 2.4, coat),
    ];
    let (hand, lamp) = (at(0.55, 1.0, 0.2), at(0.75, 2.0, 0.55));
    without_night(Facets::from_iter([
        Facets::lathe(8, &cloak),
        ring(8, 0.22, 0.08, RED.glowing(0.5)).moved(Vec3::y() * 1.18),
        oval(Vec3::repeat(0.33), at(0.0, 1.48, 0.0), LAMPLIGHT),
        pair(|x| oval(at(0.045, 0.085, 0.03), at(0.12 * x, 1.5, 0.3), INK)),
        pair(|x| oval(at(0.055, 0.035, 0.02), at(0.21 * x, 1.39, 0.245), BLOSSOM.glowing(0.8))),
        Facets::lathe(8, &hat),
        Facets::beam(at(0.2, 1.08, 0.0), hand, 0.13, coat),
        oval(Vec3::repeat(0.09), hand, trim),
        Facets::beam(at(0.5, 0.5, 0.1), at(0.68, 2.3, 0.45), 0.045, BRASS),
        Facets::diamond(5, 0.13, 0.2, LAMPLIGHT).moved(lamp),
    ]))
}

fn bird() -> Facets {
    let (white, blue) = (CREAM.glowing(0.45), Paint::hex(0x7a9cf0).glowing(0.4));
    let wing = |x: f32| {
        let corners =
            [(0.08, 0.25, 0.14), (0.4, 0.38, 0.1), (0.62, 0.3, -0.16), (0.08, 0.25, -0.12)];
        two_sided(corners.map(|(out, y, z)| at(out * x, y, z)), blue)
    };
    let tail =
        [at(0.04, 0.24, -0.2), at(0.13, 0.32, -0.5), at(-0.13, 0.32, -0.5), at(-0.04, 0.24, -0.2)];
    without_night(Facets::from_iter([
        oval(at(0.15, 0.16, 0.27), at(0.0, 0.2, 0.0), white),
        oval(Vec3::repeat(0.12), at(0.0, 0.38, 0.2), white),
        facing_front(Facets::diamond(4, 0.04, 0.1, BEAK)).moved(at(0.0, 0.37, 0.33)),
        pair(|x| Facets::diamond(4, 0.025, 0.025, INK).moved(at(0.075 * x, 0.42, 0.28))),
        pair(wing),
        two_sided(tail, blue),
    ]))
}

fn hare() -> Facets {
    let (fur, ear) = (Paint::hex(0xece4ff).glowing(0.4), BLOSSOM.glowing(0.4));
    without_night(Facets::from_iter([
        oval(at(0.27, 0.3, 0.36), at(0.0, 0.28, 0.0), fur),
        oval(at(0.19, 0.18, 0.21), at(0.0, 0.62, 0.2), fur),
        pair(|x| oval(at(0.06, 0.28, 0.04), at(0.1 * x, 1.0, 0.14), fur)),
        pair(|x| oval(at(0.03, 0.2, 0.03), at(0.1 * x, 1.0, 0.165), ear)),
        pair(|x| Facets::diamond(4, 0.035, 0.045, INK).moved(at(0.09 * x, 0.67, 0.37))),
        pair(|x| oval(at(0.08, 0.06, 0.16), at(0.15 * x, 0.04, 0.26), fur)),
        Facets::diamond(4, 0.03, 0.025, ear).moved(at(0.0, 0.6, 0.41)),
        oval(Vec3::repeat(0.1), at(0.0, 0.25, -0.38), WHITE.glowing(0.4)),
    ]))
}

fn penguin() -> Facets {
    let (back, front) = (Paint::hex(0x35407c).glowing(0.3), WHITE.glowing(0.45));
    without_night(Facets::from_iter([
        oval(at(0.32, 0.5, 0.29), at(0.0, 0.5, 0.0), back),
        oval(at(0.25, 0.38, 0.22), at(0.0, 0.44, 0.11), front),
        oval(Vec3::repeat(0.21), at(0.0, 1.0, 0.03), back),
        pair(|x| Facets::diamond(4, 0.04, 0.05, front).moved(at(0.09 * x, 1.06, 0.2))),
        facing_front(Facets::diamond(4, 0.06, 0.13, BEAK)).moved(at(0.0, 0.97, 0.24)),
        pair(|x| Facets::beam(at(0.28 * x, 0.72, 0.0), at(0.48 * x, 0.32, 0.0), 0.09, back)),
        pair(|x| oval(at(0.1, 0.04, 0.16), at(0.13 * x, 0.02, 0.16), BEAK)),
    ]))
}
