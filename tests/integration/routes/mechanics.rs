//! Each mechanic has a level that can be finished with it and not without.

use super::*;

#[test]
fn a_gap_needs_a_jump() {
    let level = |can_jump: bool, gap: f32| {
        let mut level =
            TestLevel::new(RigidbodyWalker { can_jump: can_jump.into(), ..Default::default() });
        level.slab([0.0; 3], [4.0, 4.0]);
        level.finish([0.0, 0.0, 4.0 + gap]);
        level
    };
    // A jump from the very edge covers 6.4 m, and the round foot adds some at each end.
    level(true, 6.5).assert_found();
    level(false, 4.0).assert_not_found();
    level(true, 9.0).assert_not_found();
}

#[test]
fn a_wide_gap_needs_the_ferry_and_a_wait_for_it() {
    let level = |ferry: Option<f32>| {
        let mut level = TestLevel::deck();
        level.finish([0.0, 0.0, 34.0]);
        let raft = level.slab([0.0, 0.0, 30.0], [2.0, 2.0]);
        if let Some(distance) = ferry {
            level.0.graph[raft]
                .as_rigid_body_mut()
                .set_body_type(RigidBodyType::KinematicPositionBased);
            let velocity = Vector3::new(0.0, 0.0, -2.0).into();
            level.attach(
                raft,
                MovingPlatform { velocity, distance: distance.into(), ..Default::default() },
            );
        }
        level
    };
    // It comes within a jump after 10 s, and must then bring the player most of the way back. The
    // run's clock leaves out the wait before the first move, so this counts every tick.
    let (replay, _) = level(Some(26.0)).assert_route();
    let seconds = replay.ticks() as f32 / 60.0;
    assert!((20.0..27.0).contains(&seconds), "{seconds}");
    level(None).assert_not_found();
    level(Some(15.0)).assert_not_found();
}

#[test]
fn hazards_on_a_ferrys_way_are_dodged_from_side_to_side() {
    let level = |lanes: &[f32]| {
        let mut level = TestLevel::deck();
        level.finish([0.0, 0.0, 50.0]);
        let kind = RigidBodyType::KinematicPositionBased;
        let raft = level.body([0.0, -0.1, 4.0], kind, cuboid(4.0, 0.2, 1.0));
        let velocity = Vector3::new(0.0, 0.0, 4.0).into();
        level
            .attach(raft, MovingPlatform { velocity, distance: 42.0.into(), ..Default::default() });
        for z in [15.0, 25.0, 35.0] {
            for lane in lanes {
                let x = if z == 25.0 { -lane } else { *lane };
                let wall = Volume::Box { size: Vector3::new(6.0, 12.0, 0.5) }.into();
                level.thing("wall", [x, 0.0, z], Hazard { volume: wall, ..Default::default() });
            }
        }
        level
    };
    level(&[3.0]).assert_found();
    level(&[3.0, -3.0]).assert_not_found();
}

/// Floors 2.3 m apart in a shaft that they fill.
fn shaft(floors: [f32; 2], is_one_way: bool) -> TestLevel {
    let mut level =
        TestLevel::new(RigidbodyWalker { jump_height: 2.6.into(), ..Default::default() });
    for (x, z, width, length) in
        [(2.5, 0.0, 1.0, 6.0), (-2.5, 0.0, 1.0, 6.0), (0.0, 2.5, 6.0, 1.0), (0.0, -2.5, 6.0, 1.0)]
    {
        level.body([x, 0.0, z], RigidBodyType::Static, cuboid(width, 30.0, length));
    }
    for height in [0.0].into_iter().chain(floors) {
        let floor = level.slab([0.0, height, 0.0], [4.0, 4.0]);
        if is_one_way {
            level.attach(floor, OneWayPlatform::default());
        }
    }
    level.goal([0.0, floors[1] + 1.0, 0.0]);
    level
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
        let mut level = TestLevel::new(RigidbodyWalker::default());
        level.planet([0.0, -5.0, 0.0], 5.0);
        let moon = level.planet([9.0 + gap, -5.0, 0.0], 4.0);
        if !has_field {
            level.0.graph[moon].remove_all_scripts();
        }
        level.goal([13.0 + gap, -5.0, 0.0]);
        level
    };
    level(5.0, true).assert_found();
    level(5.0, false).assert_not_found();
    level(9.0, true).assert_not_found();
}

#[test]
fn a_far_planet_needs_the_moon_that_orbits_between() {
    let level = |degrees_per_second: f32| {
        let mut level = TestLevel::new(RigidbodyWalker::default());
        level.planet([0.0, -3.0, 0.0], 3.0);
        level.planet([42.0, -3.0, 0.0], 3.0);
        level.goal([45.0, -3.0, 0.0]);
        let around = parts::pivot(&mut level.0.graph, "sun", at(21.0, -3.0, 0.0)).into();
        let ferry = level.planet([21.0, -3.0, 12.0], 2.0);
        let degrees_per_second = (Vector3::y() * degrees_per_second).into();
        level.attach(ferry, Orbit { around, degrees_per_second, ..Default::default() });
        level
    };
    level(15.0).assert_found();
    level(0.0).assert_not_found();
}

#[test]
fn a_high_shelf_needs_the_pad() {
    let level = |pad: Option<f32>, is_aimed: bool| {
        let mut level = TestLevel::deck();
        level.finish([0.0, 9.0, 7.0]);
        let target = parts::pivot(&mut level.0.graph, "target", at(0.0, 9.0, 6.0));
        if let Some(speed) = pad {
            let target = if is_aimed { target } else { Handle::NONE };
            let pad = LaunchPad {
                speed: speed.into(),
                target: target.into(),
                radius: 0.5.into(),
                ..Default::default()
            };
            level.thing("pad", [1.2, 0.0, 1.2], pad);
        }
        level
    };
    level(Some(15.0), true).assert_found();
    level(Some(15.0), false).assert_found();
    level(Some(9.0), false).assert_not_found();
    level(None, false).assert_not_found();
}

#[test]
fn a_hazard_is_jumped_or_else_bars_the_way() {
    let level = |height: f32| {
        let mut level = TestLevel::deck();
        level.slab([0.0, 0.0, 8.0], [4.0, 12.0]);
        level.goal([0.0, 0.0, 12.0]);
        let volume = Volume::Box { size: Vector3::new(30.0, 2.0 * height, 1.0) }.into();
        level.thing("fire", [0.0, 0.0, 6.0], Hazard { volume, ..Default::default() });
        level
    };
    level(0.8).assert_found();
    level(5.0).assert_not_found();
}

#[test]
fn a_crate_that_fills_a_tunnel_is_pushed_out() {
    let mut level = TestLevel::deck();
    level.slab([0.0, 0.0, 12.0], [1.6, 20.0]);
    level.body([0.0, 2.7, 7.0], RigidBodyType::Static, cuboid(30.0, 1.0, 4.0));
    for side in [-1.0, 1.0] {
        level.body([8.8 * side, 0.0, 7.0], RigidBodyType::Static, cuboid(16.0, 9.0, 4.0));
    }
    level.body([0.0, 0.7, 7.0], RigidBodyType::Dynamic, cuboid(1.4, 1.4, 1.4));
    level.goal([0.0, 0.0, 13.0]);
    level.assert_found();
}

#[test]
fn a_tank_turns_round_and_jumps() {
    let mut level = TestLevel::new(CharacterJumper::default());
    level.slab([0.0; 3], [4.0, 4.0]);
    level.finish([-9.0, 12.0, -12.0]);
    let (found, _) = level.search(|_| {});
    let commands = found.replay.expect("a route").commands().to_vec();
    assert!(
        commands.iter().all(|command| command.turn == Default::default()),
        "a tank has no mouse"
    );
}
