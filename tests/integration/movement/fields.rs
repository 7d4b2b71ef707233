//! Fields that change while the game runs.

use super::*;
use fyrox::graph::SceneGraph;
use planetwalk_kit::{CharacterEvent, FieldShape, GravityBody, GravityField};
use planetwalk_tests::Sim;

fn field(graph: &mut Graph, pose: Isometry3<f32>, shape: FieldShape) -> Handle<Node> {
    let node = parts::pivot(graph, "field", pose);
    with(graph, node, GravityField { shape: shape.into(), ..Default::default() })
}

/// A crate sleeps on a floor under a plane field. `change` leaves only a far sphere overhead to
/// pull it.
fn assert_a_sleeper_rises_after(change: impl Fn(&mut Graph, [Handle<Node>; 2])) {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let ground = field(graph, at(0.0, 0.0, 0.0), FieldShape::Plane);
    let sky = field(graph, at(0.0, 200.0, 0.0), FieldShape::default());
    let sleeper = parts::body(graph, "crate", at(0.0, 0.5, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
    with(graph, sleeper, GravityBody { align_to_planet: false.into(), ..Default::default() });
    let mut sim = Sim::new(scene);
    sim.run(240);
    assert!(sim.graph()[sleeper].as_rigid_body().is_sleeping());
    change(sim.graph(), [ground, sky]);
    sim.run(60);
    let height = parts::position(sim.graph(), sleeper).y;
    assert!((5.0..5.7).contains(&height), "{height}");
}

#[test]
fn a_sleeper_notices_a_field_that_is_removed() {
    assert_a_sleeper_rises_after(|graph, [ground, _]| graph.remove_node(ground));
}

#[test]
fn a_sleeper_notices_a_field_whose_node_is_disabled() {
    assert_a_sleeper_rises_after(|graph, [ground, _]| _ = graph[ground].set_enabled(false));
}

#[test]
fn a_sleeper_notices_a_field_that_is_switched_off() {
    assert_a_sleeper_rises_after(|graph, [ground, _]| {
        *graph[ground].try_get_script_mut::<GravityField>().unwrap().enabled = false;
    });
}

#[test]
fn a_sleeper_notices_a_field_whose_script_is_removed() {
    assert_a_sleeper_rises_after(|graph, [ground, _]| graph[ground].remove_script(0));
}

#[test]
fn a_sleeper_notices_a_field_that_is_moved() {
    assert_a_sleeper_rises_after(|graph, [ground, _]| {
        graph[ground].set_position(Vector3::y() * -500.0)
    });
}

#[test]
fn a_sleeper_notices_a_change_of_priority() {
    assert_a_sleeper_rises_after(|graph, [_, sky]| {
        *graph[sky].try_get_script_mut::<GravityField>().unwrap().priority = 1;
    });
}

#[test]
fn the_scenes_gravity_returns_when_the_last_field_is_removed_but_not_when_it_is_off() {
    let mut scene = parts::scene();
    let only = field(&mut scene.graph, at(0.0, 50.0, 0.0), FieldShape::default());
    let mut sim = Sim::new(scene);
    let mut gravity_after = |change: &dyn Fn(&mut Graph)| {
        change(sim.graph());
        sim.run(1);
        planetwalk_kit::gravity_at(sim.graph(), Vector3::zeros())
    };
    assert_near(gravity_after(&|_| {}), [0.0, 9.8, 0.0], 1e-4);
    assert_near(gravity_after(&|graph| _ = graph[only].set_enabled(false)), [0.0; 3], 0.0);
    assert_near(gravity_after(&|graph| graph.remove_node(only)), [0.0, -9.8, 0.0], 1e-4);
}

#[test]
fn a_character_that_paces_on_a_border_keeps_its_field_until_it_is_well_across() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let deep = |z| at(0.0, -60.0, z);
    let [near, far] = [-10.0, 10.0].map(|z| field(graph, deep(z), FieldShape::default()));
    let hero = character(graph, Kind::Walker, at(0.0, 0.0, -0.1));
    let mut sim = Sim::new(scene);
    sim.run(60);
    let back = Command { forward: Axis::new(-1.0), ..Command::default() };
    for command in [forward(), back].repeat(10) {
        sim.drive(hero, command, 5);
        assert_eq!(sim.character(hero).field(), Some(near));
    }
    let mut changes = Vec::new();
    for _ in 0..60 {
        sim.drive(hero, forward(), 1);
        let events = sim.character(hero).events();
        changes.extend(
            events
                .iter()
                .filter(|event| matches!(event, CharacterEvent::FieldChanged { .. }))
                .copied(),
        );
    }
    assert_eq!(changes, [CharacterEvent::FieldChanged { field: Some(far) }]);
}

#[test]
fn a_body_feels_the_scene_again_when_its_script_is_removed() {
    let mut scene = parts::scene();
    field(&mut scene.graph, at(0.0, 500.0, 0.0), FieldShape::default());
    let ball =
        parts::body(&mut scene.graph, "ball", at(0.0, 0.0, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
    with(&mut scene.graph, ball, GravityBody::default());
    let mut sim = Sim::new(scene);
    sim.run(60);
    assert_near(sim.graph()[ball].as_rigid_body().lin_vel(), [0.0, 9.8, 0.0], 0.01);
    sim.graph()[ball].remove_script(0);
    sim.run(60);
    assert_near(sim.graph()[ball].as_rigid_body().lin_vel(), [0.0; 3], 0.35);
}

#[test]
fn a_collider_field_follows_its_bodys_colliders_and_says_when_it_has_none() {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let still = fyrox::scene::rigidbody::RigidBodyType::Static;
    let world = parts::body(graph, "world", at(0.0, 0.0, 0.0), still, cuboid(2.0, 2.0, 2.0));
    with(graph, world, GravityField { shape: FieldShape::Collider.into(), ..Default::default() });
    field(graph, at(0.0, 0.0, 0.0), FieldShape::Collider);
    let mut sim = Sim::new(scene);
    sim.run(2);
    let pull = |sim: &mut Sim| {
        planetwalk_kit::Forecast::of(sim.graph(), 1.0 / 60.0)
            .gravity_at(Vector3::new(4.0, 5.0, 0.0))
    };
    assert!((pull(&mut sim) / 9.8 + Vector3::new(0.6, 0.8, 0.0)).norm() < 1e-3);
    let problems = planetwalk_kit::problems(sim.graph());
    assert!(
        matches!(problems, [it] if it.name == "field" && it.what.contains("has none")),
        "{problems:?}"
    );

    let collider = sim.graph()[world].children()[0];
    sim.graph()[collider].as_collider_mut().set_shape(cuboid(20.0, 2.0, 2.0));
    planetwalk_kit::refresh(sim.graph(), world);
    sim.run(2);
    assert!((pull(&mut sim) / 9.8 + Vector3::y()).norm() < 1e-3);
}
