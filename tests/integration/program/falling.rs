//! Leaving the world restarts the level, and nothing else does.

use super::project::{Project, add_body, at, floor, with_jumper, with_walker};
use executor::DataFolder;
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, collider::ColliderShape, rigidbody::RigidBodyType},
};
use planetwalk_kit::{Character, FieldShape, GravityField, RigidbodyWalker};
use std::sync::mpsc::{self, Sender};

/// Runs the game flat out, and reports the scene and the player's feet on each tick.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Recorder {
    ticks_left: u32,
    #[visit(skip)]
    rows: Sender<(Handle<Scene>, Vector3<f32>)>,
}

impl Plugin for Recorder {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        for (handle, scene) in context.scenes.pair_iter().filter(|(_, s)| *s.enabled) {
            for player in Character::all(&scene.graph) {
                self.rows.send((handle, player.feet())).unwrap();
            }
        }
        self.ticks_left -= 1;
        // The executor takes up a new scene only once it has no lag.
        let hurry = self.ticks_left > 0 && context.scenes.iter().all(|scene| *scene.enabled);
        *context.lag = if hurry { 3.0 * context.dt } else { 0.0 };
        if self.ticks_left == 0 {
            context.loop_controller.exit();
        }
        Ok(())
    }
}

/// The path of the player's feet in each attempt, over ten seconds with no key pressed.
fn attempts(scene: Scene) -> Vec<Vec<Vector3<f32>>> {
    Log::enable_writing_to_stdout(false);
    let project = Project::new();
    let level = project.add_level("level", scene);
    let mut executor = Executor::new(None);
    executor::set_up(&mut executor, &DataFolder::at(project.path("data")), &level).unwrap();
    let (rows, recorded) = mpsc::channel();
    let ticks_left = 600;
    executor.add_plugin(Recorder { ticks_left, rows });
    executor.run();
    let rows: Vec<_> = recorded.try_iter().collect();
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
fn falling_off_a_flat_level_restarts_it() {
    let beside = [5.0, 0.0, 0.0];
    let walker = with_walker(floor(4.0), beside, RigidbodyWalker::default());
    for scene in [walker, with_jumper(floor(4.0), beside)] {
        let attempts = attempts(scene);
        let depth = -attempts[0].last().unwrap().y;
        assert!((15.0..25.0).contains(&depth), "fell {depth} m");
        assert!((attempts[1][1] - Vector3::from(beside)).norm() < 0.1);
        assert_eq!(attempts[1], attempts[0], "a restart begins afresh");
    }
}

#[test]
fn drifting_out_of_every_field_restarts_the_level() {
    let scene = with_walker(planet(3.0), [0.0, 11.0, 0.0], RigidbodyWalker::default());
    let attempts = attempts(thrown(scene, [0.0, 12.0, 0.0]));
    assert!(attempts.len() > 1, "never restarted");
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
