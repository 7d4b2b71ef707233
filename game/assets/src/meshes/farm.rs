//! A farm and its enchanted wood. The lily pad and the toadstool have their top at the origin.

use super::prelude::*;

const STRAW: Paint = Paint::hex(0xf6cf62).glowing(0.12);

pub const MESHES: Assets<Facets> = assets! {
    bale, barn, bush, fence, flower_bed, glow_bed, great_tree, lily_pad, sheep, signpost,
    sunflowers, toadstool, wheat,
};

/// Two bales side by side, 2.6 m square and 1.1 m tall.
fn bale() -> Facets {
    let twine = RED.shaded(0.85).glowing(0.1);
    let section = |z: f32, size: f32, paint: Paint| {
        let half = [(0.5, -0.75), (0.65, -0.6), (0.65, 0.42), (0.52, 0.55)];
        let outline = half.into_iter().chain(half.into_iter().rev().map(|(x, y)| (-x, y)));
        (outline.map(|(x, y)| at(x * size, 0.55 + y * size, z)).collect(), paint)
    };
    let cut = STRAW.mixed(WOOD, 0.3);
    let rings = [
        (-1.3, 0.0, cut),
        (-1.3, 0.85, cut),
        (-1.15, 1.0, STRAW),
        (-0.62, 1.0, STRAW),
        (-0.54, 1.0, twine),
        (0.54, 1.0, STRAW.mixed(CREAM, 0.15)),
        (0.62, 1.0, twine),
        (1.15, 1.0, STRAW),
        (1.3, 0.85, STRAW),
        (1.3, 0.0, cut),
    ];
    let bale = Facets::loft(&rings.map(|(z, size, paint)| section(z, size, paint)));
    around(2, bale.moved(Vec3::x() * 0.65)).mottled(3, 0.05)
}

/// 7 m by 8 m, with a flat walk along its ridge, 4.4 m up.
fn barn() -> Facets {
    let (wall, trim) = (RED.glowing(0.1), CREAM.glowing(0.2));
    let gable = [(-3.3, 0.3), (3.3, 0.3), (3.3, 2.9), (1.8, 4.3), (-1.8, 4.3), (-3.3, 2.9)];
    let mut half = Facets::polygon(&gable.map(|(x, y)| at(x, y, 3.9)), wall);
    for board in 0..10 {
        let (z, paint) = (0.78 * board as f32 - 3.9, wall.shaded(1.0 - 0.09 * (board % 2) as f32));
        half.add(slab(at(3.2, 0.3, z), at(3.3, 2.9, z + 0.78), paint));
    }
    for row in 0..4 {
        let edge = |row: i32, z| at(3.75, 2.62, z).lerp(&at(1.85, 4.38, z), row as f32 / 4.0);
        let tiles = [edge(row, 4.2), edge(row, -4.2), edge(row + 1, -4.2), edge(row + 1, 4.2)];
        let paint = TEAL.shaded(0.85 + 0.1 * row as f32).glowing(0.1);
        half.add(Facets::polygon(&tiles, paint));
        half.add(Facets::polygon(&[tiles[3], tiles[2], tiles[1], tiles[0]], BARK));
    }
    half.add(slab(at(-1.3, 0.0, 3.9), at(1.3, 2.5, 3.96), wall.shaded(0.7)));
    for x in [-1.0, 1.0] {
        let frame = [
            ((1.3, 0.0), (1.3, 2.5)),
            ((1.3, 0.3), (-1.3, 2.5)),
            ((0.0, 2.5), (1.4, 2.5)),
            ((3.25, 0.3), (3.25, 2.9)),
            ((3.7, 2.55), (1.85, 4.28)),
        ];
        for (from, to) in frame {
            let [from, to] = [from, to].map(|(out, y)| at(out * x, y, 3.98));
            half.add(Facets::beam(from, to, 0.17, trim));
        }
        half.add(window(at(1.9 * x, 1.7, 3.28)).spun(FRAC_PI_2));
    }
    half.add(window(at(0.0, 3.4, 3.88)));
    let mut model = around(2, half);
    model.add(slab(at(-3.45, -1.5, -4.05), at(3.45, 0.3, 4.05), STONE));
    for plank in 0..12 {
        let (z, paint) = (0.7 * plank as f32 - 4.2, WOOD.mixed(SAND, 0.25 * (plank % 3) as f32));
        model.add(slab(at(-1.9, 4.2, z), at(1.9, 4.4, z + 0.7), paint));
    }
    model
}

/// A 4 m length along X, 1 m tall.
fn fence() -> Facets {
    let paint = CREAM.glowing(0.15);
    let post = Facets::lathe(4, &[(0.11, -0.7, paint), (0.11, 0.92, paint), (0.0, 1.08, paint)]);
    let mut model: Facets =
        (-2..=2).map(|i| post.clone().moved(Vec3::x() * 0.9 * i as f32)).collect();
    for y in [0.3, 0.68] {
        model.add(slab(at(-2.0, y, -0.04), at(2.0, y + 0.14, 0.04), paint.shaded(0.92)));
    }
    model
}

fn bush() -> Facets {
    let leaves = GRASS.mixed(NEEDLES, 0.55).glowing(0.15);
    let mut model = Facets::default();
    for (i, size) in [0.95, 0.7, 0.6].into_iter().enumerate() {
        let centre = outward(2.6 * i as f32, 0.85 * i.min(1) as f32) + Vec3::y() * 0.35 * size;
        let clump = Facets::ball(if i == 0 { 2 } else { 1 }, leaves).roughened(i as i32, 0.12);
        model.add(clump.scaled(size).moved(centre));
        let bloom = Facets::prism(3, 0.12, 0.08, [BLOSSOM, CREAM][i % 2].glowing(0.5));
        let blooms =
            around(3, bloom.moved(Vec3::y() * 0.88 * size).turned(tilt_to(at(0.0, 1.0, 1.1))));
        model.add(blooms.moved(centre));
    }
    model.mottled(1, 0.06)
}

/// Plants over a patch 5 m across.
fn bed(count: usize, mut plant: impl FnMut(usize, &mut Rng) -> Facets) -> Facets {
    let mut random = Rng::with_seed(count as u64);
    let place = |i: usize| {
        let out = 2.5 * (i as f32 / count as f32).sqrt();
        let model = plant(i, &mut random).spun(random.f32() * TAU);
        model.moved(outward(2.4 * i as f32, out) - Vec3::y() * (0.05 + 0.03 * out * out))
    };
    (0..count).map(place).collect()
}

/// A head of flowers or grain on a thin stalk.
fn spire(height: f32, girth: f32, head: Paint, stalk: Paint) -> Facets {
    let tip = head.mixed(CREAM.glowing(0.5), 0.3);
    let profile = [
        (0.025, -0.3, stalk),
        (0.0, 0.6 * height, stalk),
        (girth, 0.68 * height, head),
        (0.0, height, tip),
    ];
    Facets::lathe(3, &profile).warped(|p| p + Vec3::x() * 0.12 * p.y * p.y)
}

fn flower_bed() -> Facets {
    let petals = [BLOSSOM, Paint::hex(0xa884f0), CREAM, Paint::hex(0xffc850)];
    let stalk = GRASS.glowing(0.3);
    bed(40, |i, random| match i % 3 {
        0 => nature::flower(random, petals[i % 4], stalk).scaled(1.4),
        1 => spire(between(random, 0.55, 0.9), 0.07, petals[i % 2].glowing(0.4), stalk),
        _ => nature::tuft(random, GRASS).scaled(1.8),
    })
}

fn glow_bed() -> Facets {
    bed(32, |i, random| match i % 4 {
        0 => nature::firefly(random).scaled(between(random, 1.2, 2.2)),
        1 => nature::flower(random, BLOSSOM, NEEDLES).scaled(1.8).glowing(0.9),
        _ => spire(between(random, 0.5, 1.2), 0.09, AQUA.glowing(0.9), NEEDLES.glowing(0.4)),
    })
}

fn wheat() -> Facets {
    bed(64, |_, random| {
        let straw = STRAW.shaded(between(random, 0.9, 1.05)).glowing(0.35);
        spire(between(random, 0.95, 1.3), 0.08, straw, straw)
    })
}

fn sheep() -> Facets {
    let wool = CREAM.mixed(WHITE, 0.6).glowing(0.2);
    let fleece = Facets::ball(2, wool).roughened(2, 0.12).stretched(at(0.48, 0.44, 0.66));
    let mut model = fleece.mottled(2, 0.04).moved(Vec3::y() * 0.72);
    model.add(Facets::ball(1, IRON).stretched(at(0.19, 0.21, 0.29)).moved(at(0.0, 0.92, 0.72)));
    model.add(Facets::ball(1, wool).scaled(0.17).moved(at(0.0, 1.1, 0.63)));
    model.add(Facets::ball(1, wool).scaled(0.13).moved(at(0.0, 0.85, -0.68)));
    for x in [-1.0, 1.0] {
        model.add(Facets::beam(at(0.14 * x, 1.02, 0.64), at(0.38 * x, 0.93, 0.62), 0.08, IRON));
        model.add(Facets::cuboid(Vec3::repeat(0.06), wool).moved(at(0.12 * x, 0.99, 0.84)));
        for z in [-0.33, 0.33] {
            model.add(Facets::beam(at(0.22 * x, -0.3, z), at(0.22 * x, 0.5, z), 0.11, IRON));
        }
    }
    model
}

/// Points along +Z.
fn signpost() -> Facets {
    let board = SAND.glowing(0.3);
    let mut model = slab(at(-0.07, -0.5, -0.07), at(0.07, 1.9, 0.07), BARK);
    model.add(slab(at(-0.1, 1.4, -0.5), at(0.1, 1.7, 0.4), board));
    let head = facing_front(Facets::plain_lathe(4, RED, &[(0.0, 0.0), (0.42, 0.0), (0.0, 0.45)]));
    model.add(head.stretched(at(0.35, 1.0, 1.0)).moved(at(0.0, 1.55, 0.4)));
    model
}

/// A clump 3 m across, taller than a walker, that looks along +Z.
fn sunflowers() -> Facets {
    let mut random = Rng::with_seed(4);
    let (gold, stalk) =
        (Paint::hex(0xffbe28).glowing(0.35), GRASS.mixed(NEEDLES, 0.5).glowing(0.25));
    let disc = [(0.0, -0.14, stalk), (0.24, 0.0, stalk), (0.0, 0.08, BARK.glowing(0.15))];
    let petal =
        [at(0.0, 0.0, 0.1), at(-0.11, 0.02, 0.33), at(0.0, 0.06, 0.56), at(0.11, 0.02, 0.33)];
    let mut head = around(9, two_sided(petal, gold)).mottled(4, 0.07);
    head.add(Facets::lathe(6, &disc));
    let leaf = two_sided(petal.map(|p| at(1.6 * p.x, 0.4 * p.z, 1.4 * p.z - 0.14)), stalk);
    let flower = |i| {
        let foot = outward(2.4 * i as f32, 0.62 * (i as f32).sqrt());
        let top = foot + at(0.0, between(&mut random, 1.9, 2.7) - 0.35 * foot.z, 0.15);
        let mut flower = Facets::beam(foot - Vec3::y() * 0.6, top, 0.06, stalk);
        let gaze = at(between(&mut random, -0.5, 0.5), 0.3, 1.0);
        flower.add(head.clone().turned(tilt_to(gaze)).moved(top + Vec3::z() * 0.1));
        for share in [0.3, 0.55] {
            flower.add(leaf.clone().spun(random.f32() * TAU).moved(foot.lerp(&top, share)));
        }
        flower
    };
    (0..6).map(flower).collect()
}

/// A leaf 3.6 m across on a tall stem, with a bud at its rim.
fn lily_pad() -> Facets {
    let leaf = Paint::hex(0x58cc70).glowing(0.35);
    let profile = [
        (0.3, -6.0, NEEDLES),
        (0.16, -0.7, NEEDLES.glowing(0.25)),
        (0.6, -0.3, NEEDLES.glowing(0.35)),
        (1.7, -0.14, leaf.shaded(0.75)),
        (1.85, 0.1, BLOSSOM.glowing(0.55)),
        (1.68, 0.0, leaf.mixed(SAND.glowing(0.5), 0.6)),
        (0.25, 0.0, leaf),
        (0.0, 0.0, SAND.glowing(0.5)),
    ];
    let mut model = Facets::lathe(12, &profile).mottled(5, 0.07);
    let (pink, pale) = (BLOSSOM.glowing(0.7), CREAM.glowing(0.9));
    let petal = Facets::lathe(3, &[(0.0, 0.0, pink), (0.14, 0.3, pink), (0.0, 0.62, pale)]);
    let mut bud = around(6, petal.turned(tilt_to(at(0.0, 0.8, 1.0))));
    bud.add(Facets::ball(1, LAMPLIGHT).scaled(0.14).moved(Vec3::y() * 0.2));
    model.add(bud.moved(Vec3::x() * 1.85));
    model
}

/// A cap 4 m across, on a 12 m stalk.
fn toadstool() -> Facets {
    let (cap, stalk) = (Paint::hex(0xd94fc4).glowing(0.5), CREAM.glowing(0.3));
    let profile = [
        (0.6, -12.0, stalk),
        (0.33, -2.2, stalk),
        (0.62, -2.1, stalk),
        (0.32, -1.7, stalk),
        (0.42, -0.6, stalk.mixed(AQUA.glowing(0.8), 0.5)),
        (1.85, -0.75, AQUA.glowing(0.9)),
        (2.1, -0.55, cap.shaded(0.8)),
        (1.8, -0.16, cap),
        (1.0, 0.0, cap.mixed(BLOSSOM.glowing(0.5), 0.4)),
        (0.0, 0.0, cap.mixed(BLOSSOM.glowing(0.5), 0.7)),
    ];
    let mut model = Facets::lathe(10, &profile).mottled(6, 0.07);
    let spot = Facets::prism(6, 0.2, 0.04, CREAM.glowing(0.9));
    let upper = spot.clone().turned(tilt_to(at(0.0, 1.0, 0.2)));
    model.add(around(5, upper.moved(at(0.0, -0.09, 1.33))));
    let lower = spot.scaled(0.7).turned(tilt_to(at(0.0, 0.75, 1.0)));
    model.add(around(10, lower.moved(at(0.0, -0.36, 1.85))));
    model
}

/// 24 m tall. Its boughs part round a deck 9 m across, 9 m up, and leave it open along Z.
fn great_tree() -> Facets {
    let mut random = Rng::with_seed(7);
    let (bark, plank) = (Paint::hex(0xa06c70).glowing(0.36), WOOD.mixed(SAND, 0.3).glowing(0.4));
    let trunk = [(3.8, -1.5), (2.5, 0.8), (1.9, 3.0), (1.8, 5.5), (2.4, 7.4), (3.7, 8.6)];
    let mut model = Facets::plain_lathe(9, bark, &trunk).roughened(3, 0.22);
    let deck = [
        (0.0, 8.5, bark),
        (4.4, 8.5, bark),
        (4.7, 8.85, plank.shaded(0.8)),
        (4.7, 9.0, LAMPLIGHT),
        (4.3, 9.0, plank.shaded(0.8)),
        (3.1, 9.0, plank),
        (2.9, 9.0, plank.shaded(0.8)),
        (0.0, 9.0, plank),
    ];
    model.add(Facets::lathe(12, &deck));
    model.add(door(at(0.0, 0.1, 2.55), TEAL));
    model.add(around(3, window(at(0.0, 4.4, 1.82))));
    let lamp = Facets::plain_lathe(5, LAMPLIGHT, &[(0.0, -0.6), (0.28, -0.3), (0.0, 0.0)]);
    for i in 0..4 {
        let angle = PI / 4.0 + FRAC_PI_2 * i as f32;
        let joints = [(2.2, 6.5, 0.9), (4.5, 9.3, 0.75), (5.2, 12.5, 0.6), (4.6, 17.0, 0.4)];
        let ring = |(out, y, radius): (f32, f32, f32)| {
            let point =
                |k| outward(angle, out) + outward(TAU * k as f32 / 6.0, radius) + Vec3::y() * y;
            ((0..6).map(point).collect(), bark)
        };
        model.add(Facets::loft(&joints.map(ring)));
        for (turn, out, y, size) in
            [(0.0, 5.2, 18.0, 3.9), (0.75, 7.4, 16.4, 2.9), (0.5, 3.6, 21.3, 3.1)]
        {
            let blossom = BLOSSOM.mixed(CREAM, between(&mut random, 0.0, 0.4)).glowing(0.55);
            let centre = outward(angle + turn, out) + Vec3::y() * y;
            let crown = Facets::ball(2, blossom).roughened(random.i32(..), 0.12);
            model.add(crown.stretched(at(1.0, 0.72, 1.0) * size).moved(centre));
            let hook = centre + outward(angle + turn, 1.3);
            let end = at(hook.x, between(&mut random, 12.6, 14.0), hook.z);
            model.add(Facets::beam(end, hook, 0.04, IRON));
            model.add(lamp.clone().moved(end));
        }
    }
    model.mottled(7, 0.06)
}
