//! Add waypoint, Pick pad's target and Orbit this.

use crate::fixture::Fixture;
use fyrox::gui::message::KeyCode;
use planetwalk_kit::{LaunchPad, Orbit, PathPlatform};
use planetwalk_kit_editor::prelude::*;

/// Two places that are seen on the ground.
const LEFT: Vec3 = Vec3::new(8.0, 0.0, -19.0);
const BELOW: Vec3 = Vec3::new(0.0, -8.0, -19.0);

/// With the item added and selected.
fn with(item: &str) -> (Fixture, Handle<Node>) {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::z() * -50.0, Vec3::zeros());
    editor.choose(item);
    let added = editor.selection()[0];
    (editor, added)
}

fn is_toward(editor: &Fixture, node: Handle<Node>, place: Vec3) -> bool {
    editor.pose(node).0.angle(&place) < 0.1
}

#[test]
fn a_waypoint_is_added_by_a_click_after_the_selected_one_or_the_last() {
    let (editor, platform) = with("Add platform > Along a path");
    let stops = || editor.script::<PathPlatform>(platform).waypoints.to_vec();
    let first = stops();
    editor.choose("Add waypoint");
    assert!(editor.text("Prompt").starts_with("Click where the platform"));
    editor.assert_one_step("a click", || editor.click_at(LEFT));
    assert!(stops()[..first.len()] == first && is_toward(&editor, stops()[first.len()], LEFT));

    editor.select(first[0]);
    editor.assert_one_step("the menu", || editor.choose_at(editor.pixel(BELOW), "Add waypoint"));
    assert!(stops().len() == first.len() + 2 && is_toward(&editor, stops()[1], BELOW));
    editor.assert_survives_reload();
}

#[test]
fn escape_ends_the_wait_for_a_click_and_a_wrong_selection_is_explained() {
    let (editor, _) = with("Add platform > Along a path");
    let before = editor.snapshot();
    editor.choose("Add waypoint");
    editor.press(KeyCode::Escape);
    editor.click_at(LEFT);
    assert_eq!(editor.snapshot(), before);
    editor.choose("Pick pad's target");
    assert!(editor.dismiss_notice().contains("a launch pad"));
}

#[test]
fn a_pad_throws_to_the_place_that_was_last_picked() {
    let (editor, pad) = with("Add platform > Launch pad");
    let mut counts = Vec::new();
    for place in [LEFT, BELOW] {
        editor.choose("Pick pad's target");
        editor.assert_one_step("a click", || editor.click_at(place));
        assert!(is_toward(&editor, *editor.script::<LaunchPad>(pad).target, place));
        assert_eq!((editor.selection(), editor.mistakes()), (vec![pad], vec![]));
        counts.push(editor.snapshot().len());
    }
    assert_eq!(counts[0], counts[1], "the first target was left behind");
    editor.assert_survives_reload();
}

#[test]
fn a_moon_orbits_the_planet_that_is_clicked_but_not_itself() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::new(70.0, 0.0, -29.0), Vec3::x() * 70.0);
    editor.choose("Add planet > Ball");
    let moon = editor.selection()[0];
    editor.look(Vec3::new(35.0, 0.0, -90.0), Vec3::x() * 35.0);
    editor.choose("Orbit this");
    editor.click_at(editor.pose(moon).0);
    assert!(editor.dismiss_notice().contains("something other"));

    editor.choose("Orbit this");
    editor.assert_one_step("a click", || editor.click_at(Vec3::zeros()));
    let orbit = editor.script::<Orbit>(moon);
    let speed = orbit.degrees_per_second.map(f32::to_radians).cross(&editor.pose(moon).0).norm();
    assert!(*orbit.around == editor.node("Planet") && (speed - 2.5).abs() < 0.01, "{speed}");
    assert_eq!(editor.mistakes(), [""; 0]);
    editor.assert_survives_reload();
}
