//! Launching, resizing, teleporting and copying a running character.

use super::*;
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{algebra::UnitQuaternion, futures::executor::block_on, visitor::Visitor},
    engine::SerializationContext,
    graph::SceneGraph,
    scene::{SceneLoader, collider::ColliderShape},
};
use planetwalk_kit::{Angle, GravityField, drawn_pose, overlaps, placement};
use planetwalk_tests::Sim;
use std::sync::Arc;

fn standing(kind: Kind, mut scene: Scene) -> (Sim, Handle<Node>) {
    let hero = character(&mut scene.graph, kind, at(0.0, 0.01, 0.0));
    let mut sim = Sim::new(scene);
    sim.run(5);
    (sim, hero)
}

#[test]
fn a_launch_on_every_tick_adds_no_walking_speed() {
    for kind in BOTH {
        let (mut sim, hero) = standing(kind, plain());
        sim.drive(hero, Command { jump: true, ..forward() }, 10);
        for _ in 0..120 {
            let velocity = sim.character(hero).velocity();
            sim.control(hero).launch(velocity + Vector3::y() * 0.2);
            sim.drive(hero, forward(), 1);
        }
        assert_near(sim.character(hero).velocity().xzz(), [0.0, 5.0, 5.0], 0.01);
    }
}

#[test]
fn a_level_push_skids_along_the_ground() {
    type Push = fn(&mut Sim, Handle<Node>, Vector3<f32>);
    let pushes: [Push; 3] = [
        |sim, hero, velocity| sim.control(hero).set_velocity(velocity),
        |sim, hero, velocity| sim.control(hero).add_velocity(velocity),
        |sim, hero, velocity| sim.control(hero).launch(velocity),
    ];
    for (kind, push) in BOTH.into_iter().flat_map(|kind| pushes.map(|push| (kind, push))) {
        let (mut sim, hero) = standing(kind, plain());
        push(&mut sim, hero, Vector3::x() * 20.0);
        sim.run(90);
        assert_near(sim.character(hero).feet(), [10.0, 0.01, 0.0], 0.3);
        // The feet grip again.
        sim.drive(hero, forward(), 2);
        assert_near(sim.character(hero).velocity(), [0.0, 0.0, 5.0], 0.01);
    }
}

#[test]
fn a_forced_jump_has_its_speed_on_the_ground_and_in_a_fall() {
    for kind in BOTH {
        let (mut sim, hero) = standing(kind, plain());
        for _ in 0..2 {
            sim.control(hero).jump(9.8);
            sim.run(30);
            assert_near(sim.character(hero).velocity(), [0.0, 4.9, 0.0], 0.01);
            sim.run(60);
        }
    }
}

#[test]
fn a_height_is_set_only_where_there_is_headroom() {
    for kind in BOTH {
        let mut scene = plain();
        parts::body(&mut scene.graph, "roof", at(0.0, 2.0, 5.0), STATIC, cuboid(6.0, 1.0, 4.0));
        let (mut sim, hero) = standing(kind, scene);
        assert!(!sim.control(hero).set_height(0.9) && sim.control(hero).set_height(1.2));
        sim.drive(hero, forward(), 60);
        assert!(!sim.control(hero).set_height(2.0));
        assert!((sim.character(hero).height() - 1.2).abs() < 1e-5);
        sim.drive(hero, forward(), 60);
        assert!(sim.control(hero).set_height(2.0));
        sim.run(1);
        assert_near(sim.character(hero).feet(), [0.0, 0.01, 10.0], 0.1);
        assert!((sim.character(hero).height() - 2.0).abs() < 1e-5);
    }
}

#[test]
fn a_shape_overlaps_the_colliders_that_it_is_in() {
    let (mut sim, hero) = standing(Kind::Jumper, plain());
    let names = |sim: &mut Sim, y: f32| {
        let found = overlaps(sim.graph(), &ColliderShape::ball(0.6), at(1.0, y, 0.0));
        found.into_iter().map(|it| sim.graph()[it].name_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names(&mut sim, 0.5), ["floor collider", "hero collider"]);
    assert_eq!(names(&mut sim, 1.0), ["hero collider"]);
    sim.drive(hero, forward(), 20);
    assert!(names(&mut sim, 1.0).is_empty());
}

#[test]
fn the_drawn_pose_moves_evenly_between_ticks() {
    for kind in BOTH {
        let (mut sim, hero) = standing(kind, plain());
        sim.drive(hero, forward(), 5);
        let mut places = Vec::new();
        for _ in 0..10 {
            sim.drive(hero, forward(), 1);
            places.extend(
                [0.0, 0.25, 0.5, 0.75].map(|it| drawn_pose(sim.graph(), hero, it).unwrap()),
            );
        }
        for pair in places.windows(2) {
            let moved = pair[1].translation.vector - pair[0].translation.vector;
            assert_near(moved, [0.0, 0.0, 5.0 / 240.0], 1e-4);
        }
    }
}

#[test]
fn a_capsule_grows_only_as_far_as_there_is_room() {
    for kind in BOTH {
        let mut scene = plain();
        parts::body(&mut scene.graph, "roof", at(0.0, 2.7, 0.0), STATIC, cuboid(6.0, 1.0, 6.0));
        let (mut sim, hero) = standing(kind, scene);
        let collider = sim.graph()[hero].children()[0];
        let tall = ColliderShape::capsule(Vector3::y() * 0.5, Vector3::y() * 2.5, 0.5);
        sim.graph()[collider].as_collider_mut().set_shape(tall);
        for _ in 0..60 {
            sim.drive(hero, forward(), 1);
            let now = sim.character(hero);
            assert!((0.0..0.02).contains(&now.feet().y), "{kind:?} at {}", now.feet());
            assert!(now.feet().z > 3.0 || (2.1..2.2).contains(&now.height()), "{}", now.height());
        }
        assert_eq!(sim.character(hero).height(), 3.0);
        assert_near(sim.character(hero).feet(), [0.0, 0.01, 5.0], 0.1);
    }
}

#[test]
fn a_teleported_character_has_its_gravity_and_its_ground_at_once_and_does_not_land() {
    for kind in BOTH {
        let mut scene = parts::scene();
        let ball = ColliderShape::ball(10.0);
        let planet = parts::body(&mut scene.graph, "planet", at(0.0, -10.0, 0.0), STATIC, ball);
        with(&mut scene.graph, planet, GravityField::default());
        let (mut sim, hero) = standing(kind, scene);
        let sideways = UnitQuaternion::rotation_between(&Vector3::y(), &Vector3::x()).unwrap();
        sim.control(hero).teleport(Vector3::new(10.0, -10.0, 0.0), sideways);
        for _ in 0..10 {
            let now = sim.character(hero);
            assert_near(now.gravity(), [-9.8, 0.0, 0.0], 1e-3);
            assert_eq!(
                (now.field(), now.is_grounded(), now.events()),
                (Some(planet), true, &[][..])
            );
            sim.run(1);
        }
    }
}

/// A character that has turned and looked up, with a marker on its nose.
fn turned(kind: Kind) -> (Sim, Handle<Node>) {
    let (mut sim, hero) = standing(kind, plain());
    let nose = parts::pivot(sim.graph(), "nose", at(0.0, 1.5, 0.4));
    sim.graph().link_nodes(nose, hero);
    let (turn, look_up) = (Angle::from_degrees(13.0), Angle::from_degrees(3.0));
    sim.drive(hero, Command { turn, look_up, ..Command::default() }, 10);
    (sim, hero)
}

/// Where a character faces, where its camera does, and where its nose is from its feet.
fn directions(sim: &mut Sim, hero: Handle<Node>) -> [Vector3<f32>; 3] {
    let (forward, feet) = (sim.character(hero).forward(), sim.character(hero).feet());
    let graph = sim.graph();
    let [camera, nose] = ["camera", "nose"].map(|name| graph.find_by_name(hero, name).unwrap().0);
    let look = placement(graph, camera).transform_vector(&Vector3::z());
    [forward, look, parts::position(graph, nose) - feet]
}

#[track_caller]
fn assert_alike(found: [Vector3<f32>; 3], expected: [Vector3<f32>; 3]) {
    for (found, expected) in found.into_iter().zip(expected) {
        assert_near(found, expected.into(), 2e-3);
    }
}

#[test]
fn a_clone_of_a_running_character_looks_and_turns_as_the_original_does() {
    for kind in BOTH {
        let (mut sim, hero) = turned(kind);
        let clone = sim.graph().copy_node_inplace(hero, &mut |_, _| true).0;
        sim.graph()[clone].set_position(Vector3::new(5.0, 0.01, 0.0));
        let (turn, look_up) = (Angle::from_degrees(-4.0), Angle::from_degrees(-9.0));
        for _ in 0..8 {
            for node in [hero, clone] {
                sim.control(node).drive(Command { turn, look_up, ..Command::default() });
            }
            sim.run(1);
            assert_alike(directions(&mut sim, clone), directions(&mut sim, hero));
        }
    }
}

fn load(bytes: &[u8]) -> Scene {
    let scripts = Arc::new(SerializationContext::new());
    scripts.script_constructors.add::<RigidbodyWalker>("RigidbodyWalker");
    scripts.script_constructors.add::<CharacterJumper>("CharacterJumper");
    let resources = ResourceManager::new(Arc::new(FsResourceIo), Default::default());
    let mut file = Visitor::load_from_memory(bytes).unwrap();
    let loader =
        SceneLoader::load("Scene", scripts, Default::default(), resources, &mut file, None);
    block_on(loader.unwrap().finish())
}

#[test]
fn a_character_in_a_saved_scene_comes_back_as_it_was() {
    for kind in BOTH {
        let (mut sim, hero) = turned(kind);
        let mut visitor = Visitor::new();
        sim.scene().save("Scene", &mut visitor).unwrap();
        let mut reopened = Sim::new(load(&visitor.save_binary_to_vec().unwrap()));
        reopened.run(2);
        assert_alike(directions(&mut reopened, hero), directions(&mut sim, hero));
    }
}
