use super::*;

fn orbiting(centre: u32) -> Mover {
    let centre = Mount { carrier: Some(MoverId(centre)), pose: Pose::IDENTITY };
    let turning = Turning { rate: Vec3::Y, phase: 0.0 };
    let orbit = Orbit { centre, centre_at_rest: Vec3::ZERO, turning, faces_centre: true };
    Mover { orbit: Some(orbit), ..Mover::default() }
}

#[test]
fn a_shuttle_is_still_on_its_track_after_a_year() {
    let shuttle = Shuttle {
        velocity: Vec3::new(2.0, -0.5, 0.0),
        distance: 5.0,
        turns_back: true,
        phase: 0.0,
    };
    // Both axes are back at the start every 20 s.
    assert_eq!(shuttle.offset(20.0 * 1_576_800.0 + 3.0), Vec3::new(4.0, -1.5, 0.0));
}

#[test]
fn a_negative_phase_runs_the_track_backward() {
    let shuttle = Shuttle { velocity: Vec3::X, distance: 5.0, turns_back: true, phase: -7.0 };
    assert_eq!(shuttle.offset(0.0), Vec3::X * 3.0);
}

#[test]
fn a_path_skips_stops_that_it_is_already_at() {
    let timing = PathTiming { speed: 1.0, pause: 0.0, easing: 0.0, phase: 0.0, is_loop: false };
    let path = Path::new(&[Vec3::ZERO, Vec3::X, Vec3::X], timing);
    assert_eq!([0.5, 1.0, 1.75].map(|time| path.offset(time).x), [0.5, 1.0, 0.25]);
    assert_eq!(Path::new(&[Vec3::ZERO], timing).offset(3.0), Vec3::ZERO);
}

#[test]
fn the_mover_that_closes_a_circle_is_refused() {
    let mut movers = Movers::default();
    assert_eq!(movers.insert(MoverId(0), orbiting(1)), Ok(()));
    assert_eq!(movers.insert(MoverId(1), orbiting(2)), Ok(()));
    assert_eq!(movers.insert(MoverId(2), orbiting(0)), Err(Circular));
    assert!(
        movers
            .pose(MoverId(0), Moment::unpowered(Default::default()))
            .is_some_and(|pose| pose.is_finite())
    );
}

#[test]
fn each_axis_of_a_one_way_shuttle_waits_at_the_far_end() {
    let velocity = Vec3::new(2.0, -0.5, 0.0);
    let shuttle = Shuttle { velocity, distance: 5.0, turns_back: false, phase: 3.0 };
    assert_eq!(shuttle.far_end(), 10.0);
    assert_eq!(shuttle.offset_one_way(4.0), Vec3::new(5.0, -2.0, 0.0));
}

#[test]
fn a_path_tells_each_stop_once_on_the_way_out_and_back() {
    let timing = PathTiming { speed: 1.0, pause: 0.5, easing: 0.0, phase: 0.0, is_loop: false };
    let path = Path::new(&[Vec3::X, Vec3::X * 3.0], timing);
    let stops = |times: &[f64], is_one_way| -> Vec<_> {
        times.windows(2).filter_map(|it| path.arrival(it[0], it[1], is_one_way)).collect()
    };
    let mut times: Vec<_> = (0..=80).map(|tenth| f64::from(tenth) / 10.0).collect();
    assert_eq!(stops(&times, false), [1, 2, 1, 0]);
    assert_eq!((path.far_end(), path.offset_one_way(9.0)), (3.5, Vec3::X * 3.0));
    times.truncate(36);
    assert_eq!(stops(&times, true), [1, 2]);
    times.reverse();
    assert_eq!(stops(&times, true), [1, 0]);
}
