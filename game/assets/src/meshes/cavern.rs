//! A hollow world of twelve five-sided panels, and what grows inside it.
//!
//! Each panel has the world's centre at its origin and lies toward -Y, with a corner toward +Z.
//! Their edges are all alike, so any fits beside any other.

use super::prelude::*;
use fastnoise_lite::FastNoiseLite;
use std::ops::Range;

pub const MESHES: Assets<Facets> = assets! {
    cavern_floor, cavern_moss, cavern_chips, cavern_window, cavern_lava, cavern_heart, cavern_halo,
    glowcap, monolith,
    geode = geode(&mut Rng::with_seed(1), AQUA),
};

const RADIUS: f32 = 40.0;
/// Rows of facets from a panel's middle to its edge.
const ROWS: usize = 10;
/// The tangent of the angle from a dodecahedron's face to its corner.
const CORNER: f32 = 0.763_932;

const BASALT: Paint = Paint::hex(0x363878).glowing(0.5);
const MOSS: Paint = Paint::hex(0x187c78).glowing(0.45);
const MINT: Paint = Paint::hex(0x78f0c0);
const AMETHYST: Paint = Paint::hex(0x9888ff);

/// The ground in one of the five wedges, `row` rows out and `step` facets along that row.
fn ground(wedge: usize, row: usize, step: usize) -> Vec3 {
    let corner = |i: usize| outward(TAU * (i % 5) as f32 / 5.0, CORNER);
    let flat =
        (corner(wedge) * (row - step) as f32 + corner(wedge + 1) * step as f32) / ROWS as f32;
    let out = row as f32 / ROWS as f32;
    // The rows are round as far as the seventh, for windows and lakes, and then become five-sided.
    let round = flat.try_normalize(1e-6).unwrap_or_default() * out * 0.64;
    let flat = round.lerp(&flat, ((out - 0.7) / 0.3).max(0.0));
    let noise = FastNoiseLite::with_seed(3);
    let rough = |scale: f32, shift: f32| noise.get_noise_2d(flat.x * scale + shift, flat.z * scale);
    let freedom = (4.0 * (1.0 - out)).min(1.0);
    let jitter = at(rough(2000.0, 0.0), 0.0, rough(2000.0, 500.0)) * 0.016 * freedom;
    let hills = (0.7 + 0.9 * rough(330.0, 90.0)) * (out * 4.0 - 1.4).clamp(0.0, 1.0) * freedom;
    (flat + jitter - Vec3::y()).normalize() * (RADIUS - hills)
}

/// The ground from this row outward, painted by how far out it is, from 0 to 1.
fn rows_from(first: usize, paint: impl Fn(f32) -> Paint) -> Facets {
    let patches = FastNoiseLite::with_seed(8);
    let mut model = Facets::default();
    for (wedge, row) in (0..5).flat_map(|wedge| (first..ROWS).map(move |row| (wedge, row))) {
        let mut add = |corners: [(usize, usize); 3]| {
            let corners = corners.map(|(row, step)| ground(wedge, row, step));
            let patch = patches.get_noise_2d(corners[1].x * 9.0, corners[1].z * 9.0);
            model.add(Facets::polygon(&corners, paint(row as f32 / ROWS as f32 + 0.17 * patch)));
        };
        for step in 0..=row {
            add([(row, step), (row + 1, step), (row + 1, step + 1)]);
            if step < row {
                add([(row, step), (row + 1, step + 1), (row, step + 1)]);
            }
        }
    }
    model.mottled(first as u64, 0.07).each(|facet| facet.up = -facet.centre().normalize())
}

/// Stands a model on the ground.
fn planted_on_shell(model: Facets, place: Vec3) -> Facets {
    model.planted(place, -place.normalize())
}

/// Shards about 8 m tall.
fn geode(random: &mut Rng, colour: Paint) -> Facets {
    let mut shard = |height: f32, lean: Vec3| {
        let girth = height * between(random, 0.1, 0.13);
        let profile = [(0.7 * girth, -1.5), (girth, 0.78 * height), (0.0, height)];
        let foot = colour.mixed(BASALT, 0.6).glowing(0.5);
        let tip = colour.mixed(CREAM, 0.35).glowing(1.0);
        gradient(Facets::plain_lathe(6, foot, &profile), (0.0, foot), (height, tip))
            .turned(tilt_to(lean + Vec3::y()))
            .moved(lean * 1.2)
    };
    let mut model = shard(8.0, Vec3::x() * 0.08);
    for (i, height) in [5.2, 3.0, 4.2, 2.4].into_iter().enumerate() {
        model.add(shard(height, outward(1.6 * i as f32, 2.2 / height)));
    }
    model.mottled(4, 0.13)
}

/// A blue toadstool whose cap, 3 m up, can be stood on.
fn glowcap() -> Facets {
    let (cap, stalk) = (Paint::hex(0x3884e8).glowing(0.6), Paint::hex(0xb8e8e8).glowing(0.45));
    let profile = [
        (0.5, -0.8, stalk),
        (0.26, 0.7, stalk.mixed(MOSS, 0.4)),
        (0.2, 2.5, stalk),
        (1.55, 2.3, MINT.glowing(0.9)),
        (1.7, 2.42, AQUA.glowing(1.0)),
        (1.3, 2.82, cap.shaded(0.8)),
        (0.6, 2.98, cap),
        (0.0, 3.0, cap.mixed(AQUA.glowing(0.8), 0.5)),
    ];
    let mut model = Facets::lathe(8, &profile).mottled(2, 0.1);
    let spot = Facets::lathe(4, &[(0.2, -0.05, CREAM), (0.0, 0.1, CREAM.glowing(1.0))]);
    model.add(around(8, spot.moved(at(0.0, 2.88, 1.0))));
    model
}

/// A mossy glade, level in the middle.
fn cavern_floor() -> Facets {
    let glade = MOSS.mixed(MINT.glowing(0.5), 0.35);
    let mut model = rows_from(0, |out| glade.mixed(MOSS, out * 2.2).mixed(BASALT, out * 3.5 - 2.3));
    let mut random = Rng::with_seed(2);
    for wedge in 0..5 {
        let colour = [AQUA, AMETHYST, MINT][wedge % 3];
        let shards = geode(&mut random, colour).scaled(between(&mut random, 0.4, 0.9));
        model.add(planted_on_shell(shards.spun(wedge as f32), ground(wedge, 8, 0)));
    }
    model
}

/// Small things, none of them solid, scattered in threes between two rows.
fn scattered(
    rows: Range<usize>,
    clumps: usize,
    thing: impl Fn(usize, &mut Rng) -> Facets,
) -> Facets {
    let mut random = Rng::with_seed(7);
    let clump = |i: usize| {
        // Outer rows are longer, and need more.
        let (wedge, row) = (i % 5, random.usize(rows.clone()).max(random.usize(rows.clone())));
        let step = random.usize(..row);
        let place = ground(wedge, row, step).lerp(&ground(wedge, row + 1, step), random.f32());
        let one = |size: f32| {
            thing(i, &mut random).scaled(size).moved(outward(9.0 * size + i as f32, 1.2 - size))
        };
        planted_on_shell(Facets::from_iter([1.0, 0.75, 0.5].map(one)), place)
    };
    (0..clumps).map(clump).collect()
}

/// Glowing plants for the floor.
fn cavern_moss() -> Facets {
    let (stalk, cap) = (MINT.glowing(0.5), AQUA.glowing(0.95));
    let button = [(0.05, -0.1, stalk), (0.0, 0.4, stalk), (0.22, 0.33, stalk), (0.0, 0.52, cap)];
    scattered(1..8, 96, |i, random| match i % 4 {
        0 => Facets::lathe(4, &button),
        _ => nature::tuft(random, MINT.mixed(MOSS, 0.4).glowing(0.7)).scaled(2.4),
    })
}

/// Chips of crystal for the bare rock round the edge of any panel.
fn cavern_chips() -> Facets {
    scattered(7..ROWS, 56, |i, random| {
        let tip = [AQUA, AMETHYST, MINT][i % 3].glowing(1.0);
        let chip = Facets::lathe(3, &[(0.2, -0.15, tip), (0.0, 0.55, tip)]);
        let lean = outward(random.f32() * TAU, 0.4) + Vec3::y();
        gradient(chip, (-0.3, BASALT), (0.4, tip)).turned(tilt_to(lean))
    })
}

/// The points of a row, all the way round.
fn row(row: usize) -> Vec<Vec3> {
    (0..5 * row).map(|i| ground(i / row, row, i % row)).collect()
}

/// A hole 29 m across, ringed with crystals, that shows the sky.
fn cavern_window() -> Facets {
    const RIM: usize = 6;
    let frost = AMETHYST.glowing(0.6);
    let mut model = rows_from(RIM, |out| frost.mixed(BASALT, out * 4.0 - 2.0));
    let wall = |scale: f32| row(RIM).iter().map(|p| p * scale).collect::<Vec<_>>();
    let rings = [(wall(1.0), frost), (wall(1.02), AQUA.glowing(1.0)), (wall(1.08), frost)];
    model.add(without_night(Facets::loft(&rings).mottled(2, 0.15)));
    let mut random = Rng::with_seed(5);
    for (i, place) in row(RIM).into_iter().step_by(5).enumerate() {
        let shards = geode(&mut random, [AQUA, AMETHYST][i % 2]).spun(i as f32);
        let inward = -at(place.x, 0.0, place.z).normalize();
        let size = between(&mut random, 0.45, 0.85);
        model.add(shards.scaled(size).planted(place * 1.03, inward + Vec3::y() * 0.7));
    }
    model
}

/// A level lake of lava, 34 m across, 36 m from the centre.
fn cavern_lava() -> Facets {
    let (red, gold) = (Paint::hex(0xc82440).glowing(1.0), Paint::hex(0xf07830).glowing(1.0));
    let shore = red.mixed(BASALT, 0.45);
    let mut model = rows_from(6, |out| shore.mixed(BASALT.shaded(0.8), out * 4.0 - 2.5));
    let lake = rows_from(0, |out| gold.mixed(red, out * 1.3));
    model.add(lake.warped(|p| at(p.x * 0.84, -36.0, p.z * 0.84)));
    model
}

/// A ball of crystal, of 5 m radius, whose poles on Y are clear.
fn cavern_heart() -> Facets {
    let (gold, white) = (Paint::hex(0xe8b868).glowing(0.8), Paint::hex(0xfff8e0).glowing(1.0));
    let mut random = Rng::with_seed(6);
    let cut = |facet: &mut Facet| {
        facet.paints = [0.0, 0.4, 0.4].map(|share| gold.mixed(white, share + 0.6 * random.f32()))
    };
    let mut model = Facets::ball(3, gold).scaled(5.0).each(cut);
    for i in 0..6 {
        let way = (outward(TAU * i as f32 / 6.0, 1.0) + Vec3::y() * [0.3, -0.3][i % 2]).normalize();
        let shards = geode(&mut random, [gold, AQUA][i % 2]).scaled(0.55);
        model.add(shards.planted(way * 4.8, way));
    }
    without_night(model)
}

/// For the light material: shells round the heart, turned inward so that they do not hide it.
fn cavern_halo() -> Facets {
    let shell = |radius, glow| Facets::ball(3, Paint::hex(0xffc880).glowing(glow)).scaled(radius);
    Facets::from_iter([shell(5.7, 0.22), shell(6.8, 0.08)]).each(|facet| facet.corners.reverse())
}

/// A square tower of basalt, 8 m wide and 24 m tall, with its top at the origin.
fn monolith() -> Facets {
    let corner = 4.0 * 2f32.sqrt();
    let mut profile = vec![(corner, -24.0, BASALT)];
    for (course, top) in [-18.0, -13.5, -9.0, -4.5, 0.0].into_iter().enumerate() {
        let stone = BASALT.mixed(Paint::hex(0x98b8d8).glowing(0.45), 0.35 + 0.12 * course as f32);
        profile.extend([
            (corner - 0.1, top - 1.3, stone),
            (corner - 0.5, top - 1.1, stone.shaded(0.7)),
            (corner - 0.5, top - 0.8, AQUA.glowing(1.0)),
            (corner, top - 0.6, stone.shaded(0.7)),
            (corner, top, stone.shaded(1.15)),
        ]);
    }
    profile.push((0.0, 0.0, MOSS));
    without_night(Facets::lathe(4, &profile).mottled(6, 0.08))
}
