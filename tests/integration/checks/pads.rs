//! A pad must throw the player to its target.

use super::*;

/// The top of the throw.
const APEX: [f32; 3] = [0.0, 5.5, 10.0];

/// A pad that throws 30 m along the floor, in 2 s.
fn with_pad() -> TestLevel {
    let mut level = TestLevel::valid();
    let target = parts::pivot(level.graph(), "Mark", at(15.0, 0.0, 10.0));
    level.place(
        "Pad",
        [-15.0, 0.0, 10.0],
        LaunchPad { target: target.into(), ..Default::default() },
    );
    level
}

pub fn with_wall() -> TestLevel {
    let mut level = with_pad();
    level.block("Wall", [0.0, 4.0, 10.0], [1.0, 8.0, 4.0]);
    level
}

#[test]
fn a_target_may_be_on_the_ground_in_the_air_or_a_little_buried() {
    for height in [0.0, 9.0, -0.4] {
        let mut level = with_pad();
        level.node("Mark").set_position(Vector3::new(15.0, height, 10.0));
        assert_eq!(level.problems(), [], "{height}");
    }
}

#[test]
fn a_solid_in_the_way_is_named_until_the_arc_clears_it() {
    with_wall().reports("Pad", "target \"Mark\": the solid \"Wall\" is in the way");
    let mut level = with_wall();
    *level.script::<LaunchPad>("Pad").flight_time = 3.0;
    assert_eq!(level.problems(), []);
}

#[test]
fn a_target_under_the_floor_cannot_be_reached() {
    let mut level = with_pad();
    level.node("Mark").set_position(Vector3::new(15.0, -6.0, 10.0));
    level.reports("Pad", "the solid \"Floor\" is in the way");
}

#[test]
fn a_hazard_or_another_pad_in_the_way_is_named() {
    let mut level = with_pad();
    level.place("Burr", APEX, Hazard::default());
    level.reports("Pad", "the hazard \"Burr\" is in the way");
    let mut level = with_pad();
    level.place("Other", APEX, LaunchPad::default());
    level.reports("Pad", "the pad \"Other\" throws the player on the way");
}

#[test]
fn a_wide_pad_may_stand_at_the_target() {
    let mut level = with_pad();
    level.place("Next", [15.0, 0.0, 10.0], LaunchPad { radius: 4.0.into(), ..Default::default() });
    assert_eq!(level.problems(), []);
}

#[test]
fn a_target_that_is_a_body_is_reached_by_landing_on_it() {
    let mut level = with_pad();
    let rock = level.block("Rock", [35.0, -5.0, 10.0], [20.0, 10.0, 20.0]);
    *level.script::<LaunchPad>("Pad").target = rock;
    *level.script::<LaunchPad>("Pad").flight_time = 4.0;
    assert_eq!(level.problems(), []);
}

#[test]
fn a_solid_that_moves_away_or_can_be_pushed_away_is_no_mistake() {
    let mut level = with_wall();
    level.node("Wall").as_rigid_body_mut().set_body_type(Dynamic);
    assert_eq!(level.problems(), []);

    let mut level = with_wall();
    level.node("Wall").as_rigid_body_mut().set_body_type(Kinematic);
    let (velocity, distance) = (Vector3::z().into(), 8.0.into());
    level.node("Wall").add_script(MovingPlatform { velocity, distance, ..Default::default() });
    assert_eq!(level.problems(), []);
}
