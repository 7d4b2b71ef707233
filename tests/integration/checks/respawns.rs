//! A respawn must come down on safe ground. The floor ends 20 m from the origin.

use super::*;

const OVER_THE_GAP: [f32; 3] = [30.0, 0.0, 0.0];

fn with_beacon(at: [f32; 3]) -> TestLevel {
    let mut level = TestLevel::valid();
    level.place("Lamp", at, Beacon::default());
    level
}

/// Makes a block go this far along `velocity` and back.
fn shuttle(level: &mut TestLevel, name: &str, velocity: [f32; 3], distance: f32) {
    let velocity = Vector3::from(velocity).into();
    let (distance, ping_pong) = (distance.into(), true.into());
    level.node(name).add_script(MovingPlatform {
        velocity,
        distance,
        ping_pong,
        ..Default::default()
    });
    level.node(name).as_rigid_body_mut().set_body_type(Kinematic);
}

/// A beacon over the gap, with a deck under it.
fn with_deck() -> TestLevel {
    let mut level = with_beacon(OVER_THE_GAP);
    level.block("Deck", [30.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
    level
}

#[test]
fn a_respawn_may_fall_to_the_ground_but_not_for_ever() {
    assert_eq!(with_beacon([5.0, 30.0, 0.0]).problems(), []);
    with_beacon(OVER_THE_GAP).reports("Lamp", "respawns at the beacon falls and never lands");
    TestLevel::valid().without("Floor").reports("Start", "at the spawn falls and never lands");
}

#[test]
fn a_respawn_may_not_slide_off_a_steep_slope() {
    let mut level = with_beacon([30.0, 4.0, 0.0]);
    level.block("Deck", [30.0, 0.0, 0.0], [20.0, 1.0, 4.0]);
    level.node("Deck").set_rotation_angles(0.0, 0.0, 1.2);
    level.reports("Lamp", "falls and never lands");
}

#[test]
fn a_player_with_no_spawn_needs_no_ground() {
    TestLevel::valid().without("Floor").without("Start").reports(ROOT, "no spawn");
}

#[test]
fn a_respawn_may_not_touch_a_hazard_at_once_or_on_the_way_down() {
    for height in [0.0, 12.0] {
        let mut level = with_beacon([8.0, height, 0.0]);
        level.place("Burr", [8.0, height / 2.0, 0.0], Hazard::default());
        level.reports("Lamp", "touches the hazard \"Burr\"");
    }
    with("Burr", Hazard::default()).reports("Start", "touches the hazard \"Burr\"");
}

#[test]
fn a_beacon_inside_a_solid_names_the_solid() {
    let mut level = with_beacon([8.0, 0.0, 0.0]);
    level.block("Rock", [8.0, 1.0, 0.0], [4.0; 3]);
    level.reports("Lamp", "beacon is inside the solid \"Rock\"");
    let mut level = on_planet(Form::Sphere, 20.3);
    level.place("Lamp", [12.0, 0.0, 0.0], Beacon::default());
    level.reports("Lamp", "inside the solid \"World\"");
}

#[test]
fn a_beacon_may_be_a_little_in_a_solid_if_there_is_a_way_out() {
    let with_wall = || {
        let mut level = with_beacon([8.0, 0.0, 0.0]);
        level.block("Wall", [9.1, 2.0, 0.0], [2.0, 4.0, 8.0]);
        level
    };
    assert_eq!(with_wall().problems(), []);
    let mut level = with_wall();
    level.block("Wall", [6.9, 2.0, 0.0], [2.0, 4.0, 8.0]);
    level.reports("Lamp", "\"Wall\"");
}

#[test]
fn a_beacon_outside_every_field_is_found() {
    let mut level = on_planet(Form::Sphere, 20.3);
    level.place("Lamp", [0.0, 60.0, 0.0], Beacon::default());
    level.reports("Lamp", "outside every gravity field");
}

#[test]
fn a_crate_on_a_beacon_is_no_mistake() {
    let mut level = with_beacon([9.0, 0.0, 0.0]);
    level.body("Crate", Dynamic, GravityBody::default());
    level.node("Crate").set_position(Vector3::new(9.0, 1.0, 0.0));
    assert_eq!(level.problems(), []);
}

#[test]
fn a_spawn_may_not_be_crushed_as_it_falls() {
    let mut level = TestLevel::valid();
    level.node("Start").set_position(Vector3::y() * 15.0);
    level.block("Wall", [-1.1, 10.0, 0.0], [1.0, 19.0, 8.0]);
    level.block("Ram", [1.5, 10.0, 0.0], [1.0, 19.0, 8.0]);
    shuttle(&mut level, "Ram", [-2.0, 0.0, 0.0], 1.6);
    level.reports("Start", "is crushed by");
}

#[test]
fn a_beacon_must_ride_a_deck_that_is_mostly_elsewhere() {
    let with_ferry = |distance| {
        let mut level = with_deck();
        shuttle(&mut level, "Deck", [3.0, 0.0, 0.0], distance);
        level
    };
    assert_eq!(with_ferry(1.5).problems(), []);
    let problem = with_ferry(20.0).reports("Lamp", "falls and never lands");
    assert!(problem.what.starts_with("at most moments") && problem.mend.contains("child"));

    let mut level = with_ferry(20.0);
    let (lamp, deck) = (level.find("Lamp"), level.find("Deck"));
    level.graph().link_nodes(lamp, deck);
    level.node("Lamp").set_position(Vector3::y() * 0.5);
    assert_eq!(level.problems(), []);
}

#[test]
fn a_beacon_high_above_a_fast_planet_falls_with_it() {
    let mut level = on_planet(Form::Sphere, 20.3);
    shuttle(&mut level, "World", [40.0, 0.0, 0.0], 900.0);
    let world = level.find("World");
    for node in [level.place("Lamp", [0.0, 35.0, 0.0], Beacon::default()), level.find("Start")] {
        level.graph().link_nodes(node, world);
    }
    assert_eq!(level.problems(), []);
}

#[test]
fn a_hazard_may_pass_a_beacon_now_and_then() {
    let mut level = with_beacon([8.0, 0.0, 0.0]);
    let carrier = level.block("Carrier", [8.0, 6.0, 0.0], [1.0; 3]);
    shuttle(&mut level, "Carrier", [0.0, 0.0, 3.0], 15.0);
    let burr = level.place("Burr", [0.0, -5.0, 0.0], Hazard::default());
    level.graph().link_nodes(burr, carrier);
    assert_eq!(level.problems(), []);
}

#[test]
fn a_beacon_on_a_pad_is_judged_by_where_the_pad_throws() {
    let with_pad = |direction: [f32; 3]| {
        let mut level = with_beacon([15.0, 0.0, 0.0]);
        let direction = Vector3::from(direction).into();
        level.place("Pad", [15.0, 0.0, 0.0], LaunchPad { direction, ..Default::default() });
        level
    };
    assert_eq!(with_pad([0.0, 1.0, 0.0]).problems(), []);
    assert_eq!(with_pad([-1.0, 1.0, 0.0]).problems(), []);
    with_pad([1.0, 1.0, 0.0]).reports("Lamp", "is thrown by \"Pad\" and never lands");
}
