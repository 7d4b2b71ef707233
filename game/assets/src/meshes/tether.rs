//! The tether's anchor, and the tool in the player's hand.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! { tether_anchor, tether_tool };

const CYAN: Paint = Paint::hex(0x20e4ff).glowing(0.9);
const CORE: Paint = Paint::hex(0xe8ffff).glowing(1.0);
const CASING: Paint = IRON.glowing(0.3);

/// Three crossed rings round a bright core, 1.5 m across.
fn tether_anchor() -> Facets {
    let hoop = ring(12, 0.68, 0.07, CYAN);
    let mut model = Facets::ball(1, CORE).scaled(0.24);
    for axis in [Vec3::x(), Vec3::y(), Vec3::z()] {
        model.add(hoop.clone().turned(tilt_to(axis)));
        for side in [-0.68, 0.68] {
            model.add(Facets::diamond(4, 0.14, 0.14, CASING).moved(axis * side));
        }
    }
    model
}

/// A gauntlet along +Z with a reel on it. The rope leaves from its origin.
fn tether_tool() -> Facets {
    let (brass, sleeve) = (BRASS.glowing(0.3), CREAM.glowing(0.3));
    let profile = [
        (0.036, -0.3, sleeve),
        (0.032, -0.16, sleeve),
        (0.038, -0.155, brass),
        (0.038, -0.14, brass),
        (0.033, -0.135, CASING),
        (0.026, -0.05, CASING),
        (0.03, -0.045, brass),
        (0.016, -0.01, brass),
        (0.01, -0.01, CASING),
        (0.0, 0.004, CORE),
    ];
    let mut model = Facets::lathe(7, &profile).mottled(61, 0.06);
    for height in [-0.115, -0.095, -0.075] {
        model.add(ring(7, 0.031, 0.004, CYAN).moved(Vec3::y() * height));
    }
    facing_front(model)
}
