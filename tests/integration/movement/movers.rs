//! Movers with families, and solids that change while the game runs.

use super::*;
use fyrox::graph::SceneGraph;
use planetwalk_kit::{OneWayPlatform, Orbit, PathPlatform, Spin, true_pose};
use planetwalk_tests::Sim;

fn spinning(x: f32, y: f32, z: f32) -> Spin {
    Spin { degrees_per_second: Vector3::new(x, y, z).into(), ..Default::default() }
}

#[test]
fn a_mover_takes_along_platforms_that_are_parented_to_it() {
    for (kind, is_hub_a_body) in BOTH.into_iter().flat_map(|kind| [(kind, true), (kind, false)]) {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        let hub = match is_hub_a_body {
            true => parts::body(graph, "hub", at(0.0, 0.0, 0.0), KINEMATIC, cuboid(1.0, 1.0, 1.0)),
            false => parts::pivot(graph, "hub", at(0.0, 0.0, 0.0)),
        };
        with(graph, hub, spinning(0.0, 45.0, 0.0));
        let arm = parts::pivot(graph, "arm", at(5.0, 0.0, 0.0));
        let lift =
            parts::body(graph, "lift", at(3.0, -0.25, 0.0), KINEMATIC, cuboid(3.0, 0.5, 3.0));
        with(graph, lift, travelling(0.0, 1.0, 0.0));
        let shelf = parts::body(graph, "shelf", at(0.0, 0.0, 4.0), STATIC, cuboid(3.0, 0.5, 3.0));
        [(arm, hub), (lift, arm), (shelf, lift)]
            .into_iter()
            .for_each(|(child, parent)| graph.link_nodes(child, parent));
        let hero = character(graph, kind, at(8.0, 0.0, 0.0));
        let cargo = parts::body(graph, "crate", at(8.0, 0.5, 4.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
        let mut sim = Sim::new(scene);
        for (seconds, [x, z]) in
            [(2.0, [0.0, -1.0]), (4.0, [-1.0, 0.0]), (6.0, [0.0, 1.0]), (8.0, [1.0, 0.0])]
        {
            sim.run(120);
            let on_shelf = [8.0 * x - 4.0 * z, seconds + 0.5, 8.0 * z + 4.0 * x];
            assert_near(
                true_pose(sim.graph(), lift).unwrap().translation.vector,
                [8.0 * x, seconds - 0.25, 8.0 * z],
                1e-3,
            );
            assert_near(sim.character(hero).feet(), [8.0 * x, seconds + 0.01, 8.0 * z], 0.15);
            assert_near(parts::position(sim.graph(), cargo), on_shelf, 0.25);
        }
        assert_eq!(planetwalk_kit::problems(sim.graph()), []);
    }
}

#[test]
fn a_crate_with_no_friction_rides_through_reversals() {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let raft = parts::body(graph, "raft", at(0.0, -0.25, 0.0), KINEMATIC, cuboid(3.0, 0.5, 3.0));
    with(
        graph,
        raft,
        MovingPlatform { velocity: Vector3::new(4.0, 0.0, 0.0).into(), ..Default::default() },
    );
    let cargo = parts::body(graph, "crate", at(0.0, 0.5, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
    for body in [raft, cargo] {
        let collider = graph[body].children()[0];
        graph[collider].as_collider_mut().set_friction(0.0);
    }
    let mut sim = Sim::new(scene);
    for _ in 0..600 {
        sim.run(1);
        let offset = parts::position(sim.graph(), cargo) - parts::position(sim.graph(), raft);
        assert_near(offset, [0.0, 0.75, 0.0], 0.1);
    }
    assert_eq!(sim.graph()[cargo].parent(), sim.graph().get_root());
}

#[test]
fn waypoints_may_be_children_of_their_platform() {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let lift = parts::body(graph, "lift", at(1.0, 0.0, 0.0), KINEMATIC, cuboid(3.0, 0.5, 3.0));
    let top = parts::pivot(graph, "top", at(0.0, 4.0, 0.0));
    graph.link_nodes(top, lift);
    with(graph, lift, PathPlatform { waypoints: vec![top].into(), ..Default::default() });
    let mut sim = Sim::new(scene);
    sim.run(180);
    assert_near(parts::position(sim.graph(), lift), [1.0, 2.0, 0.0], 1e-3);
}

#[test]
fn a_platform_whose_fields_are_changed_goes_on_from_where_it_is() {
    let mut scene = parts::scene();
    let raft =
        parts::body(&mut scene.graph, "raft", at(0.0, 0.0, 0.0), KINEMATIC, cuboid(3.0, 0.5, 3.0));
    let mut sim = Sim::new(scene);
    sim.run(60);
    with(sim.graph(), raft, travelling(2.0, 0.0, 0.0));
    sim.run(60);
    *sim.graph()[raft].try_get_script_mut().unwrap() = travelling(0.0, 1.0, 0.0);
    sim.run(60);
    assert_near(parts::position(sim.graph(), raft), [2.0, 1.0, 0.0], 0.04);
    sim.graph()[raft].remove_script(0);
    sim.run(60);
    assert_near(parts::position(sim.graph(), raft), [2.0, 1.0, 0.0], 0.06);
}

#[test]
fn a_character_rides_a_body_that_other_code_moves() {
    for kind in BOTH {
        let mut scene = parts::scene();
        let raft = parts::body(
            &mut scene.graph,
            "raft",
            at(0.0, -0.5, 0.0),
            KINEMATIC,
            cuboid(4.0, 1.0, 4.0),
        );
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(5);
        for tick in 1..=120 {
            let to = Vector3::new(0.05 * tick as f32, -0.5 + 0.02 * tick as f32, 0.0);
            sim.graph()[raft].as_rigid_body_mut().set_next_kinematic_translation(to);
            sim.run(1);
        }
        assert_near(sim.character(hero).feet(), [6.0, 2.41, 0.0], 0.01);
    }
}

#[test]
fn solids_count_from_the_tick_that_they_are_added_moved_disabled_or_removed() {
    for kind in BOTH {
        let mut scene = plain();
        // Enough other nodes that the rolling check cannot be what notices.
        (0..3000).for_each(|_| _ = parts::pivot(&mut scene.graph, "far", at(0.0, 0.0, 0.0)));
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(5);
        let walls = [1.5, 5.0, 8.0, -50.0].map(|z| {
            parts::body(sim.graph(), "wall", at(0.0, 2.0, z), STATIC, cuboid(6.0, 4.0, 1.0))
        });
        let mut stops_at = |z: f32, change: &dyn Fn(&mut Graph)| {
            change(sim.graph());
            sim.drive(hero, forward(), 60);
            assert_near(sim.character(hero).feet(), [0.0, 0.01, z - 1.01], 0.005);
        };
        stops_at(1.5, &|_| {});
        stops_at(5.0, &|graph| graph.remove_node(walls[0]));
        stops_at(8.0, &|graph| _ = graph[walls[1]].set_enabled(false));
        stops_at(11.0, &|graph| {
            graph[walls[2]].set_position(Vector3::new(20.0, 2.0, 0.0));
            graph[walls[3]].set_position(Vector3::new(0.0, 2.0, 11.0));
            planetwalk_kit::refresh(graph, walls[3]);
        });
    }
}

#[test]
fn hundreds_of_one_way_platforms_each_judge_their_own_crates() {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let mut crates = Vec::new();
    for tower in 0..60 {
        let x = 5.0 * tower as f32;
        for storey in 1..=5 {
            let ledge = parts::body(
                graph,
                "ledge",
                at(x, storey as f32, 0.0),
                STATIC,
                cuboid(4.0, 0.1, 4.0),
            );
            with(graph, ledge, OneWayPlatform::default());
        }
        // Thrown from below so that its underside clears this storey and no other.
        let storey = (1 + tower % 5) as f32;
        let thrown = parts::body(graph, "crate", at(x, 0.0, 0.0), DYNAMIC, cuboid(1.4, 1.4, 1.4));
        graph[thrown]
            .as_rigid_body_mut()
            .set_lin_vel(Vector3::y() * (19.6 * (storey + 1.2)).sqrt());
        crates.push((thrown, [x, storey + 0.75, 0.0]));
    }
    let mut sim = Sim::new(scene);
    sim.run(200);
    for (thrown, rests_at) in crates {
        assert_near(parts::position(sim.graph(), thrown), rests_at, 0.05);
    }
}

#[test]
fn a_platform_that_is_taken_out_of_the_graph_holds_nothing_until_it_is_put_back() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let raft = parts::body(graph, "raft", at(0.0, 0.5, 0.0), KINEMATIC, cuboid(9.0, 1.0, 9.0));
    with(graph, raft, travelling(1.0, 0.0, 0.0));
    let hero = character(graph, Kind::Jumper, at(0.0, 1.0, 0.0));
    let mut sim = Sim::new(scene);
    sim.run(60);

    let taken = sim.graph().take_reserve_sub_graph(raft);
    sim.run(60);
    assert!(sim.character(hero).feet().y < 0.02, "{}", sim.character(hero).feet());

    sim.graph().put_sub_graph_back(taken);
    planetwalk_kit::refresh(sim.graph(), raft);
    sim.run(60);
    assert_near(parts::position(sim.graph(), raft), [2.0, 0.5, 0.0], 0.04);
}

/// Sixty orbits, each 1 m from its parent, round the node that is this many generations up.
fn nested_orbits(generations: usize) -> (Sim, Handle<Node>) {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let mut family = vec![graph.get_root(); generations];
    for _ in 0..60 {
        let moon = parts::pivot(graph, "moon", at(1.0, 0.0, 0.0));
        graph.link_nodes(moon, family[family.len() - 1]);
        let around = family[family.len() - generations].into();
        let degrees_per_second = (Vector3::y() * 6.0).into();
        family.push(with(graph, moon, Orbit { around, degrees_per_second, ..Default::default() }));
    }
    let mut sim = Sim::new(scene);
    sim.run(60);
    (sim, family[family.len() - 1])
}

#[test]
fn orbits_nest_deeply() {
    let (mut sim, last) = nested_orbits(1);
    // Each has turned 6° further than its parent, so together they make a whole circle.
    assert_near(parts::position(sim.graph(), last), [0.0; 3], 0.01);
    assert_eq!(planetwalk_kit::problems(sim.graph()), []);
}

#[test]
fn movers_that_depend_on_too_many_others_are_reported_and_do_not_hang() {
    let (mut sim, last) = nested_orbits(2);
    let problems = planetwalk_kit::problems(sim.graph());
    assert!(problems.iter().any(|it| it.node == last && it.what.contains("too many other movers")));
}
