//! Routes through switches, surfaces and crumbling ground. Each is lost without its mechanic.

use super::*;
use SwitchMode::{Clock, Latch, Plate, Timer, Toggle};
use fyrox::{core::algebra::UnitQuaternion, graph::SceneGraph};

impl TestLevel {
    /// A slab that travels by `way` in four seconds.
    fn lift(&mut self, [x, y, z]: Point, way: Point, power: Powered) -> Handle<Node> {
        let kind = RigidBodyType::KinematicPositionBased;
        let lift = self.body([x, y - 0.1, z], kind, cuboid(3.0, 0.2, 3.0));
        self.travel(lift, way, power)
    }

    fn travel(&mut self, body: Handle<Node>, way: Point, power: Powered) -> Handle<Node> {
        let way = Vector3::from(way);
        self.0.graph[body].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
        let (velocity, distance) = ((way / 4.0).into(), way.norm().into());
        self.attach(body, MovingPlatform { velocity, distance, ..Default::default() });
        self.attach(body, Powered { effect: PowerEffect::Travel.into(), ..power })
    }
}

#[test]
fn a_gate_needs_a_button_that_is_out_of_the_way() {
    let level = |x: f32| {
        let mut level = TestLevel::hall(20.0);
        let button = level.switch("button", [x, 1.0, -5.0], Latch);
        level.gate(12.0, &[button]);
        level
    };
    let seconds = level(5.0).assert_found();
    assert!(seconds < 7.0, "{seconds}");
    level(30.0).assert_not_found();
}

#[test]
fn a_timer_is_beaten_only_if_it_is_long_enough() {
    let level = |seconds: f32| {
        let mut level = TestLevel::hall(40.0);
        let button = level.switch("button", [4.0, 1.0, -4.0], Timer { seconds });
        level.gate(30.0, &[button]);
        level
    };
    // The run from the button's edge into the gate takes 6.6 s.
    level(7.1).assert_found();
    level(6.0).assert_not_found();
}

#[test]
fn a_gate_needs_two_timers_at_once() {
    let level = |seconds: f32| {
        let mut level = TestLevel::hall(20.0);
        let far = level.switch("far", [-5.0, 1.0, -5.0], Timer { seconds });
        let near = level.switch("near", [5.0, 1.0, 3.0], Timer { seconds: 3.0 });
        level.gate(12.0, &[near, far]);
        level
    };
    level(5.5).assert_found();
    level(3.5).assert_not_found();
}

#[test]
fn a_toggle_is_flipped_twice() {
    let level = |mode| {
        let mut level = TestLevel::hall(30.0);
        let lever = level.switch("lever", [4.0, 1.0, 3.0], mode);
        // With the lever on, the way back is open and the way ahead is shut.
        level.slab([0.0, 0.0, -12.0], [12.0, 12.0]);
        level.gate(-6.0, &[lever]);
        let ahead = level.wall(10.0);
        level.attach(ahead, powered(&[lever]));
        let key = level.switch("key", [0.0, 1.0, -15.0], Latch);
        level.gate(20.0, &[key]);
        level
    };
    level(Toggle).assert_found();
    level(Latch).assert_not_found();
}

/// Each button shuts the alcove of the one before, and the last is the nearest to the start.
#[test]
fn three_buttons_are_pressed_in_an_order_that_is_not_the_nearest_first() {
    let mut level = TestLevel::hall(40.0);
    let buttons = [("first", 20.0), ("second", 10.0), ("third", 1.0)].map(|(name, z)| {
        level.slab([13.0, 0.0, z], [2.0, 2.0]);
        level.switch(name, [13.0, 1.0, z], Latch)
    });
    // The alcoves are pens, with a door toward the hall.
    for (z, next) in [(20.0, Some(buttons[1])), (10.0, Some(buttons[2])), (1.0, None)] {
        level.slab([9.0, 0.0, z], [6.0, 2.0]);
        for side in [-1.2, 1.2] {
            level.body([10.5, 2.0, z + side], RigidBodyType::Static, cuboid(8.0, 8.0, 0.4));
        }
        level.body([14.2, 2.0, z], RigidBodyType::Static, cuboid(0.4, 8.0, 2.0));
        if let Some(next) = next {
            let door = level.body([7.0, 2.0, z], RigidBodyType::Static, cuboid(0.4, 8.0, 2.0));
            level.attach(door, powered(&[next]));
        }
    }
    level.gate(30.0, &buttons);
    let (found, mut trial) = level.search(|_| {});
    trial.restart();
    let mut order = Vec::new();
    for &command in found.replay.expect("a route").commands() {
        trial.tick(command);
        let is_on = |it: &_| planetwalk_kit::is_switch_on(trial.graph(), *it) == Some(true);
        let new = buttons.into_iter().filter(|it| !order.contains(it)).find(is_on);
        order.extend(new);
    }
    assert_eq!(order, buttons);
}

#[test]
fn buttons_that_are_not_needed_are_not_gone_to() {
    let mut level = TestLevel::hall(40.0);
    for index in 0..12u8 {
        let z = 2.0 * f32::from(index);
        let button = level.switch("other", [5.0, 1.0, z], Latch);
        let post = level.body([-5.0, 1.0, z], RigidBodyType::Static, cuboid(1.0, 2.0, 1.0));
        level.attach(post, Powered { invert: true.into(), ..powered(&[button]) });
    }
    let buttons = [-3.0, 0.0].map(|x| level.switch("button", [x, 1.0, -5.0], Latch));
    level.gate(30.0, &buttons);
    let seconds = level.assert_found();
    assert!(seconds < 11.5, "{seconds}");
}

#[test]
fn a_lift_is_called_and_then_ridden() {
    let level = |call: Option<f32>| {
        let mut level = TestLevel::deck();
        level.finish([0.0, 12.0, 7.5]);
        let call = call.map(|seconds| level.switch("call", [-1.5, 1.0, -1.5], Timer { seconds }));
        level.lift([0.0, 12.0, 3.8], [0.0, -12.0, 0.0], powered(call.as_slice()));
        level
    };
    level(Some(5.0)).assert_found();
    level(None).assert_not_found();
}

#[test]
fn a_ferry_starts_when_it_is_boarded() {
    let level = |mass: f32| {
        let mut level = TestLevel::deck();
        level.finish([0.0, 0.0, 32.0]);
        let plate =
            Switch { mode: Plate { mass }.into(), radius: 1.5.into(), ..Default::default() };
        let plate = level.thing("plate", [0.0, 0.1, 0.0], plate);
        let power = Powered { delay: 0.5.into(), ..powered(&[plate]) };
        let ferry = level.lift([0.0, 0.0, 4.0], [0.0, 0.0, 24.0], power);
        level.0.graph.link_nodes(plate, ferry);
        level
    };
    level(1.0).assert_found();
    level(500.0).assert_not_found();
}

#[test]
fn a_plate_is_held_until_its_slow_door_is_open() {
    let level = |z: f32| {
        let mut level = TestLevel::hall(40.0);
        let plate = level.switch("plate", [4.0, 0.0, z], Plate { mass: 1.0 });
        let door = level.wall(30.0);
        level.travel(door, [0.0, 12.0, 0.0], powered(&[plate]));
        level
    };
    // The door is over a head for 2.7 s after the plate is left.
    level(19.0).assert_found();
    level(10.0).assert_not_found();
}

#[test]
fn a_raft_runs_once_it_has_power() {
    let level = |x: f32| {
        let mut level = TestLevel::deck();
        level.finish([0.0, 0.0, 32.0]);
        let button = level.switch("button", [x, 1.0, -1.5], Latch);
        let raft = level.lift([0.0, 0.0, 28.0], [0.0, 0.0, -24.0], powered(&[button]));
        *level.0.graph[raft].try_get_script_mut::<Powered>().unwrap().effect = PowerEffect::Run;
        level
    };
    level(1.5).assert_found();
    level(30.0).assert_not_found();
}

#[test]
fn a_lever_turns_gravity_over_to_reach_the_ceiling() {
    let level = |x: f32| {
        let mut level = TestLevel::deck();
        let field = |priority: i32| GravityField {
            shape: FieldShape::Plane.into(),
            priority: priority.into(),
            ..Default::default()
        };
        level.thing("down", [0.0, -20.0, 0.0], field(0));
        let up = level.thing("up", [0.0, 30.0, 0.0], field(1));
        let half_turn = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), std::f32::consts::PI);
        level.0.graph[up].local_transform_mut().set_rotation(half_turn);
        let lever = level.switch("lever", [x, 1.0, -1.5], Toggle);
        level.attach(up, powered(&[lever]));
        level.slab([0.0, 10.2, 8.0], [6.0, 24.0]);
        level.goal([0.0, 10.0, 19.0]);
        level
    };
    level(1.5).assert_found();
    level(30.0).assert_not_found();
}

/// Small tiles a short jump apart, over a gap that is too wide for one.
fn stepping_stones(mut finish: impl FnMut(&mut TestLevel, Handle<Node>, f32)) -> TestLevel {
    let mut level = TestLevel::deck();
    level.finish([0.0, 0.0, 31.0]);
    for index in 0..4u8 {
        let tile = level.slab([0.0, 0.0, 6.5 + 6.0 * f32::from(index)], [2.0, 2.0]);
        finish(&mut level, tile, index.into());
    }
    level
}

#[test]
fn crumbling_ground_is_crossed_unless_it_is_gone_too_soon() {
    let level = |delay: f32| {
        // There is no jump, which could leave a tile in coyote time.
        let mut level =
            TestLevel::new(RigidbodyWalker { can_jump: false.into(), ..Default::default() });
        level.slab([0.0; 3], [4.0, 4.0]);
        level.finish([0.0, 0.0, 19.0]);
        for z in [3.5, 6.5, 9.5, 12.5, 15.5] {
            let tile = level.slab([0.0, 0.0, z], [2.0, 3.0]);
            level.attach(tile, Crumble { delay: delay.into(), respawn: 0.0.into() });
        }
        level
    };
    level(0.7).assert_found();
    level(0.1).assert_not_found();
    stepping_stones(|level, tile, _| _ = level.attach(tile, Crumble::default())).assert_found();
}

#[test]
fn blinking_tiles_are_waited_for() {
    let level = |lag: f32| {
        stepping_stones(|level, tile, index| {
            let clock = Clock { on: 2.5, off: 7.5, phase: -3.0 - lag * index };
            let clock = level.switch("clock", [0.0; 3], clock);
            level.attach(tile, powered(&[clock]));
        })
    };
    level(2.5).assert_found();
    level(5.0).assert_not_found();
}

#[test]
fn a_belt_lengthens_a_jump() {
    let level = |speed: f32| {
        let mut level = TestLevel::deck();
        let belt = level.slab([0.0, 0.0, 6.0], [3.0, 8.0]);
        level.attach(
            belt,
            Surface { conveyor: (Vector3::z() * speed).into(), ..Default::default() },
        );
        level.finish([0.0, 0.0, 24.0]);
        level
    };
    level(6.0).assert_found();
    level(0.0).assert_not_found();
}

#[test]
fn a_spring_throws_a_player_up_to_a_shelf() {
    let level = |bounce: f32| {
        let mut level = TestLevel::deck();
        let spring = level.slab([0.0, 0.0, 3.5], [3.0, 3.0]);
        level.attach(spring, Surface { bounce: bounce.into(), ..Default::default() });
        level.finish([0.0, 4.5, 8.0]);
        level
    };
    level(0.9).assert_found();
    level(0.0).assert_not_found();
}

#[test]
fn an_icy_slope_gives_the_speed_for_a_wide_gap() {
    let level = |grip: f32| {
        let mut level = TestLevel::deck();
        // It is 40 m long and falls by 30°, from the deck's edge to a flat lip.
        let slope =
            level.body([0.0, -10.087, 19.27], RigidBodyType::Static, cuboid(4.0, 0.2, 40.0));
        let tilt = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 30f32.to_radians());
        level.0.graph[slope].local_transform_mut().set_rotation(tilt);
        let lip = level.slab([0.0, -20.0, 38.6], [4.0, 4.0]);
        for ice in [slope, lip] {
            level.attach(ice, Surface { grip: grip.into(), ..Default::default() });
        }
        level.slab([0.0, -20.0, 62.0], [8.0, 16.0]);
        level.goal([0.0, -20.0, 66.0]);
        level
    };
    level(1.0).assert_found();
    level(0.0).assert_not_found();
}

#[test]
fn stardust_that_opens_a_gate_is_fetched_though_it_was_not_asked_for() {
    let mut level = TestLevel::hall(20.0);
    let dust = [-5.0, 5.0].map(|x| level.thing("dust", [x, 1.0, -4.0], Stardust::default()));
    level.gate(12.0, &dust);
    level.assert_found();
}

#[test]
fn a_hazard_is_switched_off_and_the_goal_switched_on() {
    let level = |when: PowerRule| {
        let mut level = TestLevel::new(RigidbodyWalker::default());
        level.slab([0.0, 0.0, 7.0], [12.0, 26.0]);
        let volume = Volume::Box { size: Vector3::new(30.0, 12.0, 1.0) }.into();
        let fire = level.thing("fire", [0.0, 0.0, 8.0], Hazard { volume, ..Default::default() });
        let [near, far, beyond] = [[5.0, 1.0, -4.0], [5.0, 1.0, 12.0], [40.0, 1.0, 0.0]]
            .map(|place| level.switch("button", place, Latch));
        level.attach(fire, Powered { invert: true.into(), ..powered(&[near]) });
        let goal = level.goal([0.0, 0.0, 18.0]);
        level.attach(goal, Powered { when: when.into(), ..powered(&[far, beyond]) });
        level
    };
    level(PowerRule::Any).assert_found();
    level(PowerRule::All).assert_not_found();
}
