//! The kit's scripts, on the real executor.

mod characters;
mod comfort;
mod crowds;
mod fields;
mod forecast;
mod half_turns;
mod kit_calls;
mod mistakes;
mod momentum;
mod movers;
mod random_worlds;
mod runner;
mod saved_state;
mod scenarios;
mod shapes;
mod switches;
mod tick_rate;
mod view;

use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        pool::Handle,
    },
    scene::{Scene, graph::Graph, node::Node, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use planetwalk_kit::{Axis, CharacterJumper, Command, MovingPlatform, RigidbodyWalker, Steering};
use planetwalk_tests::parts::{self, at, cuboid};

const STATIC: RigidBodyType = RigidBodyType::Static;
const KINEMATIC: RigidBodyType = RigidBodyType::KinematicPositionBased;
const DYNAMIC: RigidBodyType = RigidBodyType::Dynamic;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Walker,
    Jumper,
}

const BOTH: [Kind; 2] = [Kind::Walker, Kind::Jumper];

/// A character of either kind that looks with the mouse and jumps 2 m.
fn character(graph: &mut Graph, kind: Kind, pose: Isometry3<f32>) -> Handle<Node> {
    // The scripts set the body's type themselves.
    let body = parts::person(graph, "hero", pose, DYNAMIC);
    match kind {
        Kind::Walker => with(graph, body, RigidbodyWalker::default()),
        Kind::Jumper => {
            let (steering, jump_speed) = (Steering::MouseLook.into(), 6.261.into());
            with(graph, body, CharacterJumper { steering, jump_speed, ..Default::default() })
        }
    }
}

fn with(graph: &mut Graph, node: Handle<Node>, script: impl ScriptTrait) -> Handle<Node> {
    graph[node].add_script(script);
    node
}

/// A scene with a wide floor at a height of zero.
fn plain() -> Scene {
    let mut scene = parts::scene();
    parts::body(&mut scene.graph, "floor", at(0.0, -0.5, 0.0), STATIC, cuboid(200.0, 1.0, 200.0));
    scene
}

/// Goes on for ever.
fn travelling(x: f32, y: f32, z: f32) -> MovingPlatform {
    MovingPlatform {
        velocity: Vector3::new(x, y, z).into(),
        ping_pong: false.into(),
        ..Default::default()
    }
}

fn forward() -> Command {
    Command { forward: Axis::FULL, ..Command::default() }
}

fn jump() -> Command {
    Command { jump: true, ..Command::default() }
}

#[track_caller]
fn assert_near(found: Vector3<f32>, expected: [f32; 3], tolerance: f32) {
    let error = (found - Vector3::from(expected)).norm();
    assert!(error <= tolerance, "{found:?} is {error} from {expected:?}");
}
