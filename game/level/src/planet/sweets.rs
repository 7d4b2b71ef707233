//! What replaces trees, rocks and grass on a planet of sweets.

use super::params::Palette;
use crate::mesh::{Facets, Paint, Vec3, between, math::is_in_stripe, tilt_to};
use fastrand::Rng;
use planetwalk_motion::math::PortableMath;

const SUGAR: Paint = Paint::hex(0xfff8f0).glowing(0.3);
const LEMON: Paint = Paint::hex(0xffe27a);

fn flavour(random: &mut Rng, palette: Palette) -> Paint {
    let flavours = [palette.blossom, palette.sea, palette.highland, LEMON];
    flavours[random.u8(..4) as usize].glowing(0.35).glossy(0.6)
}

/// A swirled disc on a stick, about 4 m tall.
pub(super) fn lollipop(random: &mut Rng, palette: Palette) -> Facets {
    let (candy, height) = (flavour(random, palette), between(random, 2.9, 3.5));
    let profile = [(0.0, -0.25), (0.55, -0.24), (1.0, -0.1), (1.0, 0.1), (0.55, 0.24), (0.0, 0.25)];
    let stripes = |centre| if is_in_stripe(centre, 12) { candy } else { SUGAR };
    let disc = Facets::plain_lathe(12, candy, &profile).painted_flat(stripes);
    let swirled = disc.warped(|p| {
        let (sin, cos) = (0.9 * p.xz().norm()).portable_sin_cos();
        Vec3::new(p.x * cos + p.z * sin, p.y, p.z * cos - p.x * sin)
    });
    let mut model = swirled.turned(tilt_to(Vec3::z())).moved(Vec3::y() * height);
    model.add(Facets::lathe(5, &[(0.1, -0.5, SUGAR), (0.09, height, SUGAR)]));
    model
}

/// A dome about 1.5 m across.
pub(super) fn gumdrop(random: &mut Rng, palette: Palette) -> Facets {
    let candy = flavour(random, palette);
    let profile = [(0.8, -0.4), (0.78, 0.15), (0.62, 0.75), (0.35, 1.02), (0.0, 1.08)];
    let ring = |(r, y): (f32, f32)| (r, y, candy.mixed(SUGAR, 0.3 * y));
    Facets::lathe(7, &profile.map(ring)).mottled(random.u64(..), 0.05)
}

/// A little rod that lies on the ground.
pub(super) fn sprinkle(random: &mut Rng, palette: Palette) -> Facets {
    let candy = if random.u8(..5) == 0 { SUGAR } else { flavour(random, palette) };
    let rod = Facets::prism(3, 0.07, 0.4, candy.glowing(0.5));
    rod.turned(tilt_to(Vec3::z())).moved(Vec3::new(0.0, 0.04, -0.2))
}
