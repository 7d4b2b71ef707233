//! What the game does for a player who slides, swings and flies.

use fyrox::{
    core::{algebra::Vector3, log::Log},
    graph::SceneGraph,
    scene::{Scene, collider::ColliderShape, rigidbody::RigidBodyType},
};
use planetwalk_game::{
    Trial,
    replay::Replay,
    rules::{Hazard, Volume},
};
use planetwalk_kit::{
    Angle, Axis, Character, CharacterMut, Command, GravityField, Headless, RigidbodyWalker,
    TetherAnchor,
};
use planetwalk_level::Run;
use planetwalk_tests::parts::{self, at, cuboid};

/// A player on a deck 4 m wide and 30 m long.
fn deck() -> Scene {
    Log::enable_writing_to_stdout(false);
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    parts::body(graph, "Deck", at(0.0, -0.5, 0.0), RigidBodyType::Static, cuboid(4.0, 1.0, 30.0));
    let player = parts::person(graph, "Player", at(0.0, 0.0, 0.0), RigidBodyType::Dynamic);
    let mut walker = RigidbodyWalker::default();
    (*walker.handling.can_slide, *walker.handling.can_tether) = (true, true);
    graph[player].add_script(walker);
    scene
}

fn forward() -> Command {
    Command { forward: Axis::FULL, ..Command::default() }
}

#[test]
fn a_slide_passes_under_a_hazard_that_a_walk_touches() {
    let respawns = [false, true].map(|slide| {
        let mut scene = deck();
        let beam = parts::pivot(&mut scene.graph, "Beam", at(0.0, 1.7, 4.0));
        let volume = Volume::Box { size: Vector3::new(8.0, 0.4, 0.4) }.into();
        scene.graph[beam].add_script(Hazard { volume, ..Default::default() });
        let mut trial = Trial::of_scene(scene);
        trial.play(&[vec![forward(); 10], vec![Command { slide, ..forward() }; 60]].concat());
        trial.progress().respawns
    });
    assert_eq!(respawns, [1, 0]);
}

#[test]
fn nobody_on_a_rope_is_lost_and_the_replay_keeps_the_keys() {
    let mut scene = deck();
    let anchor = parts::pivot(&mut scene.graph, "Anchor", at(0.0, 3.0, 45.0));
    scene.graph[anchor].add_script(TetherAnchor {
        range: 50.0.into(),
        pull: 0.0.into(),
        ..Default::default()
    });
    let mut trial = Trial::of_scene(scene);
    let rope = Command { tether: true, wide_aim: true, ..Command::default() };
    let commands = [
        vec![forward(); 10],
        vec![Command { slide: true, ..forward() }; 20],
        vec![forward(); 165],
        vec![rope; 2400],
    ];
    trial.play(&commands.concat());
    let player = trial.player();
    assert!(Character::of(trial.graph(), player).unwrap().tether().is_some());
    assert_eq!(trial.progress().respawns, 0);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("swing.replay");
    trial.replay().save(&path).unwrap();
    assert_eq!(Replay::load(&path).unwrap().commands(), commands.concat());
}

#[test]
fn the_marker_shows_from_the_start_where_a_flight_round_a_planet_lands() {
    let mut level = deck();
    let graph = &mut level.graph;
    let [deck, player] =
        ["Deck", "Player"].map(|name| graph.find_by_name_from_root(name).unwrap().0);
    graph.remove_node(deck);
    let planet = parts::body(
        graph,
        "Planet",
        at(0.0, -10.0, 0.0),
        RigidBodyType::Static,
        ColliderShape::ball(10.0),
    );
    graph[planet].add_script(GravityField::default());
    let (run, scene) = Run::start(&level, player, Default::default());
    let mut game = Headless::new(scene);
    let marker = game.graph().find_by_name_from_root("Ground marker").unwrap().0;
    game.drive(player, Command { turn: Angle::from_degrees(3.0), ..Command::default() }, 10);
    run.marker.follow(game.graph(), player, 0.0);
    assert!(!game.graph()[marker].visibility());

    CharacterMut::of(game.graph(), player).unwrap().launch(Vector3::new(0.0, 3.0, 10.6));
    game.step(2);
    run.marker.follow(game.graph(), player, 0.0);
    let (is_shown, shown_at) =
        (game.graph()[marker].visibility(), game.graph()[marker].global_position());
    while !Character::of(game.graph(), player).unwrap().is_grounded() {
        game.step(1);
    }
    let feet = Character::of(game.graph(), player).unwrap().feet();
    assert!(
        is_shown && feet.y < -10.0 && feet.metric_distance(&shown_at) < 0.05,
        "{feet} {shown_at}"
    );
}
