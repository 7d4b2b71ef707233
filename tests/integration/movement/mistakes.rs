//! A script that is set up wrongly says so once, and the game goes on.

use super::*;
use fyrox::{core::log::Log, graph::SceneGraph, scene::collider::ColliderShape};
use planetwalk_kit::{
    FieldShape, GravityBody, GravityField, Handling, LaunchPad, OneWayPlatform, Orbit,
    PathPlatform, Spin,
};
use planetwalk_tests::Sim;

/// A handle that has outlived its node.
fn dead(graph: &mut Graph) -> Handle<Node> {
    let node = parts::pivot(graph, "gone", at(0.0, 0.0, 0.0));
    graph.remove_node(node);
    node
}

fn block(graph: &mut Graph, kind: RigidBodyType, script: impl ScriptTrait) -> Handle<Node> {
    let block = parts::body(graph, "", at(20.0, 3.0, 0.0), kind, cuboid(1.0, 1.0, 1.0));
    with(graph, block, script)
}

fn empty(graph: &mut Graph, script: impl ScriptTrait) -> Handle<Node> {
    let node = parts::pivot(graph, "", at(20.0, 3.0, 0.0));
    with(graph, node, script)
}

fn person(graph: &mut Graph, script: impl ScriptTrait) -> Handle<Node> {
    let node = parts::person(graph, "", at(20.0, 3.0, 0.0), DYNAMIC);
    with(graph, node, script)
}

fn without_child(graph: &mut Graph, node: Handle<Node>, child: usize) -> Handle<Node> {
    graph.remove_node(graph[node].children()[child]);
    node
}

/// `build` returns the node at fault, and the log must name it in one message that has `words`.
#[track_caller]
fn assert_one_message(words: &str, build: impl FnOnce(&mut Graph) -> Handle<Node>) {
    let (sender, log) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    let mut scene = plain();
    let culprit = build(&mut scene.graph);
    // The log is shared with the tests that run alongside.
    let name = format!("culprit of line {}", std::panic::Location::caller().line());
    scene.graph[culprit].set_name(&name);
    let mut sim = Sim::new(scene);
    sim.run(120);
    let messages = log.try_iter().map(|message| message.content);
    let messages: Vec<_> = messages.filter(|text| text.contains(&format!("\"{name}\""))).collect();
    assert!(
        matches!(&messages[..], [one] if one.contains(words) && one.contains("Fix: ")),
        "{messages:?}"
    );
    assert_eq!(planetwalk_kit::problems(sim.graph()).len(), 1);
    assert!(parts::position(sim.graph(), culprit).iter().all(|x| x.is_finite()));
}

#[test]
fn a_missing_body_collider_or_camera() {
    assert_one_message("not on a rigid body", |graph| empty(graph, RigidbodyWalker::default()));
    assert_one_message("not on a rigid body", |graph| empty(graph, CharacterJumper::default()));
    assert_one_message("dynamic rigid body", |graph| empty(graph, GravityBody::default()));
    assert_one_message("dynamic rigid body", |graph| block(graph, STATIC, GravityBody::default()));
    assert_one_message("no rigid body", |graph| empty(graph, MovingPlatform::default()));
    assert_one_message("neither a rigid body", |graph| empty(graph, OneWayPlatform::default()));
    assert_one_message("not kinematic", |graph| block(graph, STATIC, Spin::default()));
    assert_one_message("no collider", |graph| {
        let node = block(graph, KINEMATIC, MovingPlatform::default());
        without_child(graph, node, 0)
    });
    assert_one_message("no collider", |graph| {
        let node = block(graph, STATIC, OneWayPlatform::default());
        without_child(graph, node, 0)
    });
    assert_one_message("no usable capsule", |graph| {
        let node = person(graph, CharacterJumper::default());
        without_child(graph, node, 0)
    });
    assert_one_message("no camera", |graph| {
        let node = person(graph, RigidbodyWalker::default());
        without_child(graph, node, 1)
    });
    assert_one_message("both", |graph| {
        let node = person(graph, RigidbodyWalker::default());
        with(graph, node, CharacterJumper::default())
    });
}

#[test]
fn a_dead_reference() {
    assert_one_message("camera refers to", |graph| {
        let camera = dead(graph).into();
        person(graph, RigidbodyWalker { camera, ..Default::default() })
    });
    assert_one_message("GravityBody.planet", |graph| {
        let planet = dead(graph).into();
        block(graph, DYNAMIC, GravityBody { planet, ..Default::default() })
    });
    assert_one_message("Orbit.around", |graph| {
        let around = dead(graph).into();
        block(graph, KINEMATIC, Orbit { around, ..Default::default() })
    });
    assert_one_message("PathPlatform.waypoints", |graph| {
        let waypoints = vec![dead(graph)].into();
        block(graph, KINEMATIC, PathPlatform { waypoints, ..Default::default() })
    });
    assert_one_message("LaunchPad.target", |graph| {
        let target = dead(graph).into();
        empty(graph, LaunchPad { target, ..Default::default() })
    });
    assert_one_message("nowhere to go", |graph| block(graph, KINEMATIC, PathPlatform::default()));
}

#[test]
fn an_orbit_that_circles_itself() {
    let circle = |graph: &mut Graph, node: Handle<Node>, centre| {
        *graph[node].try_get_script_mut::<Orbit>().unwrap().around = centre
    };
    assert_one_message("moves itself", |graph| {
        let node = block(graph, KINEMATIC, Orbit::default());
        circle(graph, node, node);
        node
    });
    assert_one_message("moves itself", |graph| {
        let [first, second] = [(); 2].map(|()| empty(graph, Orbit::default()));
        circle(graph, first, second);
        circle(graph, second, first);
        second
    });
    assert_one_message("moves itself", |graph| {
        let (parent, child) = (empty(graph, Orbit::default()), empty(graph, Spin::default()));
        graph.link_nodes(child, parent);
        circle(graph, parent, child);
        parent
    });
}

#[test]
fn a_number_that_is_out_of_range_or_not_finite() {
    assert_one_message("RigidbodyWalker.speed is NaN, so 5", |graph| {
        person(graph, RigidbodyWalker { speed: f32::NAN.into(), ..Default::default() })
    });
    assert_one_message("CharacterJumper.handling.max_slope is 120, so 85", |graph| {
        let handling = Handling { max_slope: 120.0.into(), ..Default::default() };
        person(graph, CharacterJumper { handling, ..Default::default() })
    });
    assert_one_message("MovingPlatform.velocity holds inf", |graph| {
        block(graph, KINEMATIC, travelling(1.0, f32::INFINITY, 0.0))
    });
    assert_one_message("MovingPlatform.distance is 0", |graph| {
        block(graph, KINEMATIC, MovingPlatform { distance: 0.0.into(), ..Default::default() })
    });
    assert_one_message("GravityField.shape.minor is -1", |graph| {
        let shape = FieldShape::Torus { major: 5.0, minor: -1.0 }.into();
        empty(graph, GravityField { shape, ..Default::default() })
    });
    assert_one_message("no shape", |graph| {
        let body =
            parts::body(graph, "", at(9.0, 0.0, 0.0), STATIC, ColliderShape::trimesh(Vec::new()));
        graph[body].children()[0]
    });
}
