//! The route finder. Each mechanic has a level that can be finished with it and not without.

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
    CharacterJumper, FieldShape, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit,
    RigidbodyWalker,
};
use planetwalk_tests::parts::{self, at, cuboid};
use std::time::Duration;

type Point = [f32; 3];

/// A level that is being built, with its player's feet at the origin.
struct Sketch(Scene);

impl Sketch {
    fn new(controller: impl ScriptTrait) -> Self {
        Log::enable_writing_to_stdout(false);
        let mut sketch = Self(parts::scene());
        let player =
            parts::person(&mut sketch.0.graph, "player", at(0.0, 0.0, 0.0), RigidBodyType::Dynamic);
        sketch.attach(player, controller);
        sketch
    }

    /// A walker on a deck 4 m square.
    fn deck() -> Self {
        let mut sketch = Self::new(RigidbodyWalker::default());
        sketch.slab([0.0; 3], [4.0, 4.0]);
        sketch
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

    fn search(self, options: Options) -> (Found, Trial) {
        let mut trial = Trial::of_scene(self.0);
        // Long enough that it is never the clock that ends a search.
        let options = Options { time_limit: Duration::from_secs(3000), ..options };
        (route::find(&mut trial, options, &mut |_| {}), trial)
    }

    /// Returns the route's time, after replaying it.
    #[track_caller]
    fn assert_found(self) -> f32 {
        let (found, mut trial) = self.search(Options::default());
        let Some(replay) = found.replay else { panic!("missed {:?}", found.report.missed) };
        trial.restart();
        trial.play(replay.commands());
        assert!(trial.progress().is_finished && trial.progress().respawns == 0);
        found.report.seconds
    }

    #[track_caller]
    fn assert_not_found(self) {
        let (found, _) = self.search(Options::default());
        assert!(
            found.replay.is_none() && !found.is_out_of_time,
            "found in {} s",
            found.report.seconds
        );
        assert_eq!(found.report.missed.iter().map(|it| &it.name[..]).collect::<Vec<_>>(), ["goal"]);
    }
}

fn small() -> Volume {
    Volume::Ball { radius: 0.5 }
}

#[test]
fn a_gap_needs_a_jump() {
    let level = |can_jump: bool, gap: f32| {
        let mut sketch =
            Sketch::new(RigidbodyWalker { can_jump: can_jump.into(), ..Default::default() });
        sketch.slab([0.0; 3], [4.0, 4.0]);
        sketch.finish([0.0, 0.0, 4.0 + gap]);
        sketch
    };
    // A jump from the very edge covers 6.4 m, and the round foot adds some at each end.
    level(true, 6.5).assert_found();
    level(false, 4.0).assert_not_found();
    level(true, 9.0).assert_not_found();
}

#[test]
fn a_wide_gap_needs_the_ferry_and_a_wait_for_it() {
    let level = |ferry: Option<f32>| {
        let mut sketch = Sketch::deck();
        sketch.finish([0.0, 0.0, 34.0]);
        let raft = sketch.slab([0.0, 0.0, 30.0], [2.0, 2.0]);
        if let Some(distance) = ferry {
            sketch.0.graph[raft]
                .as_rigid_body_mut()
                .set_body_type(RigidBodyType::KinematicPositionBased);
            let velocity = Vector3::new(0.0, 0.0, -2.0).into();
            sketch.attach(
                raft,
                MovingPlatform { velocity, distance: distance.into(), ..Default::default() },
            );
        }
        sketch
    };
    // It comes within a jump after 10 s, and must then bring the player most of the way back.
    let seconds = level(Some(26.0)).assert_found();
    assert!((20.0..27.0).contains(&seconds), "{seconds}");
    level(None).assert_not_found();
    level(Some(15.0)).assert_not_found();
}

#[test]
fn hazards_on_a_ferrys_way_are_dodged_from_side_to_side() {
    let level = |lanes: &[f32]| {
        let mut sketch = Sketch::deck();
        sketch.finish([0.0, 0.0, 50.0]);
        let kind = RigidBodyType::KinematicPositionBased;
        let raft = sketch.body([0.0, -0.1, 4.0], kind, cuboid(4.0, 0.2, 1.0));
        let velocity = Vector3::new(0.0, 0.0, 4.0).into();
        sketch
            .attach(raft, MovingPlatform { velocity, distance: 42.0.into(), ..Default::default() });
        for z in [15.0, 25.0, 35.0] {
            for lane in lanes {
                let x = if z == 25.0 { -lane } else { *lane };
                let wall = Volume::Box { size: Vector3::new(6.0, 12.0, 0.5) }.into();
                sketch.thing("wall", [x, 0.0, z], Hazard { volume: wall, ..Default::default() });
            }
        }
        sketch
    };
    level(&[3.0]).assert_found();
    level(&[3.0, -3.0]).assert_not_found();
}

/// Floors 2.3 m apart in a shaft that they fill.
fn shaft(floors: [f32; 2], is_one_way: bool) -> Sketch {
    let mut sketch = Sketch::new(RigidbodyWalker { jump_height: 2.6.into(), ..Default::default() });
    for (x, z, width, length) in
        [(2.5, 0.0, 1.0, 6.0), (-2.5, 0.0, 1.0, 6.0), (0.0, 2.5, 6.0, 1.0), (0.0, -2.5, 6.0, 1.0)]
    {
        sketch.body([x, 0.0, z], RigidBodyType::Static, cuboid(width, 30.0, length));
    }
    for height in [0.0].into_iter().chain(floors) {
        let floor = sketch.slab([0.0, height, 0.0], [4.0, 4.0]);
        if is_one_way {
            sketch.attach(floor, OneWayPlatform::default());
        }
    }
    sketch.goal([0.0, floors[1] + 1.0, 0.0]);
    sketch
}

#[test]
fn a_shaft_is_climbed_through_one_way_floors() {
    shaft([2.3, 4.6], true).assert_found();
    shaft([2.3, 4.6], false).assert_not_found();
    shaft([2.3, 7.0], true).assert_not_found();
}

#[test]
fn a_shaft_is_descended_by_dropping() {
    shaft([-2.3, -4.6], true).assert_found();
    shaft([-2.3, -4.6], false).assert_not_found();
}

#[test]
fn a_moon_needs_a_hop_into_its_field() {
    let level = |gap: f32, has_field: bool| {
        let mut sketch = Sketch::new(RigidbodyWalker::default());
        sketch.planet([0.0, -5.0, 0.0], 5.0);
        let moon = sketch.planet([9.0 + gap, -5.0, 0.0], 4.0);
        if !has_field {
            sketch.0.graph[moon].remove_all_scripts();
        }
        sketch.goal([13.0 + gap, -5.0, 0.0]);
        sketch
    };
    level(5.0, true).assert_found();
    level(5.0, false).assert_not_found();
    level(9.0, true).assert_not_found();
}

#[test]
fn a_far_planet_needs_the_moon_that_orbits_between() {
    let level = |degrees_per_second: f32| {
        let mut sketch = Sketch::new(RigidbodyWalker::default());
        sketch.planet([0.0, -3.0, 0.0], 3.0);
        sketch.planet([42.0, -3.0, 0.0], 3.0);
        sketch.goal([45.0, -3.0, 0.0]);
        let around = parts::pivot(&mut sketch.0.graph, "sun", at(21.0, -3.0, 0.0)).into();
        let ferry = sketch.planet([21.0, -3.0, 12.0], 2.0);
        let degrees_per_second = (Vector3::y() * degrees_per_second).into();
        sketch.attach(ferry, Orbit { around, degrees_per_second, ..Default::default() });
        sketch
    };
    level(15.0).assert_found();
    level(0.0).assert_not_found();
}

#[test]
fn a_high_shelf_needs_the_pad() {
    let level = |pad: Option<f32>, is_aimed: bool| {
        let mut sketch = Sketch::deck();
        sketch.finish([0.0, 9.0, 7.0]);
        let target = parts::pivot(&mut sketch.0.graph, "target", at(0.0, 9.0, 6.0));
        if let Some(speed) = pad {
            let target = if is_aimed { target } else { Handle::NONE };
            let pad = LaunchPad {
                speed: speed.into(),
                target: target.into(),
                radius: 0.5.into(),
                ..Default::default()
            };
            sketch.thing("pad", [1.2, 0.0, 1.2], pad);
        }
        sketch
    };
    level(Some(15.0), true).assert_found();
    level(Some(15.0), false).assert_found();
    level(Some(9.0), false).assert_not_found();
    level(None, false).assert_not_found();
}

#[test]
fn a_hazard_is_jumped_or_else_bars_the_way() {
    let level = |height: f32| {
        let mut sketch = Sketch::deck();
        sketch.slab([0.0, 0.0, 8.0], [4.0, 12.0]);
        sketch.goal([0.0, 0.0, 12.0]);
        let volume = Volume::Box { size: Vector3::new(30.0, 2.0 * height, 1.0) }.into();
        sketch.thing("fire", [0.0, 0.0, 6.0], Hazard { volume, ..Default::default() });
        sketch
    };
    level(0.8).assert_found();
    level(5.0).assert_not_found();
}

#[test]
fn a_crate_that_fills_a_tunnel_is_pushed_out() {
    let mut sketch = Sketch::deck();
    sketch.slab([0.0, 0.0, 12.0], [1.6, 20.0]);
    sketch.body([0.0, 2.7, 7.0], RigidBodyType::Static, cuboid(30.0, 1.0, 4.0));
    for side in [-1.0, 1.0] {
        sketch.body([8.8 * side, 0.0, 7.0], RigidBodyType::Static, cuboid(16.0, 9.0, 4.0));
    }
    sketch.body([0.0, 0.7, 7.0], RigidBodyType::Dynamic, cuboid(1.4, 1.4, 1.4));
    sketch.goal([0.0, 0.0, 13.0]);
    sketch.assert_found();
}

#[test]
fn a_tank_turns_round_and_jumps() {
    let mut sketch = Sketch::new(CharacterJumper::default());
    sketch.slab([0.0; 3], [4.0, 4.0]);
    sketch.finish([-9.0, 12.0, -12.0]);
    let (found, _) = sketch.search(Options::default());
    let commands = found.replay.expect("a route").commands().to_vec();
    assert!(
        commands.iter().all(|command| command.turn == Default::default()),
        "a tank has no mouse"
    );
}

#[test]
fn open_ground_is_crossed_in_a_straight_line() {
    let mut sketch = Sketch::deck();
    sketch.slab([0.0; 3], [100.0, 100.0]);
    sketch.goal([-24.0, 0.0, -32.0]);
    // 39 m to the goal's edge, at 5 m/s.
    let seconds = sketch.assert_found();
    assert!((7.7..8.0).contains(&seconds), "{seconds}");
}

#[test]
fn the_nearer_beacon_is_left_for_last_when_there_is_no_way_back_from_it() {
    let mut sketch = Sketch::deck();
    sketch.slab([0.0, 0.0, -12.0], [3.0, 20.0]);
    sketch.finish([0.0, -6.0, 5.0]);
    for (name, place) in [("below", [1.0, -6.0, 4.0]), ("far", [0.0, 0.0, -20.0])] {
        sketch.thing(name, place, Beacon { volume: small().into(), ..Default::default() });
    }
    sketch.assert_found();
}

#[test]
fn stardust_is_fetched_before_each_of_two_drops_that_cannot_be_undone() {
    let mut sketch = Sketch::deck();
    sketch.finish([0.0, -12.0, 10.0]);
    sketch.slab([0.0, -6.0, 5.0], [4.0, 4.0]);
    for [y, z] in [[0.0, 0.0], [-6.0, 5.0]] {
        sketch.slab([-12.0, y, z], [20.0, 1.0]);
        let (stardust, beacon) = (small().into(), small().into());
        sketch.thing("far", [-20.0, y, z], Stardust { volume: stardust, ..Default::default() });
        let below = [1.0, y - 6.0, z + 4.0];
        sketch.thing("below", below, Beacon { volume: beacon, ..Default::default() });
    }
    let (found, _) = sketch.search(Options { needs_stardust: true, ..Options::default() });
    assert!(found.replay.is_some(), "{:?}", found.report.missed);
}

/// Whether each jump of the route over a gap is forgiving, if there is a route.
fn jumps_over(gap: f32, is_forgiving: bool) -> Option<Vec<bool>> {
    let mut sketch = Sketch::deck();
    sketch.finish([0.0, 0.0, 4.0 + gap]);
    let (found, mut trial) = sketch.search(Options { is_forgiving, ..Options::default() });
    Some(route::jumps(&mut trial, &found.replay?).iter().map(|jump| jump.is_forgiving).collect())
}

#[test]
fn a_jump_that_needs_the_very_edge_is_not_forgiving() {
    assert!(jumps_over(6.5, false).is_some_and(|jumps| jumps.contains(&false)));
    assert_eq!(jumps_over(6.5, true), None);
    assert_eq!(jumps_over(4.5, true), Some(vec![true]));
}

#[test]
fn a_jump_onto_a_post_is_not_forgiving_but_onto_a_table_it_is() {
    let is_found = |width: f32, is_forgiving| {
        let mut sketch = Sketch::new(RigidbodyWalker { speed: 12.0.into(), ..Default::default() });
        sketch.slab([0.0; 3], [2.0, 8.0]);
        sketch.slab([0.0, 0.0, 16.0], [width, 4.0]);
        sketch.finish([0.0, 0.0, 28.0]);
        sketch.search(Options { is_forgiving, ..Options::default() }).0.replay.is_some()
    };
    // Five degrees are a metre at this distance.
    assert_eq!(
        [is_found(0.1, false), is_found(0.1, true), is_found(3.0, true)],
        [true, false, true]
    );
}

fn with_stardust() -> Sketch {
    let mut sketch = Sketch::deck();
    sketch.slab([0.0; 3], [12.0, 12.0]);
    sketch.goal([0.0, 0.0, 5.0]);
    for (name, place) in [("low", [-4.0, 3.5, -4.0]), ("high", [4.0, 12.0, -4.0])] {
        sketch.thing(name, place, Stardust { volume: small().into(), ..Default::default() });
    }
    sketch
}

#[test]
fn stardust_that_is_out_of_reach_is_named_with_the_nearest_place() {
    let (found, _) = with_stardust().search(Options::default());
    assert!(found.report.is_found && found.report.seconds < 1.0);
    assert_eq!(found.report.reached, ["goal", "low"]);
    let [missed] = &found.report.missed[..] else { panic!("{:?}", found.report.missed) };
    assert_eq!((&missed.name[..], missed.at), ("high", [4.0, 12.0, -4.0]));
    assert!(
        (Vector3::from(missed.nearest) - Vector3::new(4.0, 0.0, -4.0)).norm() < 1.0,
        "{missed:?}"
    );
    assert!(found.report.ground.len() > 80);

    let (found, _) = with_stardust().search(Options { needs_stardust: true, ..Options::default() });
    assert!(found.replay.is_none());
}

#[test]
fn a_seed_gives_the_same_route_on_any_number_of_cores() {
    let commands = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut sketch = Sketch::deck();
            let stones = [[5.0, 1.0, 4.0], [9.0, 2.0, -1.0], [15.0, 1.0, 0.0]];
            stones.into_iter().for_each(|top| _ = sketch.slab(top, [1.5, 1.5]));
            let raft = sketch.body(
                [21.0, 1.0, 15.0],
                RigidBodyType::KinematicPositionBased,
                cuboid(2.0, 0.2, 2.0),
            );
            let velocity = Vector3::new(0.0, 0.0, -3.0).into();
            sketch.attach(
                raft,
                MovingPlatform { velocity, distance: 20.0.into(), ..Default::default() },
            );
            sketch.finish([28.0, 1.0, 0.0]);
            sketch
                .search(Options { seed, ..Options::default() })
                .0
                .replay
                .expect("a route")
                .commands()
                .to_vec()
        })
    };
    assert!(commands(1, 7) == commands(3, 7));
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    let mut sketch = Sketch::deck();
    sketch.finish([0.0, 0.0, 8.0]);
    let options = Options { time_limit: Duration::ZERO, ..Options::default() };
    let found = route::find(&mut Trial::of_scene(sketch.0), options, &mut |_| {});
    assert!(found.is_out_of_time && found.replay.is_none());
}
