//! The rule objects. Each kind has one colour and one shape: a blue gem for a beacon, a green ring
//! for the goal, a gold star for stardust and a red burr for a hazard. None of them is solid, so
//! each hovers or lies flat. With the light material, a paint's glow is its opacity.

use super::prelude::*;

pub const MESHES: Assets<Facets> = assets! {
    beacon_unlit, beacon_lit, goal_closed, goal_open, goal_pane, stardust, hazard, hazard_halo,
    spawn_dais = dais(8, 0.9, SAND),
    beacon_dais = dais(6, 1.25, BEACON),
    beacon_beam = beam(BEACON),
    goal_dais = dais(12, 1.7, GOAL),
    goal_beam = beam(GOAL),
};

const BEACON: Paint = Paint::hex(0x3ca4ff);
const GOAL: Paint = Paint::hex(0x3cf58c);
const STARDUST: Paint = Paint::hex(0xffdc50);
const HAZARD: Paint = Paint::hex(0xff2438);

/// Enough to show over the horizon from a quarter of the way round a planet of 30 m radius.
const BEAM_HEIGHT: f32 = 180.0;
const RING_RADIUS: f32 = 1.75;

/// A flat dais with a glowing inlay, and an arrow that shows which way a player faces on it.
fn dais(sides: usize, radius: f32, inlay: Paint) -> Facets {
    let (inlay, slab) = (inlay.glowing(0.8), IRON.glowing(0.25));
    let profile = [
        (1.15, -0.6, STONE),
        (1.05, 0.02, STONE),
        (1.0, 0.06, CREAM),
        (0.88, 0.06, CREAM.glowing(0.1)),
        (0.76, 0.06, inlay),
        (0.0, 0.06, slab),
    ];
    let mut model = Facets::lathe(sides, &profile.map(|(r, y, paint)| (r * radius, y, paint)));
    for side in [-0.35, 0.35] {
        let mut half = [at(0.0, 0.07, -0.1), at(0.0, 0.07, 0.45), at(side, 0.07, -0.3)];
        half[1..].rotate_left(usize::from(side < 0.0));
        model.add(Facets::polygon(&half, inlay));
    }
    model.mottled(4, 0.04)
}

fn gem(body: Paint, crown: Paint) -> Facets {
    let profile = [(0.0, -0.75, body), (0.42, 0.05, body), (0.3, 0.35, crown), (0.0, 0.7, body)];
    Facets::lathe(6, &profile).mottled(5, 0.16)
}

fn beacon_unlit() -> Facets {
    let dull = BEACON.mixed(IRON, 0.5).glowing(0.3).glossy(0.7);
    gem(dull, dull.mixed(BEACON, 0.4)).scaled(0.8)
}

fn beacon_lit() -> Facets {
    let bright = BEACON.mixed(WHITE, 0.2).glowing(1.0);
    let mut model = gem(bright, bright.mixed(WHITE.glowing(1.0), 0.6));
    model.add(around(6, gem(bright, bright).scaled(0.22).moved(at(0.0, 0.05, 0.85))));
    model
}

/// For the light material: a shaft that widens and fades with height, round a white core.
fn beam(colour: Paint) -> Facets {
    let shaft = |width: f32, paint: Paint, opacity: f32| {
        let heights = [0.0, 2.0, 12.0, 0.6 * BEAM_HEIGHT, BEAM_HEIGHT];
        let model = Facets::lathe(8, &heights.map(|y| (width * (1.0 + y / 45.0), y, paint)));
        let fade = |y: f32| (0.35 + y / 12.0).min(2.5 * (1.0 - y / BEAM_HEIGHT)).min(1.0);
        model.painted(|corner| paint.glowing(opacity * fade(corner.y)))
    };
    let core = colour.mixed(WHITE, 0.65);
    Facets::from_iter([shaft(0.85, colour, 0.22), shaft(0.5, colour, 0.45), shaft(0.16, core, 0.8)])
}

/// Wedges in an upright ring, with this share of each wedge's place filled.
fn wedge_ring(fill: f32, paint: Paint, edge: Paint) -> Facets {
    const WEDGES: usize = 12;
    let section = |angle: f32| {
        let corners = [(0.24, 0.0), (0.0, 0.17), (-0.12, 0.0), (0.0, -0.17)];
        let (sin, cos) = angle.sin_cos();
        corners.map(|(out, y)| at(sin, 0.0, cos) * (RING_RADIUS + out) + Vec3::y() * y).to_vec()
    };
    let half = fill * TAU / WEDGES as f32 / 2.0;
    let tip = |angle: f32| vec![at(angle.sin(), 0.0, angle.cos()) * RING_RADIUS; 4];
    let (from, to) = (-1.2 * half, 1.2 * half);
    let rings =
        [(tip(from), edge), (section(-half), edge), (section(half), paint), (tip(to), edge)];
    facing_front(around(WEDGES, Facets::loft(&rings))).mottled(6, 0.1)
}

/// A broken ring, barred.
fn goal_closed() -> Facets {
    let dull = GOAL.mixed(IRON, 0.6).glowing(0.3);
    let mut model = wedge_ring(0.55, dull, dull.mixed(GOAL, 0.3));
    for side in [-1.0, 1.0] {
        let end = at(side, 1.0, 0.0).normalize() * (RING_RADIUS - 0.35);
        model.add(Facets::beam(-end, end, 0.09, dull));
    }
    model.add(facing_front(Facets::diamond(4, 0.4, 0.15, dull)));
    model
}

fn goal_open() -> Facets {
    let bright = GOAL.glowing(1.0);
    let mut model = wedge_ring(1.0, bright, bright);
    let ray = gem(bright.mixed(WHITE, 0.5), bright).scaled(0.3).turned(tilt_to(Vec3::z()));
    let rays = around(12, ray.moved(Vec3::z() * (RING_RADIUS + 0.55)));
    model.add(Facets(facing_front(rays).0.into_iter().filter(|it| it.centre().y > -1.6).collect()));
    model
}

/// For the light material: the pane in the open ring, seen from both sides.
fn goal_pane() -> Facets {
    let radii = [0.0, 0.45, 0.9, 1.3, RING_RADIUS, 1.3, 0.9, 0.45, 0.0];
    let pane = Facets::lathe(12, &radii.map(|radius| (radius, 0.0, GOAL)));
    let paint = |corner: Vec3| {
        let out = corner.norm() / RING_RADIUS;
        WHITE.mixed(GOAL, 1.6 * out).glowing(0.3 + 2.6 * (out - 0.5).powi(2))
    };
    facing_front(pane.painted(paint)).mottled(7, 0.15)
}

fn stardust() -> Facets {
    let rim = |i: usize| {
        let (sin, cos) = (TAU * i as f32 / 10.0).sin_cos();
        at(sin, cos, 0.0) * if i.is_multiple_of(2) { 0.5 } else { 0.23 }
    };
    let facet = |i: usize| {
        let paint = if i.is_multiple_of(2) { STARDUST.mixed(WHITE, 0.4) } else { STARDUST };
        Facets::polygon(&[at(0.0, 0.0, 0.16), rim(i + 1), rim(i)], paint.glowing(0.9))
    };
    let mut model = around(2, (0..10).map(facet).collect());
    for i in 0..5 {
        let mote = Facets::ball(1, STARDUST.mixed(WHITE, 0.6).glowing(1.0)).scaled(0.035);
        model.add(mote.moved(at(0.0, 0.2 * i as f32 - 0.4, 0.62)).spun(2.4 * i as f32));
    }
    model
}

fn hazard() -> Facets {
    let (ember, hot) = (HAZARD.glowing(1.0), HAZARD.mixed(STARDUST, 0.45).glowing(1.0));
    let core = Facets::ball(1, HAZARD.mixed(IRON, 0.75).shaded(0.6).glowing(0.4));
    let spike = Facets::lathe(4, &[(0.17, 0.35, ember), (0.06, 0.75, ember), (0.0, 0.95, hot)]);
    let spikes = core.0.iter().map(|facet| spike.clone().turned(tilt_to(facet.normal())));
    let mut model: Facets = spikes.collect();
    model.add(core.scaled(0.6));
    model.mottled(8, 0.12)
}

/// For the light material: shells, which add up toward the middle.
fn hazard_halo() -> Facets {
    let shell = |radius| Facets::ball(3, HAZARD.glowing(0.1)).scaled(radius);
    Facets::from_iter([0.75, 0.92, 1.1].map(shell))
}
