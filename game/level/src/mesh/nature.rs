//! Trees, rocks and the like. Planets scatter them, and the prefabs use the same models.
//!
//! Each stands on the origin, and reaches a little below it so that it does not float on a slope.

use super::{Facets, LAMPLIGHT, Paint, Vec3, between, outward, tilt_to};
use fastrand::Rng;
use std::f32::consts::TAU;

/// Darkens a model toward its foot, as ambient occlusion would.
fn darker_below(model: Facets, low: f32, high: f32) -> Facets {
    model.each(|facet| {
        let height = ((facet.centre().y - low) / (high - low)).clamp(0.0, 1.0);
        facet.paints = facet.paints.map(|paint| paint.shaded(0.8 + 0.28 * height));
    })
}

fn trunk(radius: f32, height: f32, bark: Paint) -> Facets {
    let profile = [(1.7, -0.6), (1.15, 0.3), (0.75, height), (0.0, height)];
    Facets::lathe(5, &profile.map(|(r, y)| (r * radius, y, bark)))
}

/// A conifer about 5 m tall.
pub fn pine(random: &mut Rng, needles: Paint, bark: Paint) -> Facets {
    let tiers = [(1.35, 1.5, 1.9), (1.05, 2.55, 1.7), (0.72, 3.55, 1.75)];
    let tier = |(radius, foot, height): (f32, f32, f32)| {
        let profile = [(0.0, foot + 0.25), (radius, foot), (0.0, foot + height)];
        Facets::plain_lathe(6, needles, &profile).spun(random.f32() * TAU)
    };
    let crown: Facets = tiers.into_iter().map(tier).collect();
    let mut tree = darker_below(crown.roughened(random.i32(..), 0.1), 1.5, 4.5);
    tree.add(trunk(0.17, 2.0, bark));
    tree
}

/// A round-headed tree about 5 m tall, with room to walk under it.
pub fn broadleaf(random: &mut Rng, leaves: Paint, bark: Paint) -> Facets {
    let fork = Vec3::y() * 1.7;
    let mut tree = trunk(0.2, 3.0, bark);
    let mut crown = Facets::ball(2, leaves)
        .roughened(random.i32(..), 0.11)
        .stretched(Vec3::new(1.4, 1.15, 1.4))
        .moved(Vec3::y() * 3.8);
    let angle = random.f32() * TAU;
    for (turn, size) in [(0.0, 0.95), (2.6, 0.75)] {
        let tip = outward(angle + turn, 1.25) + Vec3::y() * between(random, 3.0, 3.4);
        tree.add(Facets::beam(fork, tip, 0.14, bark));
        let bough = Facets::ball(1, leaves).roughened(random.i32(..), 0.12);
        crown.add(bough.scaled(size).moved(tip));
    }
    tree.add(darker_below(crown, 2.5, 4.6).mottled(random.u64(..), 0.035));
    tree
}

/// A boulder about 2 m across, half sunk.
pub fn rock(random: &mut Rng, stone: Paint) -> Facets {
    let size = Vec3::new(1.1, between(random, 0.6, 1.0), between(random, 0.75, 1.0));
    let boulder = Facets::ball(1, stone).roughened(random.i32(..), 0.25);
    darker_below(boulder.stretched(size).moved(Vec3::y() * 0.15), -0.2, 0.8)
        .mottled(random.u64(..), 0.05)
}

/// A cluster of glowing shards about 2 m tall.
pub fn crystal(random: &mut Rng, colour: Paint) -> Facets {
    let foot = colour.shaded(0.7).glowing(0.45).glossy(0.7);
    let tip = colour.mixed(Paint::hex(0xffffff), 0.35).glowing(0.95);
    let shard = Facets::lathe(5, &[(0.17, -0.5, foot), (0.3, 1.5, foot), (0.0, 2.1, foot)])
        .painted(|corner| foot.mixed(tip, corner.y / 2.1));
    let mut cluster = shard.clone();
    for i in 0..4 {
        let angle = (i as f32 + between(random, -0.3, 0.3)) * TAU / 4.0;
        let lean = outward(angle, between(random, 0.4, 0.85)) + Vec3::y();
        let small = shard.clone().scaled(between(random, 0.4, 0.7));
        cluster.add(small.turned(tilt_to(lean)).moved(outward(angle, 0.25)));
    }
    cluster.mottled(random.u64(..), 0.12)
}

/// A lamp on a post, 2.3 m tall.
pub fn lantern(iron: Paint) -> Facets {
    let profile = [
        (0.17, -0.4, iron),
        (0.12, 0.25, iron),
        (0.05, 0.35, iron),
        (0.05, 1.6, iron),
        (0.15, 1.68, iron),
        (0.24, 2.05, LAMPLIGHT),
        (0.34, 2.05, iron),
        (0.0, 2.33, iron),
    ];
    Facets::lathe(4, &profile)
}

/// A thin triangle that is seen from both sides.
fn blade(foot: Vec3, across: Vec3, tip: Vec3, low: Paint, high: Paint) -> Facets {
    let sides =
        [across, -across].map(|side| Facets::polygon(&[foot - side, foot + side, tip], low));
    Facets::from_iter(sides).each(|facet| facet.paints[2] = high)
}

/// A few blades of grass, ankle high.
pub fn tuft(random: &mut Rng, grass: Paint) -> Facets {
    let tip = grass.mixed(Paint::hex(0xfff6b0), 0.3).glowing(0.12);
    let stalk = |i| {
        let angle = (i as f32 + random.f32()) * TAU / 3.0;
        let top = outward(angle, 0.17) + Vec3::y() * between(random, 0.2, 0.38);
        let foot = outward(angle, 0.04) - Vec3::y() * 0.04;
        blade(foot, outward(angle + TAU / 4.0, 0.045), top, grass, tip)
    };
    (0..3).map(stalk).collect()
}

/// A flower on its stalk, which keeps a little light at night.
pub fn flower(random: &mut Rng, petals: Paint, stalk: Paint) -> Facets {
    let top = outward(random.f32() * TAU, 0.07) + Vec3::y() * between(random, 0.22, 0.4);
    let petals = petals.glowing(0.4);
    let profile = [(0.0, -0.09, petals), (0.085, 0.03, petals), (0.0, 0.0, petals)];
    let heart = Paint::hex(0xffd24a).glowing(0.6);
    let mut flower = Facets::lathe(5, &profile)
        .painted(|corner| if corner.y == 0.0 { heart } else { petals })
        .turned(tilt_to(top + Vec3::x() * 0.12))
        .moved(top);
    flower.add(blade(-Vec3::y() * 0.04, Vec3::x() * 0.02, top, stalk, stalk));
    flower
}

/// A speck of light, hanging below eye height.
pub fn firefly(random: &mut Rng) -> Facets {
    let light = Paint::hex(0xfff6a0).glowing(1.0);
    Facets::diamond(3, 0.03, 0.035, light).moved(Vec3::y() * between(random, 0.4, 1.15))
}

/// A flat-bottomed cloud about 6 m long.
pub fn cloud(random: &mut Rng, colour: Paint) -> Facets {
    let puff = |(along, size): (f32, f32)| {
        let at = Vec3::new(along, size * 0.3, between(random, -0.5, 0.5));
        Facets::ball(2, colour.glowing(0.25))
            .roughened(random.i32(..), 0.08)
            .stretched(Vec3::new(1.15, 0.8, 1.0) * size * between(random, 0.85, 1.15))
            .moved(at)
    };
    Facets::from_iter([(-2.1, 0.8), (-0.7, 1.45), (0.9, 1.15), (2.2, 0.7)].map(puff))
        .warped(|p| Vec3::new(p.x, p.y.max(p.y * 0.25), p.z))
}
