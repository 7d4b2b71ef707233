//! What a programmer can do with switches. The scenarios cover how they work.

use super::*;
use fyrox::graph::SceneGraph;
use planetwalk_kit::{
    CharacterEvent, Crumble, CrumbleState, Forecast, PowerEffect, Powered, SavedSwitches,
    SceneEvent, Surface, Switch, SwitchMode, SwitchShape, crumble_state, exists, has_power,
    is_switch_on, scene_events, set_switch, timer_left,
};
use planetwalk_tests::Sim;

fn switch(graph: &mut Graph, pose: Isometry3<f32>, mode: SwitchMode) -> Handle<Node> {
    let node = parts::pivot(graph, "switch", pose);
    with(graph, node, Switch { mode: mode.into(), radius: 0.4.into(), ..Default::default() })
}

fn powered(by: Handle<Node>) -> Powered {
    Powered { by: vec![by].into(), ..Default::default() }
}

/// A block that travels 4 m up in 2 s.
fn lift(graph: &mut Graph, pose: Isometry3<f32>, by: Handle<Node>) -> Handle<Node> {
    let lift = parts::body(graph, "lift", pose, KINEMATIC, cuboid(4.0, 0.4, 4.0));
    let (velocity, distance) = (Vector3::new(0.0, 2.0, 0.0).into(), 4.0.into());
    with(graph, lift, MovingPlatform { velocity, distance, ..Default::default() });
    with(graph, lift, Powered { effect: PowerEffect::Travel.into(), ..powered(by) })
}

/// Runs ticks, and returns the scene's events.
fn watch(sim: &mut Sim, ticks: usize) -> Vec<SceneEvent> {
    let tick = |_| {
        sim.run(1);
        scene_events(sim.graph())
    };
    (0..ticks).flat_map(tick).collect()
}

#[test]
fn either_character_is_told_when_it_enters_and_leaves_a_box() {
    for kind in BOTH {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let switch = parts::pivot(graph, "box", at(2.5, 1.0, 5.0));
        let shape = SwitchShape::Box { size: Vector3::new(6.0, 2.0, 2.0) }.into();
        with(graph, switch, Switch { shape, ..Default::default() });
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        let mut seen = Vec::new();
        for _ in 0..120 {
            sim.drive(hero, forward(), 1);
            let hero = sim.character(hero);
            let is_of_switch = |event: &&_| {
                [CharacterEvent::EnteredSwitch { switch }, CharacterEvent::LeftSwitch { switch }]
                    .contains(event)
            };
            seen.extend(hero.events().iter().filter(is_of_switch).map(|it| (*it, hero.feet().z)));
        }
        let [
            (CharacterEvent::EnteredSwitch { .. }, near),
            (CharacterEvent::LeftSwitch { .. }, far),
        ] = seen[..]
        else {
            panic!("{kind:?}: {seen:?}");
        };
        assert!((near - 3.5).abs() < 0.1 && (far - 6.5).abs() < 0.2, "{kind:?}: {near}, {far}");
    }
}

#[test]
fn a_switch_on_a_mover_comes_to_a_character_that_stands_still() {
    for kind in BOTH {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let cart = parts::pivot(graph, "cart", at(0.0, 0.0, -4.0));
        with(graph, cart, travelling(0.0, 0.0, 2.0));
        let button = switch(graph, at(0.0, 1.0, -0.9), SwitchMode::Latch);
        graph.link_nodes(button, cart);
        character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(117);
        assert_eq!(is_switch_on(sim.graph(), button), Some(false));
        sim.run(6);
        assert_eq!(is_switch_on(sim.graph(), button), Some(true));
    }
}

#[test]
fn a_timer_that_code_sets_sends_a_lift_there_and_back_with_an_event_for_each_change() {
    let mut scene = plain();
    let switch = switch(&mut scene.graph, at(9.0, 0.0, 0.0), SwitchMode::Timer { seconds: 3.0 });
    let lift = lift(&mut scene.graph, at(0.0, 1.0, 0.0), switch);
    let mut sim = Sim::new(scene);
    assert_eq!(watch(&mut sim, 30), []);
    assert_eq!((is_switch_on(sim.graph(), lift), has_power(sim.graph(), switch)), (None, None));

    set_switch(sim.graph(), switch, true);
    assert_eq!(timer_left(sim.graph(), switch), Some(3.0));
    for (is_on, stop, height) in [(true, 1, 5.0), (false, 0, 1.0)] {
        let expected = [
            SceneEvent::SwitchChanged { switch, is_on },
            SceneEvent::PowerChanged { node: lift, has_power: is_on },
            SceneEvent::MoverArrived { mover: lift, stop },
        ];
        assert_eq!(watch(&mut sim, 170), expected);
        assert_eq!(has_power(sim.graph(), lift), Some(is_on));
        assert_near(parts::position(sim.graph(), lift), [0.0, height, 0.0], 1e-3);
    }
}

#[test]
fn a_mover_with_no_power_reports_each_end() {
    let mut scene = plain();
    let mover = parts::pivot(&mut scene.graph, "ferry", at(0.0, 0.0, 0.0));
    let (velocity, distance) = (Vector3::x().into(), 1.0.into());
    with(&mut scene.graph, mover, MovingPlatform { velocity, distance, ..Default::default() });
    let expected = [1, 0, 1].map(|stop| SceneEvent::MoverArrived { mover, stop });
    assert_eq!(watch(&mut Sim::new(scene), 200), expected);
}

#[test]
fn saved_switches_bring_back_a_lever_a_lift_and_crumbled_ground() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let lever = switch(graph, at(9.0, 0.0, 0.0), SwitchMode::Toggle);
    let lift = lift(graph, at(-9.0, 1.0, 0.0), lever);
    let tile = parts::body(graph, "tile", at(0.0, 2.8, 9.0), STATIC, cuboid(2.0, 0.4, 2.0));
    with(graph, tile, Crumble { respawn: 0.0.into(), ..Default::default() });
    let hero = character(graph, Kind::Walker, at(0.0, 0.0, 0.0));
    let mut sim = Sim::new(scene);
    sim.run(10);
    let saved = SavedSwitches::of(sim.graph());
    let stand_on_tile = |sim: &mut Sim, ticks| {
        sim.control(hero).teleport(Vector3::new(0.0, 3.02, 9.0), Default::default());
        sim.run(ticks);
        sim.character(hero).feet().y
    };

    set_switch(sim.graph(), lever, true);
    assert!(stand_on_tile(&mut sim, 150) < 0.1);
    assert_eq!(crumble_state(sim.graph(), tile), Some(CrumbleState::Gone { seconds_left: None }));
    assert!(!exists(sim.graph(), tile));

    saved.restore(sim.graph());
    assert!(exists(sim.graph(), tile) && is_switch_on(sim.graph(), lever) == Some(false));
    assert!(stand_on_tile(&mut sim, 20) > 2.9);
    assert_near(parts::position(sim.graph(), lift), [-9.0, 1.0, 0.0], 1e-3);
}

#[test]
fn a_crate_that_has_no_power_to_exist_waits_where_it_is() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let button = switch(graph, at(9.0, 0.0, 0.0), SwitchMode::Latch);
    let body = parts::body(graph, "crate", at(0.0, 4.0, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
    with(graph, body, powered(button));
    let mut sim = Sim::new(scene);
    sim.run(90);
    assert_near(parts::position(sim.graph(), body), [0.0, 4.0, 0.0], 0.02);
    set_switch(sim.graph(), button, true);
    sim.run(120);
    assert_near(parts::position(sim.graph(), body), [0.0, 0.5, 0.0], 0.02);
}

/// A walk over a button, through its gate, along a belt and ice, and onto a tile that gives way.
#[test]
fn a_forecast_works_switches_and_surfaces_as_the_scene_does() {
    for kind in BOTH {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        let slab = |graph: &mut Graph, y: f32, z: f32| {
            parts::body(graph, "slab", at(0.0, y - 0.5, z), STATIC, cuboid(30.0, 1.0, 8.0))
        };
        let [_, belt, ice, tile] = [2.0, 10.0, 18.0, 26.0].map(|z| slab(graph, 0.0, z));
        let spring = slab(graph, -4.0, 30.0);
        with(graph, belt, Surface { conveyor: Vector3::x().into(), ..Default::default() });
        with(graph, ice, Surface { grip: 2.0.into(), ..Default::default() });
        with(graph, tile, Crumble::default());
        with(graph, spring, Surface { bounce: 0.8.into(), ..Default::default() });
        let button = switch(graph, at(0.0, 1.0, 2.0), SwitchMode::Latch);
        let gate = parts::body(graph, "gate", at(0.0, 2.0, 4.0), STATIC, cuboid(30.0, 4.0, 0.4));
        with(graph, gate, Powered { invert: true.into(), delay: 0.8.into(), ..powered(button) });
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(5);

        let mut forecast = Forecast::of(sim.graph(), 1.0 / 60.0);
        let mut puppet = forecast.puppet(hero).unwrap();
        let mut has_bounced = false;
        for _ in 0..420 {
            forecast.step(&mut puppet, forward());
            sim.drive(hero, forward(), 1);
            let hero = sim.character(hero);
            assert_near(puppet.feet(), hero.feet().into(), 1e-3);
            has_bounced |=
                hero.events().iter().any(|it| matches!(it, CharacterEvent::Bounced { .. }));
        }
        assert!(has_bounced && puppet.feet().x > 1.0, "{kind:?}: {}", puppet.feet());
    }
}

#[test]
fn a_forecast_can_hold_a_switch_without_changing_the_scene() {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let plate = switch(graph, at(9.0, 0.0, 0.0), SwitchMode::Plate { mass: 5.0 });
    let lift = lift(graph, at(0.0, 1.0, 0.0), plate);
    let bridge = parts::body(graph, "bridge", at(0.0, 1.0, 9.0), STATIC, cuboid(2.0, 0.4, 2.0));
    with(graph, bridge, powered(plate));
    for (is_held, height) in [(true, 3.0), (false, 1.0)] {
        let mut forecast = Forecast::of(graph, 1.0 / 60.0);
        if is_held {
            forecast.hold_switch(plate, true);
        }
        forecast.seek(60);
        assert_eq!(
            (forecast.is_switch_on(plate), forecast.exists(bridge)),
            (Some(is_held), is_held)
        );
        let lift = forecast.pose(lift, 1.0).unwrap().translation.vector;
        assert_near(lift, [0.0, height, 0.0], 0.04);
    }
}
