//! Leaving the world respawns the player, and a high flight does not.

use super::*;
use planetwalk_kit::{Character, Command, FieldShape, GravityField};

/// The path of the player's feet from each respawn to the next, over ten seconds with no key
/// pressed.
fn attempts(scene: Scene) -> Vec<Vec<Vector3<f32>>> {
    Log::enable_writing_to_stdout(false);
    let mut trial = Trial::of_scene(scene);
    let player = trial.player();
    let tick = |_| {
        trial.tick(Command::default());
        (trial.progress().respawns, Character::of(trial.graph(), player).unwrap().feet())
    };
    let rows: Vec<_> = (0..600).map(tick).collect();
    let attempts = rows.chunk_by(|a, b| a.0 == b.0);
    attempts.map(|rows| rows.iter().map(|row| row.1).collect()).collect()
}

/// A ball of 10 m radius at the origin, whose field reaches `range` metres from it.
fn planet(range: f32) -> Scene {
    let mut scene = Scene::new();
    let field = GravityField {
        shape: FieldShape::Sphere { radius: 10.0 }.into(),
        range: range.into(),
        ..Default::default()
    };
    let base = at("Planet", [0.0; 3]).with_script(field);
    add_body(&mut scene, base, RigidBodyType::Static, ColliderShape::ball(10.0));
    scene
}

fn thrown(mut scene: Scene, velocity: [f32; 3]) -> Scene {
    let (player, _) = scene.graph.find_by_name_from_root("Player").unwrap();
    let body = scene.graph[player].as_rigid_body_mut();
    body.set_lin_vel(velocity.into());
    scene
}

#[test]
fn falling_off_a_flat_level_leads_back_to_the_start() {
    let beside = [5.0, 0.0, 0.0];
    let walker = with_walker(floor(4.0), beside, RigidbodyWalker::default());
    for scene in [walker, with_jumper(floor(4.0), beside)] {
        let attempts = attempts(scene);
        let depth = -attempts[0].last().unwrap().y;
        assert!((15.0..25.0).contains(&depth), "fell {depth} m");
        assert!((attempts[1][1] - Vector3::from(beside)).norm() < 0.1);
    }
}

#[test]
fn drifting_out_of_every_field_leads_back_to_the_start() {
    let scene = with_walker(planet(3.0), [0.0, 11.0, 0.0], RigidbodyWalker::default());
    let attempts = attempts(thrown(scene, [0.0, 12.0, 0.0]));
    assert!(attempts.len() > 1, "never respawned");
    assert!(attempts[0].last().unwrap().y > 25.0);
}

#[test]
fn a_high_flight_under_a_planet_is_no_fall() {
    let scene = with_walker(planet(1000.0), [0.0, -13.0, 0.0], RigidbodyWalker::default());
    let attempts = attempts(thrown(scene, [0.0, -30.0, 0.0]));
    assert_eq!(attempts.len(), 1);
    assert!(attempts[0].iter().any(|feet| feet.y < -50.0));
    assert!((attempts[0].last().unwrap().norm() - 10.0).abs() < 0.1);
}
