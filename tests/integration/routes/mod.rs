//! The route finder, in levels that are built for each test.

mod jumps;
mod mechanics;
mod speed;
mod switches;
mod tours;
mod traps;

use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        log::Log,
        pool::Handle,
    },
    scene::{Scene, collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use planetwalk_game::{
    Trial,
    route::{self, Found, Options},
    rules::{Beacon, Goal, Hazard, Stardust, Volume},
};
use planetwalk_kit::{
    CharacterJumper, Crumble, FieldShape, GravityField, LaunchPad, MovingPlatform, OneWayPlatform,
    Orbit, PowerEffect, PowerRule, Powered, RigidbodyWalker, Surface, Switch, SwitchMode,
};
use planetwalk_tests::parts::{self, at, cuboid};
use std::time::Duration;

type Point = [f32; 3];

/// A level that is being built, with its player's feet at the origin.
struct TestLevel(Scene);

impl TestLevel {
    fn new(controller: impl ScriptTrait) -> Self {
        Log::enable_writing_to_stdout(false);
        let mut level = Self(parts::scene());
        let player =
            parts::person(&mut level.0.graph, "player", at(0.0, 0.0, 0.0), RigidBodyType::Dynamic);
        level.attach(player, controller);
        level
    }

    /// A walker on a deck 4 m square.
    fn deck() -> Self {
        let mut level = Self::new(RigidbodyWalker::default());
        level.slab([0.0; 3], [4.0, 4.0]);
        level
    }

    fn body(
        &mut self,
        [x, y, z]: Point,
        kind: RigidBodyType,
        shape: ColliderShape,
    ) -> Handle<Node> {
        parts::body(&mut self.0.graph, "solid", at(x, y, z), kind, shape)
    }

    /// The middle of its top is at `top`.
    fn slab(&mut self, [x, y, z]: Point, [width, length]: [f32; 2]) -> Handle<Node> {
        self.body([x, y - 0.1, z], RigidBodyType::Static, cuboid(width, 0.2, length))
    }

    fn planet(&mut self, centre: Point, radius: f32) -> Handle<Node> {
        let planet =
            self.body(centre, RigidBodyType::KinematicPositionBased, ColliderShape::ball(radius));
        self.attach(
            planet,
            GravityField { shape: FieldShape::Sphere { radius }.into(), ..Default::default() },
        )
    }

    fn attach(&mut self, node: Handle<Node>, script: impl ScriptTrait) -> Handle<Node> {
        self.0.graph[node].add_script(script);
        node
    }

    fn thing(&mut self, name: &str, [x, y, z]: Point, script: impl ScriptTrait) -> Handle<Node> {
        let node = parts::pivot(&mut self.0.graph, name, Isometry3::translation(x, y, z));
        self.attach(node, script)
    }

    fn goal(&mut self, place: Point) -> Handle<Node> {
        self.thing("goal", place, Goal { volume: small().into(), ..Default::default() })
    }

    /// A slab with the goal on it.
    fn finish(&mut self, top: Point) {
        self.slab(top, [4.0, 4.0]);
        self.goal(top);
    }

    /// A walker on a floor 12 m wide, from 6 m behind to `length` ahead, with the goal at its end.
    fn hall(length: f32) -> Self {
        let mut level = Self::new(RigidbodyWalker::default());
        level.slab([0.0, 0.0, length / 2.0 - 3.0], [12.0, length + 6.0]);
        level.goal([0.0, 0.0, length - 1.0]);
        level
    }

    fn switch(&mut self, name: &str, place: Point, mode: SwitchMode) -> Handle<Node> {
        self.thing(
            name,
            place,
            Switch { mode: mode.into(), radius: 0.4.into(), ..Default::default() },
        )
    }

    /// A wall across the hall, too high and too wide to get round.
    fn wall(&mut self, z: f32) -> Handle<Node> {
        self.body([0.0, 2.0, z], RigidBodyType::Static, cuboid(30.0, 8.0, 0.4))
    }

    /// A wall that is gone while all of these are on.
    fn gate(&mut self, z: f32, by: &[Handle<Node>]) -> Handle<Node> {
        let wall = self.wall(z);
        self.attach(wall, Powered { invert: true.into(), ..powered(by) })
    }

    fn search(self, choose: impl FnOnce(&mut Options)) -> (Found, Trial) {
        let mut trial = Trial::of_scene(self.0);
        let mut options = Options::default();
        // Long enough that it is never the clock that ends a search.
        options.time_limit = Duration::from_secs(3000);
        choose(&mut options);
        (route::find(&mut trial, options, &mut |_| {}), trial)
    }

    /// Returns the route's time, after replaying it.
    #[track_caller]
    fn assert_found(self) -> f32 {
        self.assert_route().1
    }

    /// The route, which has been played to the goal with no respawn, and its time in the report.
    #[track_caller]
    fn assert_route(self) -> (planetwalk_game::replay::Replay, f32) {
        let (found, mut trial) = self.search(|_| {});
        let Some(replay) = found.replay else { panic!("missed {:?}", found.report.missed) };
        trial.restart();
        trial.play(replay.commands());
        assert!(trial.progress().is_finished && trial.progress().respawns == 0);
        (replay, found.report.seconds)
    }

    #[track_caller]
    fn assert_not_found(self) {
        let (found, _) = self.search(|_| {});
        assert!(
            found.replay.is_none() && !found.is_out_of_time,
            "found in {} s",
            found.report.seconds
        );
        assert_eq!(found.report.missed.iter().map(|it| &it.name[..]).collect::<Vec<_>>(), ["goal"]);
    }
}

fn powered(by: &[Handle<Node>]) -> Powered {
    Powered { by: by.to_vec().into(), ..Default::default() }
}

fn small() -> Volume {
    Volume::Ball { radius: 0.5 }
}
