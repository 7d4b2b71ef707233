//! The kit under a stock executor: at other tick rates, and after a hitch.

use super::*;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::collider::ColliderShape,
};
use planetwalk_kit::{GravityBody, GravityField, KitPlugin, LaunchPad, OneWayPlatform, Spin};
use planetwalk_tests::Sim;

/// Ticks a second, and the seconds that every tenth tick is late by.
#[derive(Clone, Copy, Debug, Visit, Reflect)]
struct Pace {
    rate: f32,
    hitch: f32,
    ticks: u32,
}

fn paces() -> impl Iterator<Item = (Kind, Pace)> {
    let steady = [30.0, 60.0, 144.0, 240.0].map(|rate| (rate, 0.0));
    let hitching = [(30.0, 0.3), (60.0, 0.3), (60.0, 10.0), (240.0, 1.0)];
    let paces =
        steady.into_iter().chain(hitching).map(|(rate, hitch)| Pace { rate, hitch, ticks: 0 });
    paces.flat_map(|pace| BOTH.map(|kind| (kind, pace)))
}

impl Plugin for Pace {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let is_late = |tick: u32| self.hitch > 0.0 && tick % 10 == 9;
        assert_eq!(context.dt > 0.2, is_late(self.ticks), "the executor makes a hitch one step");
        if *context.lag > 0.0 {
            *context.lag = if is_late(self.ticks + 1) { self.hitch } else { 3.0 / self.rate };
        }
        self.ticks += 1;
        Ok(())
    }
}

impl Pace {
    fn start(self, scene: Scene) -> Sim {
        Sim::with(scene, move |executor| {
            executor.set_desired_update_rate(self.rate);
            executor.set_throttle_threshold(0.2);
            executor.set_throttle_frame_interval(0);
            executor.add_plugin(self);
            executor.add_plugin(KitPlugin::default());
        })
    }

    /// At least this much time passes in so many ticks.
    fn ticks_in(self, seconds: f32) -> usize {
        (seconds * self.rate).ceil() as usize
    }
}

#[test]
fn a_rider_and_a_crate_stay_on_a_turning_shuttle() {
    for (kind, pace) in paces() {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        let deck =
            parts::body(graph, "deck", at(0.0, -0.25, 0.0), KINEMATIC, cuboid(8.0, 0.5, 8.0));
        with(graph, deck, travelling(3.0, 1.0, 0.0));
        with(graph, deck, Spin::default());
        let hero = character(graph, kind, at(2.0, 0.0, 0.0));
        let cargo = parts::body(graph, "crate", at(-2.0, 0.5, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
        let mut sim = pace.start(scene);
        let on_deck = |sim: &mut Sim| {
            let pose = |node| planetwalk_kit::true_pose(sim.graph(), node).unwrap();
            let [deck, hero, cargo] = [deck, hero, cargo].map(pose);
            [hero, cargo].map(|it| deck.inv_mul(&it).translation.vector)
        };
        sim.run(pace.ticks_in(1.5));
        let before = on_deck(&mut sim);
        sim.run(pace.ticks_in(3.0));
        let after = on_deck(&mut sim);
        let slips = [0, 1].map(|it| (after[it] - before[it]).norm());
        assert!(slips[0] < 0.01 && slips[1] < 0.1, "{kind:?} at {pace:?}: {slips:?}");
        assert!(sim.character(hero).is_grounded() && after[1].y > 0.7, "{kind:?} at {pace:?}");
    }
}

#[test]
fn a_walk_round_a_planet_never_leaves_the_ground_and_a_crate_lands_on_it() {
    for (kind, pace) in paces() {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        let planet =
            parts::body(graph, "planet", at(0.0, 0.0, 0.0), STATIC, ColliderShape::ball(10.0));
        with(graph, planet, GravityField::default());
        let hero = character(graph, kind, at(0.0, 10.0, 0.0));
        let cargo = parts::body(graph, "crate", at(16.0, 0.0, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
        with(graph, cargo, GravityBody::default());
        let mut sim = pace.start(scene);
        sim.run(3);
        for _ in 0..pace.ticks_in(4.0) {
            sim.drive(hero, forward(), 1);
            let height = parts::position(sim.graph(), hero).norm() - 10.0;
            assert!(
                sim.character(hero).is_grounded() && height.abs() < 0.03,
                "{kind:?} at {pace:?}"
            );
        }
        assert!(sim.character(hero).up().y < -0.3, "{kind:?} at {pace:?} went too slowly");
        let height = parts::position(sim.graph(), cargo).norm() - 10.0;
        assert!((height - 0.5).abs() < 0.05, "{pace:?}: the crate is {height} m up");
    }
}

#[test]
fn a_jump_goes_up_through_a_one_way_ledge_and_lands_on_it() {
    for (kind, pace) in paces() {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let ledge = parts::body(graph, "ledge", at(0.0, 1.85, 0.0), STATIC, cuboid(4.0, 0.1, 4.0));
        with(graph, ledge, OneWayPlatform::default());
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = pace.start(scene);
        sim.run(3);
        sim.drive(hero, jump(), pace.ticks_in(1.5));
        let feet = parts::position(sim.graph(), hero);
        assert!((feet.y - 1.91).abs() < 0.01, "{kind:?} at {pace:?}: {feet}");
    }
}

#[test]
fn a_pad_throws_to_its_target() {
    for (kind, pace) in paces() {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let target = parts::pivot(graph, "target", at(0.0, 0.0, 12.0));
        let pad = parts::pivot(graph, "pad", at(0.0, 0.0, 0.0));
        with(graph, pad, LaunchPad { target: target.into(), ..Default::default() });
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = pace.start(scene);
        sim.run(pace.ticks_in(3.0));
        let miss = (sim.character(hero).feet() - Vector3::z() * 12.0).norm();
        assert!(miss < 0.3, "{kind:?} at {pace:?}: {miss} m");
    }
}

#[test]
fn the_kit_keeps_to_a_step_that_the_scene_sets_for_its_physics() {
    let mut scene = plain();
    scene.graph.physics.integration_parameters.dt = Some(0.01);
    let hero = character(&mut scene.graph, Kind::Walker, at(0.0, 0.0, 0.0));
    let mut sim = Pace { rate: 60.0, hitch: 1.0, ticks: 0 }.start(scene);
    sim.run(3);
    sim.drive(hero, forward(), 100);
    assert_near(parts::position(sim.graph(), hero), [0.0, 0.01, 5.0], 0.01);
    assert_eq!(sim.graph().physics.integration_parameters.dt, Some(0.01));
}

#[test]
fn scenery_never_changes_the_tick_at_which_a_distant_edit_is_noticed() {
    let noticed_after = |scenery: usize| {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let block = |n| {
            parts::body(graph, "", at(n as f32 * 3.0, 0.5, 50.0), STATIC, cuboid(1.0, 1.0, 1.0))
        };
        let blocks: Vec<_> = (0..20).map(block).collect();
        let hero = character(graph, Kind::Jumper, at(0.0, 0.0, 0.0));
        (0..scenery).for_each(|_| _ = parts::pivot(graph, "scenery", at(0.0, 9.0, 0.0)));
        let mut sim = Sim::new(scene);
        sim.run(37);
        sim.graph()[blocks[7]].set_position(Vector3::y() * 0.5);
        let is_noticed = |_: &usize| {
            sim.run(1);
            sim.character(hero).feet().norm() > 0.1
        };
        (0..100).find(is_noticed).expect("the block is noticed")
    };
    assert_eq!([13, 500].map(noticed_after), [noticed_after(0); 2]);
}
