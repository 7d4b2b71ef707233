//! Respawns and pads in levels with switches, where any state that works is enough.

use super::*;
use planetwalk_kit::{Crumble, PowerEffect, Powered, Surface, Switch, SwitchMode};

fn switch(level: &mut TestLevel, mode: SwitchMode) -> Handle<Node> {
    level.place("Switch", [-9.0, 0.0, -9.0], Switch { mode: mode.into(), ..Default::default() })
}

fn power(level: &mut TestLevel, name: &str, by: Handle<Node>, invert: bool) {
    let (by, invert) = (vec![by].into(), invert.into());
    level.node(name).add_script(Powered { by, invert, ..Default::default() });
}

/// A beacon beyond the floor's edge, on a deck.
fn with_deck() -> TestLevel {
    let mut level = TestLevel::valid();
    level.place("Lamp", [30.0, 0.0, 0.0], Beacon::default());
    level.block("Deck", [30.0, -0.5, 0.0], [4.0, 1.0, 4.0]);
    level
}

#[test]
fn a_beacon_may_stand_on_ground_that_needs_power_or_blinks() {
    let blinking = SwitchMode::Clock { on: 1.0, off: 9.0, phase: 0.0 };
    for (mode, invert) in [(SwitchMode::Latch, false), (SwitchMode::Latch, true), (blinking, false)]
    {
        let mut level = with_deck();
        let source = switch(&mut level, mode);
        power(&mut level, "Deck", source, invert);
        assert_eq!(level.problems(), [], "{mode:?}, {invert}");
    }
}

#[test]
fn a_beacon_may_need_one_switch_on_and_another_off() {
    let mut level = with_deck();
    level.place("Burr", [30.0, 0.0, 0.0], Hazard::default());
    for name in ["Deck", "Burr"] {
        let source = switch(&mut level, SwitchMode::Toggle);
        power(&mut level, name, source, false);
    }
    assert_eq!(level.problems(), []);
}

#[test]
fn a_beacon_may_be_where_a_slow_lift_is_called_to() {
    let mut level = with_deck();
    let by = vec![switch(&mut level, SwitchMode::Latch)].into();
    let (velocity, distance) = (Vector3::z().into(), 25.0.into());
    let deck = level.node("Deck");
    deck.set_position(Vector3::new(30.0, -0.5, -25.0));
    deck.as_rigid_body_mut().set_body_type(Kinematic);
    deck.add_script(MovingPlatform { velocity, distance, ..Default::default() });
    deck.add_script(Powered { by, effect: PowerEffect::Travel.into(), ..Default::default() });
    assert_eq!(level.problems(), []);
}

#[test]
fn a_beacon_may_be_on_crumbling_ground_or_over_a_spring() {
    let mut level = with_deck();
    level.node("Deck").add_script(Crumble { respawn: 0.0.into(), ..Default::default() });
    assert_eq!(level.problems(), []);
    let mut level = with_deck();
    level.node("Lamp").set_position(Vector3::new(30.0, 4.0, 0.0));
    level.node("Deck").add_script(Surface { bounce: 1.0.into(), ..Default::default() });
    assert_eq!(level.problems(), []);
}

#[test]
fn a_beacon_over_a_gap_is_found_though_it_needs_power_to_exist() {
    let mut level = with_deck().without("Deck");
    let source = switch(&mut level, SwitchMode::Latch);
    power(&mut level, "Lamp", source, false);
    level.reports("Lamp", "falls and never lands");
}

#[test]
fn a_beacon_may_bring_its_own_ground_but_not_take_it_away() {
    let with_source = |invert| {
        let mut level = with_deck();
        let lamp = level.find("Lamp");
        power(&mut level, "Deck", lamp, invert);
        level
    };
    assert_eq!(with_source(false).problems(), []);
    with_source(true).reports("Lamp", "falls and never lands");
}

#[test]
fn the_spawn_needs_its_ground_before_any_switch_is_on() {
    let mut level = TestLevel::valid();
    let source = switch(&mut level, SwitchMode::Latch);
    power(&mut level, "Floor", source, false);
    level.reports("Start", "falls and never lands");
}

#[test]
fn a_gate_may_stand_in_a_pads_way_but_a_wall_may_not() {
    let with_powered = |name, invert| {
        let mut level = pads::with_wall();
        let source = switch(&mut level, SwitchMode::Latch);
        power(&mut level, name, source, invert);
        level
    };
    assert_eq!(with_powered("Wall", true).problems(), []);
    with_powered("Pad", false).reports("Pad", "the solid \"Wall\" is in the way");
}

#[test]
fn wiring_mistakes_are_among_the_checks() {
    with("It", Switch::default()).reports("It", "powers nothing");
    with("It", Powered::default()).reports("It", "no source");
}
