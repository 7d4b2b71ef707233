//! A layer that is set up wrongly says so once, and the game goes on.

use super::*;
use fyrox::scene::rigidbody::RigidBodyType;
use planetwalk_kit::{CharacterJumper, ParallaxMode, RigidbodyWalker};
use planetwalk_tests::parts;

/// A camera, and a good layer of one sprite.
#[derive(Clone, Copy)]
struct Nodes {
    eye: Handle<Node>,
    layer: Handle<Node>,
    tile: Handle<Node>,
}

/// What the kit has to say after a second, and the scene.
fn play(spoil: impl FnOnce(&mut Graph, Nodes)) -> (Vec<String>, Sim, Nodes) {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let eye = camera(graph, [0.0, 0.0, -6.0], orthographic());
    let tile = square(graph, SpriteKind::Sprite, [0.0, 0.0, 5.0], 4.0);
    let script = ParallaxLayer { looping: true.into(), ..Default::default() };
    let nodes = Nodes { eye, tile, layer: layer(graph, script, &[tile]) };
    spoil(graph, nodes);
    let mut sim = start(scene);
    sim.run(59);
    let problems = planetwalk_kit::problems(sim.graph()).iter().map(ToString::to_string).collect();
    (problems, sim, nodes)
}

#[track_caller]
fn assert_one(problems: &[String], node: &str, words: &str) {
    assert_eq!(problems.len(), 1, "{problems:#?}");
    let named = problems[0].contains(&format!("\"{node}\""));
    assert!(named && problems[0].contains(words), "{problems:#?}");
}

#[test]
fn a_good_layer_is_quiet_in_either_mode() {
    for mode in [ParallaxMode::Flat, ParallaxMode::Sky] {
        assert_eq!(play(|graph, n| script(graph, n.layer).mode = mode.into()).0, [""; 0]);
    }
}

#[test]
fn each_mistake_is_told_once_with_its_node() {
    type Spoil = fn(&mut Graph, Nodes);
    let cases: [(&str, &str, Spoil); 10] = [
        ("Layer", "has no sprites", |graph, n| graph.remove_node(n.tile)),
        ("Layer", "has no camera", |graph, n| graph.remove_node(n.eye)),
        ("Layer", "is not a camera", |graph, n| script(graph, n.layer).camera = n.tile.into()),
        ("Layer", "Camera is missing", |graph, n| {
            script(graph, n.layer).camera = Handle::new(99, 9).into();
        }),
        ("Layer", "scale of 0", |graph, n| graph[n.layer].set_scale_xyz(0.0, 1.0, 1.0)),
        ("Layer", "its own camera", |graph, n| {
            script(graph, n.layer).looping = false.into();
            graph.link_nodes(n.eye, n.layer);
        }),
        ("Layer", "looping_gap is -3", |graph, n| {
            script(graph, n.layer).looping_gap = (-3.0).into()
        }),
        ("Layer", "over 1024 sprites", |graph, n| {
            _ = graph[n.tile].as_sprite_mut().set_size(0.001)
        }),
        ("Tile", "in no direction", |graph, n| {
            script(graph, n.layer).mode = ParallaxMode::Sky.into();
            graph[n.tile].set_position(Vector3::zeros());
        }),
        ("Lamp", "loops only sprites", |graph, n| {
            let lamp = parts::pivot(graph, "Lamp", parts::at(0.0, 0.0, 0.0));
            graph.link_nodes(lamp, n.layer);
        }),
    ];
    for (node, words, spoil) in cases {
        assert_one(&play(spoil).0, node, words);
    }
}

#[test]
fn a_speed_that_is_not_a_number_gives_way_to_the_default() {
    let (problems, mut sim, nodes) = play(|graph, n| {
        script(graph, n.layer).speed = Vector2::new(f32::NAN, 1.0).into();
        script(graph, n.layer).looping = false.into();
    });
    assert_one(&problems, "Layer", "speed");
    assert_near(sim.graph()[nodes.tile].global_position(), [-1.0, 0.0, 5.0], 1.0e-3);
}

#[test]
fn a_characters_camera_gets_a_warning_and_is_not_moved() {
    for kind in [RigidBodyType::Dynamic, RigidBodyType::KinematicPositionBased] {
        let (problems, mut sim, nodes) = play(|graph, n| {
            let person = parts::person(graph, "Player", parts::at(0.0, 0.0, 0.0), kind);
            graph.remove_node(graph[person].children()[1]);
            graph.link_nodes(n.eye, person);
            match kind {
                RigidBodyType::Dynamic => graph[person].add_script(RigidbodyWalker::default()),
                _ => graph[person].add_script(CharacterJumper::default()),
            }
            script(graph, n.layer).linked_to_camera = true.into();
        });
        assert_one(&problems, "Layer", "a character's camera");
        assert_near(**sim.graph()[nodes.eye].local_transform().position(), [0.0, 0.0, -6.0], 0.0);
    }
}

#[test]
fn only_the_first_of_two_linked_layers_carries_the_camera() {
    let (problems, mut sim, nodes) = play(|graph, n| {
        script(graph, n.layer).linked_to_camera = true.into();
        let tile = square(graph, SpriteKind::Sprite, [0.0; 3], 1.0);
        let second = ParallaxLayer { linked_to_camera: true.into(), ..moving(7.0, [0.0, 1.0]) };
        let second = layer(graph, second, &[tile]);
        graph[second].set_name("Second");
    });
    assert_one(&problems, "Second", "another layer");
    assert_near(sim.graph()[nodes.eye].global_position(), [-1.0, 0.0, -6.0], 1.0e-3);
}
