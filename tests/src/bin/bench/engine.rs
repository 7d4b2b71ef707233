//! What the kit adds to a tick of the real engine.

use super::Side;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{Scene, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_kit::{
    Angle, Axis, Command, FieldShape, GravityBody, GravityField, RigidbodyWalker,
};
use planetwalk_tests::{
    Sim,
    parts::{self, at, cuboid},
};
use std::time::Duration;

const PROPS: usize = 1000;
/// The distance between two fields.
const SPACING: f32 = 30.0;

pub fn props_awake() -> [Side; 2] {
    [true, false].map(|has_kit| props(has_kit, false))
}

pub fn props_asleep() -> [Side; 2] {
    [true, false].map(|has_kit| props(has_kit, true))
}

/// The engine's own pass over the large level empties the processor's caches, as it would in a game.
pub fn level_growth() -> [Side; 2] {
    [500, 50].map(level)
}

/// The middle of the top of a numbered island, on a grid that is ten wide.
fn island(index: usize) -> Vector3<f32> {
    Vector3::new((index % 10) as f32, 0.0, (index / 10) as f32) * SPACING
}

/// Twenty places on an island.
fn places(island: Vector3<f32>) -> impl Iterator<Item = Vector3<f32>> {
    (0..20)
        .map(move |i| island + Vector3::new((i % 5) as f32 - 2.0, 0.0, (i / 5) as f32 - 1.5) * 4.0)
}

/// A box field at its default range, so that every field reaches every island. It pulls straight
/// down, just as the engine's own gravity does.
fn add_field(graph: &mut Graph, node: Handle<Node>) {
    let shape = FieldShape::Box { size: Vector3::new(24.0, 2.0, 24.0) }.into();
    graph[node].add_script(GravityField { shape, ..Default::default() });
}

/// Fifty islands with twenty crates on each. The baseline has no scripts and no kit at all.
fn props(has_kit: bool, may_sleep: bool) -> Side {
    let mut scene = parts::scene();
    let (graph, mut crates) = (&mut scene.graph, Vec::new());
    for top in (0..PROPS / 20).map(island) {
        let ground = parts::body(
            graph,
            "island",
            at(top.x, -1.0, top.z),
            RigidBodyType::Static,
            cuboid(24.0, 2.0, 24.0),
        );
        for place in places(top) {
            let body = parts::body(
                graph,
                "crate",
                at(place.x, 0.5, place.z),
                RigidBodyType::Dynamic,
                cuboid(1.0, 1.0, 1.0),
            );
            graph[body].as_rigid_body_mut().set_can_sleep(may_sleep);
            if has_kit {
                graph[body].add_script(GravityBody::default());
            }
            crates.push(body);
        }
        if has_kit {
            add_field(graph, ground);
        }
    }
    let mut sim = if has_kit { Sim::new(scene) } else { Sim::with(scene, |_| {}) };
    sim.run(200);
    Box::new(move || {
        // The first ticks bring the scene back into the cache.
        sim.run(3);
        let took = sim.run(20).whole / 20;
        let graph = sim.graph();
        let is_as_meant = |&body: &Handle<Node>| {
            graph[body].as_rigid_body().is_sleeping() == may_sleep
                && (parts::position(graph, body).y - 0.5).abs() < 0.01
        };
        assert!(crates.iter().all(is_as_meant), "every crate must rest on its island");
        took
    })
}

/// Twenty tiles and a field for each island, and a walker that circles on the first.
fn level(islands: usize) -> Side {
    let mut scene: Scene = parts::scene();
    let graph = &mut scene.graph;
    for top in (0..islands).map(island) {
        for place in places(top) {
            parts::body(
                graph,
                "tile",
                at(place.x, -1.0, place.z),
                RigidBodyType::Static,
                cuboid(4.0, 2.0, 4.0),
            );
        }
        let field = parts::pivot(graph, "field", at(top.x, -1.0, top.z));
        add_field(graph, field);
    }
    let walker = parts::person(graph, "walker", at(-3.0, 0.0, 0.0), RigidBodyType::Dynamic);
    graph[walker].add_script(RigidbodyWalker::default());
    let circle =
        Command { forward: Axis::FULL, turn: Angle::from_degrees(1.5), ..Command::default() };
    let mut sim = Sim::new(scene);
    sim.drive(walker, circle, 10);

    Box::new(move || {
        let mut tick = || {
            sim.control(walker).drive(circle);

            sim.run(1).kit
        };
        tick();
        let took = (0..8).map(|_| tick()).sum::<Duration>() / 8;
        assert!(sim.character(walker).is_grounded(), "the walker must stay on its island");
        took
    })
}
