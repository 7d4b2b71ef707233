//! The rules of a level, each in a small scene of its own.

use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        log::Log,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{Scene, collider::ColliderShape, graph::Graph, node::Node, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use planetwalk_game::{
    Trial,
    rules::{
        Beacon, Course, Goal, Hazard, Hint, Progress, RuleEvent, Setback, Spawn, Stardust, Volume,
    },
};
use planetwalk_kit::{
    Angle, Axis, Character, CharacterJumper, CharacterMut, Command, Crumble, FieldShape,
    GravityBody, GravityField, KitPlugin, MovingPlatform, Orbit, Powered, RigidbodyWalker, Spin,
    Switch, exists, is_switch_on, true_pose,
};
use planetwalk_kit::{Stepper, TickDriver};
use planetwalk_level::Run;
use planetwalk_tests::parts::{self, at, cuboid};

fn add(scene: &mut Scene, pose: Isometry3<f32>, script: impl ScriptTrait) -> Handle<Node> {
    let node = parts::pivot(&mut scene.graph, "Rule", pose);
    scene.graph[node].add_script(script);
    node
}

/// A floor that reaches 30 m each way.
fn floor() -> Scene {
    let mut scene = parts::scene();
    let slab = cuboid(60.0, 1.0, 60.0);
    parts::body(&mut scene.graph, "Floor", at(0.0, -0.5, 0.0), RigidBodyType::Static, slab);
    scene
}

#[derive(Clone, Copy, Debug)]
enum Player {
    Walker,
    Jumper,
}

const BOTH: [Player; 2] = [Player::Walker, Player::Jumper];

fn start(mut scene: Scene, player: Player, feet: Isometry3<f32>) -> Trial {
    Log::enable_writing_to_stdout(false);
    let kind = match player {
        Player::Walker => RigidBodyType::Dynamic,
        Player::Jumper => RigidBodyType::KinematicPositionBased,
    };
    let node = parts::person(&mut scene.graph, "Player", feet, kind);
    match player {
        Player::Walker => scene.graph[node].add_script(RigidbodyWalker::default()),
        Player::Jumper => scene.graph[node].add_script(CharacterJumper::default()),
    }
    scene.graph[node].add_script(GravityBody::default());
    Trial::of_scene(scene)
}

fn character(trial: &mut Trial) -> Character<'_> {
    let node = trial.player();
    Character::of(trial.graph(), node).unwrap()
}

fn control(trial: &mut Trial) -> CharacterMut<'_> {
    let node = trial.player();
    CharacterMut::of(trial.graph(), node).unwrap()
}

/// Holds the forward axis at `forward` for up to 20 s.
#[track_caller]
fn until(trial: &mut Trial, forward: f32, is_done: impl Fn(&mut Trial) -> bool) {
    let command = Command { forward: Axis::new(forward), ..Command::default() };
    let is_done = (0..1200).any(|_| {
        trial.tick(command);
        is_done(trial)
    });
    assert!(is_done, "{:?} at {:?}", trial.progress().clone(), character(trial).feet());
}

#[test]
fn the_goal_is_closed_until_every_beacon_is_lit() {
    let mut scene = floor();
    let [beam, open] =
        ["Beam", "Open"].map(|name| parts::pivot(&mut scene.graph, name, at(0., 0., 0.)));
    let near = add(&mut scene, at(0.0, 0.0, 4.0), Beacon::default());
    let far =
        add(&mut scene, at(0.0, 0.0, 16.0), Beacon { beam: beam.into(), ..Beacon::default() });
    add(&mut scene, at(0.0, 0.0, 10.0), Goal { open: open.into(), ..Goal::default() });
    let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
    let shown = |trial: &mut Trial| [beam, open].map(|node| trial.graph()[node].visibility());
    assert_eq!(shown(&mut trial), [false, false]);

    until(&mut trial, 1.0, |trial| character(trial).feet().z > 13.0);
    assert_eq!((&trial.progress().lit, trial.progress().is_finished), (&vec![near], false));
    assert_eq!(shown(&mut trial), [true, false]);

    until(&mut trial, 1.0, |trial| trial.progress().lit == [near, far]);
    assert_eq!(shown(&mut trial), [false, true]);
    until(&mut trial, -1.0, |trial| trial.progress().is_finished);

    let (finished, replay) = (trial.progress().clone(), trial.replay());
    trial.tick(Command::default());
    assert_eq!((trial.progress(), trial.replay()), (&finished, replay), "the clock has stopped");
}

#[test]
fn stardust_is_collected_once_and_a_hint_shows_only_while_near() {
    let mut scene = floor();
    let star = add(&mut scene, at(0.0, 1.0, 10.0), Stardust::default());
    add(&mut scene, at(0.0, 2.8, 10.0), Stardust::default());
    let hint = add(&mut scene, at(0.0, 1.0, 10.0), Hint::default());
    let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
    until(&mut trial, 1.0, |trial| trial.progress().hint == Some(hint));
    assert!((character(&mut trial).feet().z - 5.5).abs() < 0.1);
    until(&mut trial, 1.0, |trial| trial.progress().hint.is_none());
    assert!((character(&mut trial).feet().z - 14.5).abs() < 0.1);
    assert_eq!(trial.progress().collected, [star]);
    assert!(!trial.graph()[star].visibility());
}

#[test]
fn no_trigger_is_missed_at_speed() {
    // Several metres a tick, from starts that put the panes at different places between two ticks.
    for (player, behind) in BOTH.into_iter().flat_map(|it| [0.0, 0.9, 1.9].map(|z| (it, z))) {
        let pane = || Volume::Box { size: Vector3::new(4.0, 4.0, 0.02) }.into();
        let mut scene = floor();
        add(&mut scene, at(0.0, 9.0, 5.0), Stardust { volume: pane(), ..Stardust::default() });
        add(&mut scene, at(0.0, 9.0, 12.0), Beacon { volume: pane(), ..Beacon::default() });
        add(&mut scene, at(0.0, 9.0, 25.0), Hazard { volume: pane(), ..Hazard::default() });
        let mut trial = start(scene, player, at(0.0, 8.0, -behind));
        control(&mut trial).launch(Vector3::z() * 170.0);
        trial.play(&[Command::default(); 12]);
        let progress = trial.progress();
        let seen = (progress.collected.len(), progress.lit.len(), progress.last_setback);
        assert_eq!(seen, (1, 1, Some(Setback::Hazard)), "{player:?} from {behind} m back");
    }
}

#[test]
fn a_hazard_leads_to_the_last_beacon_and_nothing_on_the_way_back_is_touched() {
    let mut scene = floor();
    add(&mut scene, at(0.0, 0.0, 3.0), Beacon::default());
    add(&mut scene, at(1.5, 0.0, 8.0), Beacon::default());
    add(&mut scene, at(1.7, 1.0, 12.0), Stardust::default());
    add(&mut scene, at(0.0, 1.0, 25.0), Hazard::default());
    let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
    until(&mut trial, 1.0, |trial| trial.progress().respawns == 1);
    trial.play(&[Command::default(); 10]);
    assert!((character(&mut trial).feet() - Vector3::new(1.5, 0.0, 8.0)).norm() < 0.05);
    assert_eq!((trial.progress().lit.len(), trial.progress().collected.len()), (2, 0));
}

#[test]
fn a_crush_leads_back_to_the_spawn() {
    for player in BOTH {
        let mut scene = floor();
        let (kind, slab) = (RigidBodyType::KinematicPositionBased, cuboid(4.0, 1.0, 4.0));
        let press = parts::body(&mut scene.graph, "Press", at(5.0, 6.5, 0.0), kind, slab);
        let velocity = Vector3::new(0.0, -2.0, 0.0).into();
        scene.graph[press].add_script(MovingPlatform { velocity, ..MovingPlatform::default() });
        // It faces +X, and the player's own node is elsewhere.
        add(&mut scene, Isometry3::rotation(Vector3::y() * 90_f32.to_radians()), Spawn::default());
        let mut trial = start(scene, player, at(-20.0, 0.0, -20.0));
        until(&mut trial, 1.0, |trial| character(trial).feet().x > 4.5);
        until(&mut trial, 0.0, |trial| trial.progress().respawns > 0);
        assert_eq!(trial.progress().last_setback, Some(Setback::Crushed), "{player:?}");
        // The press is at head height after 2 s.
        assert!((120..150).contains(&trial.progress().ticks), "{:?}", trial.progress());
        assert!(character(&mut trial).feet().norm() < 0.05);
    }
}

/// A spinning ball of 8 m radius that circles the origin at 14 m/s.
fn travelling_planet() -> (Scene, Handle<Node>) {
    let mut scene = parts::scene();
    let (kind, ball) = (RigidBodyType::KinematicPositionBased, ColliderShape::ball(8.0));
    let planet = parts::body(&mut scene.graph, "Planet", at(40.0, 0.0, 0.0), kind, ball);
    let (shape, range) = (FieldShape::Sphere { radius: 8.0 }.into(), 6.0.into());
    let node = &mut scene.graph[planet];
    node.add_script(GravityField { shape, range, ..GravityField::default() });
    node.add_script(Orbit { degrees_per_second: (Vector3::y() * 20.0).into(), ..Orbit::default() });
    node.add_script(Spin { degrees_per_second: (Vector3::z() * 25.0).into(), ..Spin::default() });
    (scene, planet)
}

#[test]
fn within_a_second_of_a_setback_the_player_stands_at_the_beacon_of_a_moving_planet() {
    for (player, setback) in
        BOTH.into_iter().flat_map(|it| [(it, Setback::Hazard), (it, Setback::Lost)])
    {
        let (mut scene, planet) = travelling_planet();
        let beacon = add(&mut scene, at(0.0, 8.0, 0.0), Beacon::default());
        let hazard = add(&mut scene, at(0.0, -9.0, 0.0), Hazard::default());
        [beacon, hazard].into_iter().for_each(|node| scene.graph.link_nodes(node, planet));
        let mut trial = start(scene, player, at(40.0, 8.0, 0.0));
        trial.play(&[Command::default(); 300]);
        match setback {
            Setback::Lost => {
                let up = character(&mut trial).up();
                control(&mut trial).launch(up * 45.0);
            }
            _ => {
                let place = true_pose(trial.graph(), hazard).unwrap();
                control(&mut trial).teleport(place.translation.vector, place.rotation);
            }
        }
        until(&mut trial, 0.0, |trial| trial.progress().respawns > 0);
        assert_eq!(trial.progress().last_setback, Some(setback));
        for ticks in [30, 200] {
            trial.play(&vec![Command::default(); ticks]);
            let place = true_pose(trial.graph(), beacon).unwrap().translation.vector;
            let stands = character(&mut trial);
            let off = (stands.feet() - place).norm();
            assert!(stands.is_grounded() && off < 0.3, "{player:?}, {setback:?}: {off} m off");
        }
        assert_eq!(trial.progress().respawns, 1);
    }
}

#[test]
fn a_spawn_on_a_moon_that_is_the_child_of_a_moving_planet_puts_the_feet_on_its_ground() {
    let (mut scene, planet) = travelling_planet();
    let (kind, ball) = (RigidBodyType::KinematicPositionBased, ColliderShape::ball(3.0));
    let moon = parts::body(&mut scene.graph, "Moon", at(0.0, 0.0, 30.0), kind, ball);
    let (shape, range) = (FieldShape::Sphere { radius: 3.0 }.into(), 6.0.into());
    scene.graph[moon].add_script(GravityField { shape, range, ..GravityField::default() });
    let spawn = add(&mut scene, at(0.0, 3.0, 0.0), Spawn::default());
    scene.graph.link_nodes(spawn, moon);
    scene.graph.link_nodes(moon, planet);
    let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
    trial.play(&[Command::default(); 100]);
    control(&mut trial).teleport(Vector3::y() * -100.0, Default::default());
    until(&mut trial, 0.0, |trial| trial.progress().respawns > 0);
    let top = true_pose(trial.graph(), moon).unwrap() * Isometry3::translation(0.0, 3.0, 0.0);
    let off = (character(&mut trial).feet() - top.translation.vector).norm();
    assert!(off < 0.06, "{off} m off");
}

#[test]
fn with_no_spawn_the_start_travels_with_its_planet() {
    let (scene, planet) = travelling_planet();
    let mut trial = start(scene, Player::Walker, at(40.0, 8.0, 0.0));
    trial.play(&[Command::default(); 200]);
    control(&mut trial).teleport(Vector3::y() * -100.0, Default::default());
    until(&mut trial, 0.0, |trial| trial.progress().respawns > 0);
    trial.play(&[Command::default(); 30]);
    let top = true_pose(trial.graph(), planet).unwrap() * Isometry3::translation(0.0, 8.0, 0.0);
    assert!((character(&mut trial).feet() - top.translation.vector).norm() < 0.6);
}

#[test]
fn a_volume_takes_its_nodes_scale_and_a_disabled_node_is_no_trigger() {
    let mut scene = floor();
    let scaled = add(&mut scene, at(0.0, 0.0, 0.0), Hazard::default());
    scene.graph[scaled].local_transform_mut().set_scale(Vector3::repeat(2.0));
    let volume = Volume::Ball { radius: f32::NAN }.into();
    add(&mut scene, at(0.0, 0.0, 0.0), Hazard { volume, ..Hazard::default() });
    let disabled = add(&mut scene, at(0.0, 0.0, 0.0), Beacon::default());
    scene.graph[disabled].set_enabled(false);
    let volumes: Vec<_> = Course::read(&scene.graph).triggers.iter().map(|it| it.volume).collect();
    assert_eq!(volumes, [1.6, 0.8].map(|radius| Volume::Ball { radius }));
}

#[test]
fn every_rule_event_of_one_tick_is_listed() {
    /// Runs one tick, and keeps its events.
    struct FirstTick(Run, Option<Vec<RuleEvent>>);
    impl TickDriver for FirstTick {
        fn next_tick(&mut self, graph: &mut Graph) -> bool {
            let events = self.1.is_some().then(|| self.0.end_tick(graph));
            self.1.replace(events.unwrap_or_default()).is_none()
        }
    }
    let (mut scene, here) = (floor(), at(0.0, 0.0, 0.0));
    for _ in 0..2 {
        add(&mut scene, here, Stardust::default());
        add(&mut scene, here, Beacon::default());
    }
    add(&mut scene, here, Goal::default());
    let player = parts::person(&mut scene.graph, "Player", here, RigidBodyType::Dynamic);
    scene.graph[player].add_script(RigidbodyWalker::default());
    let (run, scene) = Run::start(&scene, player, Default::default());
    let mut stepper = Stepper::new(scene, |it| it.add_plugin(KitPlugin::without_input()));
    use RuleEvent::{BeaconLit, Finished, StardustCollected};
    let all = [StardustCollected, StardustCollected, BeaconLit, BeaconLit, Finished];
    assert_eq!(stepper.run(FirstTick(run, None)).1.unwrap(), all);
}

fn powered(by: &[Handle<Node>]) -> Powered {
    Powered { by: by.to_vec().into(), ..Powered::default() }
}

#[test]
fn a_respawn_restores_the_switches_and_the_ground_of_the_last_touch_of_the_beacon() {
    for player in BOTH {
        let mut scene = floor();
        let buttons = [3.0, 14.0].map(|z| add(&mut scene, at(0.0, 1.0, z), Switch::default()));
        let tiles = [5.0, 17.0].map(|z| {
            let (kind, slab) = (RigidBodyType::Static, cuboid(2.0, 0.2, 2.0));
            let tile = parts::body(&mut scene.graph, "Tile", at(0.0, 0.0, z), kind, slab);
            scene.graph[tile].add_script(Crumble { delay: 0.2.into(), respawn: 0.0.into() });
            tile
        });
        add(&mut scene, at(0.0, 0.0, 10.0), Beacon::default());
        add(&mut scene, at(0.0, 1.0, 25.0), Hazard::default());
        let mut trial = start(scene, player, at(0.0, 0.0, 0.0));
        let is_changed = |trial: &mut Trial| {
            let graph = &*trial.graph();
            let is_on = buttons.map(|it| is_switch_on(graph, it) == Some(true));
            (is_on, tiles.map(|it| !exists(graph, it)))
        };
        until(&mut trial, 1.0, |trial| character(trial).feet().z > 20.0);
        assert_eq!(is_changed(&mut trial), ([true; 2], [true; 2]), "{player:?}");
        until(&mut trial, 1.0, |trial| trial.progress().respawns == 1);
        trial.play(&[Command::default(); 5]);
        assert_eq!(is_changed(&mut trial), ([true, false], [true, false]), "{player:?}");
    }
}

#[test]
fn a_beacon_and_a_set_of_stardust_give_power_and_a_respawn_does_not_take_it_away() {
    let mut scene = floor();
    let beacon = add(&mut scene, at(0.0, 0.0, 3.0), Beacon::default());
    let dust = [8.0, 14.0].map(|z| add(&mut scene, at(0.0, 1.0, z), Stardust::default()));
    let hint = add(&mut scene, at(0.0, 1.0, 0.0), Hint::default());
    let hazard = add(&mut scene, at(0.0, 1.0, 11.0), Hazard::default());
    scene.graph[hint].add_script(powered(&[beacon]));
    scene.graph[hazard].add_script(powered(&dust));
    let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
    trial.play(&[Command::default(); 10]);
    assert_eq!(trial.progress().hint, None);
    until(&mut trial, 1.0, |trial| trial.progress().hint == Some(hint));
    assert_eq!(trial.progress().lit, [beacon]);

    until(&mut trial, 1.0, |trial| character(trial).feet().z > 16.0);
    assert_eq!(trial.progress().respawns, 0);
    until(&mut trial, -1.0, |trial| trial.progress().respawns == 1);
    until(&mut trial, 1.0, |trial| trial.progress().respawns == 2);
}

#[test]
fn a_switch_is_part_of_a_replays_state() {
    let state = |x: f32| {
        let mut scene = floor();
        add(&mut scene, at(x, 1.0, 0.0), Switch::default());
        let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
        trial.play(&[Command::default(); 5]);
        trial.replay().state()
    };
    assert_eq!(state(9.0), state(8.0));
    assert_ne!(state(9.0), state(0.0));
}

#[test]
fn the_respawn_key_goes_back_to_the_last_beacon_once_for_each_press() {
    for player in BOTH {
        let mut scene = floor();
        add(&mut scene, at(0.0, 0.0, 4.0), Beacon::default());
        let mut trial = start(scene, player, at(0.0, 0.0, 0.0));
        until(&mut trial, 1.0, |trial| character(trial).feet().z > 12.0);
        trial.play(&[Command { respawn: true, ..Command::default() }; 30]);
        let Progress { respawns, last_setback, .. } = trial.progress().clone();
        assert_eq!((respawns, last_setback), (1, Some(Setback::Asked)), "{player:?}");
        assert!((character(&mut trial).feet() - Vector3::z() * 4.0).norm() < 0.2, "{player:?}");
    }
}

#[test]
fn the_clock_and_the_splits_start_at_the_first_move_and_not_at_a_look() {
    let times = [0, 200].map(|looking| {
        let mut scene = floor();
        add(&mut scene, at(0.0, 0.0, 6.0), Beacon::default());
        add(&mut scene, at(0.0, 0.0, 14.0), Goal::default());
        let mut trial = start(scene, Player::Walker, at(0.0, 0.0, 0.0));
        let look = Command { look_up: Angle::from_degrees(0.1), ..Command::default() };
        trial.play(&vec![look; 10 + looking]);
        until(&mut trial, 1.0, |trial| trial.progress().is_finished);
        let run = trial.replay();
        assert_eq!((run.lead_in() as usize, run.split(1)), (10 + looking, None));
        (run.split(0).unwrap(), run.timed_ticks())
    });
    assert!(times[0] == times[1] && (40..times[0].1 - 60).contains(&times[0].0), "{times:?}");
}
