//! What must hold in any world, under any input, in the real engine.

use super::*;
use fyrox::scene::collider::ColliderShape;
use planetwalk_kit::{Angle, GravityBody, GravityField, OneWayPlatform, Spin};
use planetwalk_tests::Sim;

const RADIUS: f32 = 8.0;

/// A small planet crowded with blocks, ledges, platforms, crates and two characters.
fn world(random: &mut fastrand::Rng) -> (Scene, Vec<Handle<Node>>) {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let planet =
        parts::body(graph, "planet", at(0.0, 0.0, 0.0), STATIC, ColliderShape::ball(RADIUS));
    with(graph, planet, GravityField::default());
    let mut vector = |size: f32| Vector3::from_fn(|_, _| (random.f32() * 2.0 - 1.0) * size);
    let mut bodies = Vec::new();
    for index in 0..60 {
        let size = vector(1.2).abs().add_scalar(0.3);
        let height = RADIUS + [0.0, 1.0, 1.5, 1.0, 4.0][index % 5];
        let pose = Isometry3::new(vector(1.0).normalize() * height, vector(2.0));
        let kind = [STATIC, STATIC, KINEMATIC, KINEMATIC, DYNAMIC][index % 5];
        let body = parts::body(graph, "thing", pose, kind, cuboid(size.x, size.y, size.z));
        match index % 5 {
            0 => continue,
            1 => with(graph, body, OneWayPlatform::default()),
            2 => with(
                graph,
                body,
                MovingPlatform { velocity: vector(2.0).into(), ..Default::default() },
            ),
            3 => with(
                graph,
                body,
                Spin { degrees_per_second: vector(60.0).into(), ..Default::default() },
            ),
            _ => with(
                graph,
                body,
                GravityBody { align_to_planet: (index % 2 == 0).into(), ..Default::default() },
            ),
        };
        bodies.push(body);
    }
    let heroes = BOTH.map(|kind| {
        character(
            graph,
            kind,
            Isometry3::new(vector(1.0).normalize() * (RADIUS + 7.0), vector(2.0)),
        )
    });
    (scene, heroes.into_iter().chain(bodies).collect())
}

/// Plays ten seconds and returns where everything was after each tick.
fn play(seed: u64) -> Vec<Vector3<f32>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (scene, bodies) = world(&mut random);
    let (mut sim, mut places, mut commands) =
        (Sim::new(scene), Vec::new(), [Command::default(); 2]);
    for tick in 0..600 {
        for (&hero, command) in bodies.iter().zip(&mut commands) {
            if random.u8(..20) == 0 {
                let (turn, right) = (
                    Angle::from_degrees(random.f32() * 6.0 - 3.0),
                    Axis::new(random.f32() * 2.0 - 1.0),
                );
                *command = Command {
                    turn,
                    right,
                    jump: random.u8(..4) == 0,
                    drop: random.bool(),
                    ..forward()
                };
            }
            sim.control(hero).drive(*command);
        }
        sim.run(1);
        for (index, &body) in bodies.iter().enumerate() {
            let (place, body) =
                (parts::position(sim.graph(), body), sim.graph()[body].as_rigid_body());
            let numbers = [place, body.lin_vel(), body.ang_vel()];
            assert!(
                numbers.iter().flatten().all(|x| x.is_finite()),
                "seed {seed}, tick {tick}, body {index}: {numbers:?}"
            );
            places.push(place);
        }
        for &hero in &bodies[..2] {
            let hero = sim.character(hero);
            let lowest = [0.5, 1.5]
                .map(|up| (hero.feet() + hero.up() * up).norm() - 0.5)
                .into_iter()
                .fold(f32::MAX, f32::min);
            assert!(lowest > RADIUS - 0.05, "seed {seed}, tick {tick}: {lowest} from the centre");
            assert!(
                hero.velocity().norm() < 30.0,
                "seed {seed}, tick {tick}: {:?} on {:?} after {:?}",
                hero.velocity(),
                hero.ground(),
                (hero.events(), hero.hits().collect::<Vec<_>>(), hero.node())
            );
        }
    }
    places
}

#[test]
fn nothing_becomes_non_finite_and_no_character_sinks_or_is_fired_away() {
    for seed in 0..24 {
        play(seed);
    }
}

#[test]
fn the_same_inputs_give_the_same_bits() {
    for seed in 100..104 {
        assert!(play(seed) == play(seed), "seed {seed}");
    }
    assert!(play(100) != play(101));
}
