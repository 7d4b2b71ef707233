//! What must hold when a character meets a ball or a box of any mass, in the real engine.

use super::*;
use fastrand::Rng;
use fyrox::{
    core::algebra::UnitQuaternion,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
        joint::{JointBuilder, JointParams},
    },
};
use planetwalk_kit::{Angle, CharacterEvent, OneWayPlatform};
use planetwalk_tests::Sim;

const CASES: u64 = 120;
const HERO_MASS: f32 = 70.0;
const GRAVITY: f32 = 9.8;

/// A ball or a cube. Either has the same inertia about every axis.
#[derive(Clone, Copy, Debug)]
struct Prop {
    is_ball: bool,
    /// Half its width.
    size: f32,
    mass: f32,
}

impl Prop {
    fn random(random: &mut Rng) -> Self {
        let mass = 0.05 * 40_000f32.powf(random.f32());
        Self { is_ball: random.bool(), size: 0.1 + 0.9 * random.f32(), mass }
    }

    fn add(self, graph: &mut Graph, pose: Isometry3<f32>, velocity: Vector3<f32>) -> Handle<Node> {
        let size = self.size;
        let shape = if self.is_ball {
            ColliderShape::ball(size)
        } else {
            ColliderShape::cuboid(size, size, size)
        };
        let body = parts::weighted_body(graph, "prop", (pose, DYNAMIC), shape, self.mass);
        graph[body].as_rigid_body_mut().set_lin_vel(velocity);
        body
    }

    fn kinetic_energy(self, sim: &mut Sim, node: Handle<Node>) -> f32 {
        let body = sim.graph()[node].as_rigid_body();
        let inertia = self.size * self.size * if self.is_ball { 0.4 } else { 2.0 / 3.0 };
        self.mass * (body.lin_vel().norm_squared() + inertia * body.ang_vel().norm_squared()) / 2.0
    }

    /// With its potential energy above a floor at a height of zero.
    fn energy(self, sim: &mut Sim, node: Handle<Node>) -> f32 {
        let height = parts::position(sim.graph(), node).y - self.size;
        self.kinetic_energy(sim, node) + self.mass * GRAVITY * height
    }
}

fn vector(random: &mut Rng, size: f32) -> Vector3<f32> {
    Vector3::from_fn(|_, _| (random.f32() * 2.0 - 1.0) * size)
}

fn velocity(sim: &mut Sim, node: Handle<Node>) -> Vector3<f32> {
    sim.graph()[node].as_rigid_body().lin_vel()
}

fn hero_energy(sim: &mut Sim, hero: Handle<Node>) -> f32 {
    let hero = sim.character(hero);
    HERO_MASS * (hero.velocity().norm_squared() / 2.0 + GRAVITY * hero.feet().y)
}

/// Runs each seed, and reports all that fail.
fn for_seeds(case: impl Fn(&mut Rng, Kind) -> Result<(), String>) {
    let run = |seed: u64| {
        let kind = BOTH[seed as usize % 2];
        let error = case(&mut Rng::with_seed(seed), kind).err()?;
        Some(format!("seed {seed}, {kind:?}: {error}"))
    };
    let failures: Vec<_> = (0..CASES).filter_map(run).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn a_collision_in_free_fall_keeps_momentum_and_adds_no_energy() {
    for_seeds(|random, _| {
        let (mut scene, prop) = (parts::scene(), Prop::random(random));
        let hero = character(&mut scene.graph, Kind::Walker, at(0.0, -1.0, 0.0));
        let from = vector(random, 1.0).normalize() * 4.0;
        let thrown = (vector(random, 0.25) - from).normalize() * (4.0 + 16.0 * random.f32());
        let body = prop.add(&mut scene.graph, Isometry3::new(from, vector(random, 1.0)), thrown);
        let (mut sim, mut has_met) = (Sim::new(scene), false);
        let momentum = thrown * prop.mass;
        let energy = momentum.dot(&thrown) / 2.0;
        for tick in 1..=90 {
            sim.run(1);
            // In the frame that falls with them.
            let fall = Vector3::y() * (-GRAVITY * tick as f32 / 60.0);
            let (own, other) =
                (sim.character(hero).velocity() - fall, velocity(&mut sim, body) - fall);
            has_met |= (other - thrown).norm() > 0.01;
            let error = (own * HERO_MASS + other * prop.mass - momentum).norm();
            if error > 0.02 * momentum.norm() + 0.01 * HERO_MASS {
                return Err(format!("{prop:?}: momentum is {error} out in tick {tick}"));
            }
            let spinning = prop.kinetic_energy(&mut sim, body)
                - prop.mass * (other + fall).norm_squared() / 2.0;
            let now = spinning
                + (HERO_MASS * own.norm_squared() + prop.mass * other.norm_squared()) / 2.0;
            if now > 1.01 * energy {
                return Err(format!("{prop:?}: {now} J from {energy} J in tick {tick}"));
            }
        }
        has_met.then_some(()).ok_or_else(|| format!("{prop:?} passed through"))
    });
}

#[test]
fn what_is_thrown_at_a_character_or_fallen_on_gains_no_energy_and_goes_through_no_floor() {
    for_seeds(|random, kind| {
        let (mut scene, prop) = (plain(), Prop::random(random));
        let (feet, from, thrown) = if random.bool() {
            let beside = vector(random, prop.size);
            let feet = at(beside.x, 2.0 * prop.size + 8.0 * random.f32(), beside.z);
            (feet, Vector3::y() * prop.size, Vector3::zeros())
        } else {
            let from = Vector3::new(4.0 * random.f32(), 4.0, 0.0);
            (at(0.0, 0.01, 0.0), from, (Vector3::y() * 2.0 - from) * 4.0 * random.f32())
        };
        let hero = character(&mut scene.graph, kind, feet);
        let body = prop.add(&mut scene.graph, from.into(), thrown);
        let mut sim = Sim::new(scene);
        sim.run(1);
        let start = hero_energy(&mut sim, hero) + prop.energy(&mut sim, body);
        for tick in 2..180 {
            sim.run(1);
            let now = hero_energy(&mut sim, hero) + prop.energy(&mut sim, body);
            // Enough to lift both by the 2 cm that contacts are allowed.
            if now > start + (HERO_MASS + prop.mass) * GRAVITY * 0.02 {
                return Err(format!("{prop:?}: {now} J from {start} J in tick {tick}"));
            }
            let heights = [sim.character(hero).feet().y, parts::position(sim.graph(), body).y];
            if heights[0] < 0.0 || heights[1] < -0.2 {
                return Err(format!("{prop:?}: at heights {heights:?} in tick {tick}"));
            }
        }
        Ok(())
    });
}

#[test]
fn walking_into_a_body_or_over_it_fires_neither_away() {
    for_seeds(|random, kind| {
        let (mut scene, mut prop) = (plain(), Prop::random(random));
        prop.size *= random.f32().max(0.5);
        let hero = character(&mut scene.graph, kind, at(0.0, 0.01, 0.0));
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), 3.0 * random.f32());
        let place = at(0.4 * random.f32(), prop.size, 2.0 + prop.size) * turn;
        let body = prop.add(&mut scene.graph, place, Vector3::zeros());
        let push = 0.2 + 0.8 * random.f32();
        let walk = Command { forward: Axis::new(push), ..Command::default() };
        // Its legs give it walking speed and the height of a step, and a ball may be kicked aside.
        let fastest = 5.0 * push + (2.0 * GRAVITY * (2.0 * prop.size).min(0.5)).sqrt();
        let mut sim = Sim::new(scene);
        for tick in 0..240 {
            sim.drive(hero, walk, 1);
            let speeds = [sim.character(hero).velocity().norm(), velocity(&mut sim, body).norm()];
            if speeds[0] > fastest || speeds[1] > 1.5 * fastest {
                return Err(format!("{prop:?}: {speeds:?} m/s at {push} in tick {tick}"));
            }
        }
        let (walked, heading) = (sim.character(hero).feet().norm(), sim.character(hero).forward());
        if prop.size < 0.25 && heading.z < 0.9999 {
            return Err(format!("{prop:?} turned it to {heading:?}"));
        }
        match prop.mass > 20.0 || walked > 0.8 * 4.0 * 5.0 * push {
            true => Ok(()),
            false => Err(format!("{prop:?} held it to {walked} m at {push}")),
        }
    });
}

#[test]
fn a_jump_from_a_body_that_stands_on_the_floor_is_a_whole_one() {
    for_seeds(|random, kind| {
        let (mut scene, prop) = (plain(), Prop { is_ball: false, ..Prop::random(random) });
        let hero = character(&mut scene.graph, kind, at(0.0, 2.0 * prop.size + 0.01, 0.0));
        let body = prop.add(&mut scene.graph, at(0.0, prop.size, 0.0), Vector3::zeros());
        let mut sim = Sim::new(scene);
        sim.run(30);
        sim.drive(hero, jump(), 38);
        let height = sim.character(hero).feet().y - 2.0 * prop.size;
        sim.run(90);
        let moved = (parts::position(sim.graph(), body) - Vector3::y() * prop.size).norm();
        match (height - 2.0).abs() < 0.05 && moved < 0.02 && sim.character(hero).is_grounded() {
            true => Ok(()),
            false => Err(format!("{prop:?}: {height} m high, and it moved {moved} m")),
        }
    });
}

#[test]
fn a_jump_from_a_falling_slab_shares_the_momentum() {
    let mut scene = parts::scene();
    let hero = character(&mut scene.graph, Kind::Walker, at(0.0, 0.005, 0.0));
    let place = (at(0.0, -0.25, 0.0), DYNAMIC);
    let slab = parts::weighted_body(&mut scene.graph, "slab", place, cuboid(4.0, 0.5, 4.0), 70.0);
    let mut sim = Sim::new(scene);
    sim.run(29);
    sim.drive(hero, jump(), 1);
    assert_near(sim.character(hero).velocity(), [0.0, -4.9 + 3.1, 0.0], 0.1);
    assert_near(velocity(&mut sim, slab), [0.0, -4.9 - 3.1, 0.0], 0.1);
}

#[test]
fn a_landing_is_as_hard_as_the_body_makes_it() {
    let landing = |has_floor: bool| {
        let mut scene = if has_floor { plain() } else { parts::scene() };
        let hero = character(&mut scene.graph, Kind::Walker, at(0.0, 3.0, 0.0));
        Prop { is_ball: false, size: 0.5, mass: 1.0 }.add(
            &mut scene.graph,
            at(0.0, 0.5, 0.0),
            Vector3::zeros(),
        );
        let mut sim = Sim::new(scene);
        sim.control(hero).launch(Vector3::y() * -10.0);
        let landed = |event: &CharacterEvent| match event {
            CharacterEvent::Landed { speed, .. } => Some(*speed),
            _ => None,
        };
        (0..30).find_map(|_| {
            sim.run(1);
            sim.character(hero).events().iter().find_map(landed)
        })
    };
    let [hard, soft] = [true, false].map(|has_floor| landing(has_floor).unwrap());
    assert!((hard - 11.8).abs() < 0.3 && soft < 0.5, "{hard}, {soft}");
}

#[test]
fn a_light_plank_that_a_joint_holds_bears_a_character_and_a_hinged_one_drops_it() {
    let fall = |params: JointParams| {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        let hero = character(graph, Kind::Walker, at(0.0, 0.01, 1.0));
        let post = parts::body(graph, "post", at(0.0, -3.0, -9.0), STATIC, cuboid(1.0, 1.0, 1.0));
        let place = (at(0.0, -0.1, 0.0), DYNAMIC);
        let plank = parts::weighted_body(graph, "plank", place, cuboid(1.0, 0.2, 4.0), 2.0);
        let joint = JointBuilder::new(BaseBuilder::new()).with_params(params);
        joint.with_body1(post.transmute()).with_body2(plank.transmute()).build(graph);
        let mut sim = Sim::new(scene);
        sim.run(60);
        -sim.character(hero).feet().y
    };
    let held = fall(JointParams::FixedJoint(Default::default()));
    let hinged = fall(JointParams::RevoluteJoint(Default::default()));
    assert!(held.abs() < 0.03 && (3.0..5.0).contains(&hinged), "{held}, {hinged}");
}

#[test]
fn a_crate_dropped_on_a_rider_does_not_push_it_into_a_moving_one_way_platform() {
    for kind in BOTH {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        let deck = parts::body(graph, "deck", at(0.0, -0.1, 0.0), KINEMATIC, cuboid(8.0, 0.2, 8.0));
        with(graph, deck, travelling(0.2, 0.5, 0.0));
        with(graph, deck, OneWayPlatform::default());
        let hero = character(graph, kind, at(0.0, 0.01, 0.0));
        Prop { is_ball: false, size: 0.5, mass: 20.0 }.add(
            graph,
            at(0.2, 6.5, 0.0),
            Vector3::zeros(),
        );
        let (mut sim, mut was_hit) = (Sim::new(scene), false);
        for _ in 0..180 {
            sim.run(1);
            let [feet, deck] = [hero, deck].map(|node| parts::position(sim.graph(), node).y);
            assert!(feet - deck > 0.1, "{kind:?} is {} above the deck's centre", feet - deck);
            was_hit |= sim.character(hero).hits().any(|hit| hit.normal.y < -0.9);
        }
        assert!(was_hit, "{kind:?}");
    }
}

#[test]
fn a_character_between_two_heavy_balls_can_jump_out() {
    for kind in BOTH {
        let mut scene = plain();
        let hero = character(&mut scene.graph, kind, at(0.0, 3.0, 0.0));
        for side in [-1.0, 1.0] {
            let ball = Prop { is_ball: true, size: 2.0, mass: 2000.0 };
            let body = ball.add(&mut scene.graph, at(2.3 * side, 2.0, 0.0), Vector3::zeros());
            scene.graph[body].as_rigid_body_mut().lock_rotations(true);
        }
        let mut sim = Sim::new(scene);
        sim.run(90);
        let low = sim.character(hero).feet().y;
        sim.drive(hero, Command { turn: Angle::from_degrees(1.0), ..jump() }, 38);
        let rise = sim.character(hero).feet().y - low;
        assert!(low > 2.0 && rise > 1.7, "{kind:?}: {rise} from {low}");
    }
}
