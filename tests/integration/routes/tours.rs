//! The order of a tour, its stardust, and the bounds of a search.

use super::*;

#[test]
fn open_ground_is_crossed_in_a_straight_line() {
    let mut level = TestLevel::deck();
    level.slab([0.0; 3], [100.0, 100.0]);
    level.goal([-24.0, 0.0, -32.0]);
    // 39 m to the goal's edge, at 5 m/s.
    let seconds = level.assert_found();
    assert!((7.7..8.0).contains(&seconds), "{seconds}");
}

#[test]
fn the_nearer_beacon_is_left_for_last_when_there_is_no_way_back_from_it() {
    let mut level = TestLevel::deck();
    level.slab([0.0, 0.0, -12.0], [3.0, 20.0]);
    level.finish([0.0, -6.0, 5.0]);
    for (name, place) in [("below", [1.0, -6.0, 4.0]), ("far", [0.0, 0.0, -20.0])] {
        level.thing(name, place, Beacon { volume: small().into(), ..Default::default() });
    }
    level.assert_found();
}

#[test]
fn stardust_is_fetched_before_each_of_two_drops_that_cannot_be_undone() {
    let mut level = TestLevel::deck();
    level.finish([0.0, -12.0, 10.0]);
    level.slab([0.0, -6.0, 5.0], [4.0, 4.0]);
    for [y, z] in [[0.0, 0.0], [-6.0, 5.0]] {
        level.slab([-12.0, y, z], [20.0, 1.0]);
        let (stardust, beacon) = (small().into(), small().into());
        level.thing("far", [-20.0, y, z], Stardust { volume: stardust, ..Default::default() });
        let below = [1.0, y - 6.0, z + 4.0];
        level.thing("below", below, Beacon { volume: beacon, ..Default::default() });
    }
    let (found, _) = level.search(|it| it.needs_stardust = true);
    assert!(found.replay.is_some(), "{:?}", found.report.missed);
}

fn with_stardust() -> TestLevel {
    let mut level = TestLevel::deck();
    level.slab([0.0; 3], [12.0, 12.0]);
    level.goal([0.0, 0.0, 5.0]);
    for (name, place) in [("low", [-4.0, 3.5, -4.0]), ("high", [4.0, 12.0, -4.0])] {
        level.thing(name, place, Stardust { volume: small().into(), ..Default::default() });
    }
    level
}

#[test]
fn stardust_that_is_out_of_reach_is_named_with_the_nearest_place() {
    let (found, _) = with_stardust().search(|_| {});
    assert!(found.report.is_found && found.report.seconds < 1.0);
    assert_eq!(found.report.reached, ["goal", "low"]);
    let [missed] = &found.report.missed[..] else { panic!("{:?}", found.report.missed) };
    assert_eq!((&missed.name[..], missed.at), ("high", [4.0, 12.0, -4.0]));
    assert!(
        (Vector3::from(missed.nearest) - Vector3::new(4.0, 0.0, -4.0)).norm() < 1.0,
        "{missed:?}"
    );
    assert!(found.report.ground.len() > 80);

    let (found, _) = with_stardust().search(|it| it.needs_stardust = true);
    assert!(found.replay.is_none());
}

#[test]
fn a_seed_gives_the_same_route_on_any_number_of_cores() {
    let commands = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut level = TestLevel::deck();
            let stones = [[5.0, 1.0, 4.0], [9.0, 2.0, -1.0], [15.0, 1.0, 0.0]];
            stones.into_iter().for_each(|top| _ = level.slab(top, [1.5, 1.5]));
            let raft = level.body(
                [21.0, 1.0, 15.0],
                RigidBodyType::KinematicPositionBased,
                cuboid(2.0, 0.2, 2.0),
            );
            let velocity = Vector3::new(0.0, 0.0, -3.0).into();
            level.attach(
                raft,
                MovingPlatform { velocity, distance: 20.0.into(), ..Default::default() },
            );
            level.finish([28.0, 1.0, 0.0]);
            level.search(|it| it.seed = seed).0.replay.expect("a route").commands().to_vec()
        })
    };
    assert!(commands(1, 7) == commands(3, 7));
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    let mut level = TestLevel::deck();
    level.finish([0.0, 0.0, 8.0]);
    let (found, _) = level.search(|it| it.time_limit = Duration::ZERO);
    assert!(found.is_out_of_time && found.replay.is_none());
}
