use super::*;

fn orbiting(centre: u32) -> Mover {
    let centre = Mount { carrier: Some(MoverId(centre)), pose: Pose::IDENTITY };
    let turning = Turning { rate: Vec3::Y, phase: 0.0 };
    let orbit = Orbit { centre, centre_at_rest: Vec3::ZERO, turning, faces_centre: true };
    Mover { orbit: Some(orbit), ..Mover::default() }
}

#[test]
fn a_shuttle_is_still_on_its_track_after_a_year() {
    let shuttle = Shuttle { velocity: Vec3::new(2.0, -0.5, 0.0), distance: Some(5.0), phase: 0.0 };
    // Both axes are back at the start every 20 s.
    assert_eq!(shuttle.offset(20.0 * 1_576_800.0 + 3.0), Vec3::new(4.0, -1.5, 0.0));
}

#[test]
fn a_negative_phase_runs_the_track_backward() {
    let shuttle = Shuttle { velocity: Vec3::X, distance: Some(5.0), phase: -7.0 };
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
    assert!(movers.pose(MoverId(0), 1.0).is_some_and(|pose| pose.is_finite()));
}
