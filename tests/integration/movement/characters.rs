//! What a programmer can do with a character.

use super::*;
use fyrox::{
    core::{
        algebra::UnitQuaternion, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::collider::{BitMask, InteractionGroups},
    script::ScriptContext,
};
use planetwalk_kit::{
    Angle, Character, CharacterEvent, CharacterMut, Driver, KitPlugin, LaunchPad, Moved,
};
use planetwalk_tests::Sim;

/// Runs and returns all the events on the way.
fn events(
    sim: &mut Sim,
    hero: Handle<Node>,
    command: Command,
    ticks: usize,
) -> Vec<CharacterEvent> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        sim.drive(hero, command, 1);
        events.extend(sim.character(hero).events());
    }
    events
}

/// The usual Unity recipe: its own gravity, and one move a tick.
#[derive(Visit, Reflect, Clone, Debug, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c1f6a52-7d0e-4b8b-a7c3-55e2d9b41a10")]
#[reflect(hide_all)]
struct OwnController {
    fall: f32,
    #[visit(skip)]
    moves: Vec<Moved>,
}

impl ScriptTrait for OwnController {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.fall += 9.8 * ctx.dt;
        let mut character = CharacterMut::of(&mut ctx.scene.graph, ctx.handle).unwrap();
        let moved = character.move_by(Vector3::new(0.0, -self.fall, 3.0) * ctx.dt);
        if moved.is_grounded {
            self.fall = 0.0;
        }
        self.moves.push(moved);
        Ok(())
    }
}

#[test]
fn a_script_moves_a_jumper_and_learns_at_once_what_it_hit() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    parts::body(graph, "step", at(0.0, 0.15, 8.0), STATIC, cuboid(6.0, 0.3, 8.0));
    let wall = parts::body(graph, "wall", at(0.0, 2.0, 7.5), STATIC, cuboid(6.0, 4.0, 1.0));
    let hero = parts::person(graph, "hero", at(0.0, 1.0, 0.0), KINEMATIC);
    with(graph, hero, OwnController::default());
    with(graph, hero, CharacterJumper { driver: Driver::Moves.into(), ..Default::default() });
    let mut sim = Sim::new(scene);
    sim.run(200);

    assert_near(parts::position(sim.graph(), hero), [0.0, 0.31, 6.49], 0.005);
    let moves = &sim.graph()[hero].try_get_script::<OwnController>().unwrap().moves;
    // A fall of 0.99 m takes 0.45 s.
    assert_eq!(moves.iter().position(|moved| moved.is_grounded), Some(26));
    assert!(moves[26..].iter().all(|moved| moved.is_grounded));
    assert_near(moves[50].displacement, [0.0, 0.0, 0.05], 1e-4);
    let last = moves.last().unwrap();
    assert_eq!(last.hits.iter().map(|hit| hit.body).collect::<Vec<_>>(), [wall]);
    assert_near(last.hits[0].normal, [0.0, 0.0, -1.0], 1e-4);
    assert_near(last.displacement, [0.0; 3], 1e-4);
}

#[test]
fn a_jumper_that_code_moves_still_rides_and_does_not_fall_by_itself() {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let raft = parts::body(graph, "raft", at(0.0, -0.5, 0.0), KINEMATIC, cuboid(4.0, 1.0, 4.0));
    with(graph, raft, travelling(2.0, 0.0, 0.0));
    let hero = parts::person(graph, "hero", at(0.0, 1.0, 0.0), KINEMATIC);
    with(graph, hero, CharacterJumper { driver: Driver::Moves.into(), ..Default::default() });
    let mut sim = Sim::new(scene);
    sim.run(30);
    assert_near(sim.character(hero).feet(), [0.0, 1.0, 0.0], 1e-4);
    assert!(sim.control(hero).move_by(Vector3::y() * -5.0).is_grounded);
    sim.run(60);
    assert_near(parts::position(sim.graph(), hero), [2.0, 0.01, 0.0], 0.005);
}

#[test]
fn several_characters_go_their_own_ways_and_block_each_other() {
    for (first, second) in
        [(Kind::Walker, Kind::Walker), (Kind::Walker, Kind::Jumper), (Kind::Jumper, Kind::Jumper)]
    {
        let mut scene = plain();
        let runner = character(&mut scene.graph, first, at(0.0, 0.0, 0.0));
        let post = character(&mut scene.graph, second, at(0.0, 0.0, 4.0));
        let camera = scene.graph[post].children()[1];
        scene.graph.remove_node(camera);
        let mut sim = Sim::new(scene);
        sim.drive(runner, forward(), 90);
        assert_near(sim.character(runner).feet(), [0.0, 0.01, 2.99], 0.02);
        assert_near(sim.character(post).feet(), [0.0, 0.01, 4.0], 0.02);
        assert_eq!(planetwalk_kit::problems(sim.graph()), []);
    }
}

#[test]
fn sensors_and_other_collision_groups_are_walked_through() {
    for kind in BOTH {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let [sensor, ghost, wall] = [2.0, 4.0, 7.0].map(|z| {
            let body = parts::body(graph, "wall", at(0.0, 2.0, z), STATIC, cuboid(6.0, 4.0, 1.0));
            graph[body].children()[0]
        });
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let capsule = graph[hero].children()[0];
        let groups =
            |memberships, filter| InteractionGroups::new(BitMask(memberships), BitMask(filter));
        graph[sensor].as_collider_mut().set_is_sensor(true);
        graph[ghost].as_collider_mut().set_collision_groups(groups(0b10, u32::MAX));
        graph[wall].as_collider_mut().set_collision_groups(groups(0b01, u32::MAX));
        graph[capsule].as_collider_mut().set_collision_groups(groups(u32::MAX, 0b01));
        let mut sim = Sim::new(scene);
        sim.drive(hero, forward(), 120);
        assert_near(sim.character(hero).feet(), [0.0, 0.01, 5.99], 0.005);
    }
}

#[test]
fn jumps_landings_footsteps_and_throws_are_told() {
    for kind in BOTH {
        let mut scene = plain();
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let pad = parts::pivot(&mut scene.graph, "pad", at(0.0, 0.0, 12.0));
        with(&mut scene.graph, pad, LaunchPad::default());
        let mut sim = Sim::new(scene);
        sim.run(5);
        let reported = events(&mut sim, hero, jump(), 90);
        let [CharacterEvent::Jumped, CharacterEvent::Landed { speed }] = reported[..] else {
            panic!("{reported:?}")
        };
        assert!((speed - 6.26).abs() < 0.2, "{speed}");
        assert_eq!(events(&mut sim, hero, forward(), 120), [CharacterEvent::Footstep; 5]);
        assert_eq!(events(&mut sim, hero, forward(), 14), [CharacterEvent::Launched { pad }]);
    }
}

#[test]
fn each_squeeze_is_one_crush_event() {
    for (kind, speed) in
        BOTH.into_iter().flat_map(|kind| [0.5, 3.0, 30.0].map(|speed| (kind, speed)))
    {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let press =
            parts::body(graph, "press", at(0.0, 3.5, 0.0), KINEMATIC, cuboid(4.0, 1.0, 4.0));
        let velocity = (Vector3::y() * -speed).into();
        with(graph, press, MovingPlatform { velocity, distance: 2.0.into(), ..Default::default() });
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        let mut reported =
            events(&mut sim, hero, Command::default(), (3.0 * 4.0 / speed * 60.0) as usize);
        reported.retain(|event| !matches!(event, CharacterEvent::Landed { .. }));
        assert_eq!(reported, [CharacterEvent::Crushed { by: press }; 3], "{kind:?} at {speed} m/s");
        assert_near(sim.character(hero).feet(), [0.0, 0.01, 0.0], 0.02);
    }
}

#[test]
fn a_teleport_at_speed_arrives_at_rest_and_touches_nothing_between() {
    for kind in BOTH {
        let mut scene = plain();
        let hero = character(&mut scene.graph, kind, at(0.0, 500.0, 0.0));
        let bystander = parts::body(
            &mut scene.graph,
            "crate",
            at(31.1, 0.5, 0.0),
            DYNAMIC,
            cuboid(1.0, 1.0, 1.0),
        );
        let mut sim = Sim::new(scene);
        sim.control(hero).launch(Vector3::new(300.0, -200.0, 0.0));
        sim.run(10);
        sim.control(hero).teleport(
            Vector3::new(30.0, 0.0, 0.0),
            UnitQuaternion::from_euler_angles(0.0, 3.0, 0.0),
        );
        for _ in 0..30 {
            sim.run(1);
            assert_near(parts::position(sim.graph(), hero), [30.0, 0.0, 0.0], 0.011);
        }
        assert_near(sim.character(hero).forward(), [3f32.sin(), 0.0, 3f32.cos()], 1e-4);
        assert_near(parts::position(sim.graph(), bystander), [31.1, 0.5, 0.0], 0.01);
    }
}

/// Sets its node's position once, as a script that knows nothing of the kit would.
#[derive(Visit, Reflect, Clone, Debug, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c1f6a52-7d0e-4b8b-a7c3-55e2d9b41a11")]
struct Portal {
    has_fired: bool,
}

impl ScriptTrait for Portal {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !std::mem::replace(&mut self.has_fired, true) {
            ctx.scene.graph[ctx.handle].set_position(Vector3::new(-20.0, 0.0, 5.0));
        }
        Ok(())
    }
}

#[test]
fn setting_the_nodes_position_teleports_too() {
    for kind in BOTH {
        let mut scene = plain();
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(5);
        sim.graph()[hero].set_position(Vector3::new(10.0, 0.0, 0.0));
        sim.run(5);
        assert_near(sim.character(hero).feet(), [10.0, 0.01, 0.0], 0.002);
        with(sim.graph(), hero, Portal::default());
        sim.run(5);
        assert_near(parts::position(sim.graph(), hero), [-20.0, 0.01, 5.0], 0.002);
    }
}

#[test]
fn an_impulse_throws_a_walker_but_not_through_a_wall() {
    let mut scene = plain();
    parts::body(&mut scene.graph, "wall", at(0.0, 5.0, 0.6), STATIC, cuboid(10.0, 10.0, 0.05));
    let hero = character(&mut scene.graph, Kind::Walker, at(0.0, 0.0, 0.0));
    let mut sim = Sim::new(scene);
    sim.run(5);
    sim.graph()[hero].as_rigid_body_mut().apply_impulse(Vector3::new(0.0, 7.0, 80.0) * 70.0);
    sim.run(43);
    // 7 m/s rises 2.5 m.
    assert_near(sim.character(hero).feet(), [0.0, 2.51, 0.065], 0.15);
}

#[test]
fn looking_up_tilts_only_the_camera_and_stops_at_the_limit() {
    for kind in BOTH {
        let mut scene = plain();
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let camera = scene.graph[hero].children()[1];
        let mut sim = Sim::new(scene);
        let look = Command {
            turn: Angle::from_degrees(9.0),
            look_up: Angle::from_degrees(9.0),
            ..Command::default()
        };
        sim.drive(hero, look, 10);
        assert_near(sim.character(hero).up(), [0.0, 1.0, 0.0], 1e-5);
        assert_near(sim.character(hero).forward(), [1.0, 0.0, 0.0], 1e-4);
        assert_near(sim.graph()[camera].look_vector(), [0.5, 0.866, 0.0], 1e-3);
    }
}

#[test]
fn speed_and_jump_height_do_not_depend_on_the_tick_rate() {
    for (kind, rate) in BOTH.into_iter().flat_map(|kind| [30, 144, 240].map(|rate| (kind, rate))) {
        let mut scene = plain();
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::with(scene, move |executor| {
            executor.set_desired_update_rate(rate as f32);
            executor.add_plugin(KitPlugin::default());
        });
        sim.run(3);
        sim.drive(hero, forward(), rate);
        sim.drive(hero, Command::default(), rate / 5);
        sim.drive(hero, jump(), (0.639 * rate as f32).round() as usize);
        assert_near(parts::position(sim.graph(), hero), [0.0, 2.01, 5.0], 0.01);
    }
}

#[test]
fn a_short_thin_character_climbs_steps_taller_than_its_radius() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    parts::body(graph, "step", at(0.0, 0.175, 7.0), STATIC, cuboid(6.0, 0.35, 10.0));
    parts::body(graph, "wall", at(0.0, 0.375, 9.0), STATIC, cuboid(6.0, 0.75, 6.0));
    let hero = character(graph, Kind::Walker, at(0.0, 0.6, 0.0));
    let capsule = graph[hero].children()[0];
    graph[capsule]
        .as_collider_mut()
        .set_shape(fyrox::scene::collider::ColliderShape::capsule_y(0.4, 0.2));
    let mut sim = Sim::new(scene);
    sim.drive(hero, forward(), 120);
    assert_near(sim.character(hero).feet(), [0.0, 0.36, 5.79], 0.005);
}

#[test]
fn the_ground_below_is_found_from_the_air() {
    let mut scene = plain();
    let hero = character(&mut scene.graph, Kind::Jumper, at(3.0, 10.0, 4.0));
    let mut sim = Sim::new(scene);
    sim.run(1);
    for reach in [20.0, f32::MAX, f32::INFINITY] {
        assert_near(sim.character(hero).ground_below(reach).unwrap().point, [3.0, 0.0, 4.0], 1e-3);
    }
    assert_eq!(sim.character(hero).ground_below(5.0), None);
}

#[test]
fn a_removed_character_is_gone_before_the_next_tick() {
    let mut scene = plain();
    let hero = character(&mut scene.graph, Kind::Walker, at(0.0, 0.0, 0.0));
    let mut sim = Sim::new(scene);
    sim.run(1);
    sim.graph().remove_node(hero);

    assert!(CharacterMut::of(sim.graph(), hero).is_none());
    assert_eq!(Character::all(sim.graph()).count(), 0);
}

#[test]
fn asking_for_the_character_on_another_node_leaves_the_scene_alone() {
    let mut scene = parts::scene();
    let pose = Isometry3::rotation(Vector3::y() * 3.0);
    let wall = parts::body(&mut scene.graph, "wall", pose, STATIC, cuboid(4.0, 4.0, 1.0));

    assert!(CharacterMut::of(&mut scene.graph, wall).is_none());
    assert_eq!(**scene.graph[wall].local_transform().rotation(), pose.rotation);
}
