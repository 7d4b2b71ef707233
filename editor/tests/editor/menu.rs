//! The Planetwalk menu's New level and Add items.

use crate::fixture::Fixture;
use planetwalk_game::build::Mechanism;
use planetwalk_kit::{CharacterJumper, RigidbodyWalker, Spin};
use planetwalk_kit_editor::prelude::*;
use std::fs;
use strum::IntoEnumIterator;

const OBJECTS: [&str; 4] = ["Add platform", "Add player", "Add rule object", "Add scenery"];
const MECHANISMS: [&str; 3] = ["Add surface", "Add switch", "Add powered object"];

/// What `planetwalk check` says of the open level.
fn mistakes(editor: &Fixture) -> Vec<String> {
    planetwalk_game::check::level(&editor.copy_scene()).iter().map(ToString::to_string).collect()
}

#[test]
fn a_new_level_is_complete_and_is_written_only_when_saved() {
    let editor = Fixture::with_new_level();
    for name in ["Planet", "Runner", "Spawn", "Goal", "Sun", "Sky"] {
        editor.node(name);
    }
    assert_eq!(mistakes(&editor), [""; 0]);
    assert!(editor.with(|editor| editor.entry().has_unsaved_changes));
    assert!(!editor.file().exists());
    editor.assert_survives_reload();
    assert!(fs::metadata("data/levels/saved.rgs").unwrap().len() < 300_000);
}

#[test]
fn a_new_level_never_takes_the_name_of_another() {
    let editor = Fixture::with_new_level();
    let saved = editor.file();
    editor.save_and_reload(&saved);
    editor.close();
    editor.choose("New level");
    let open = editor.file();
    editor.choose("New level");
    assert!(open != saved && ![saved, open].contains(&editor.file()));
}

#[test]
fn each_object_is_added_in_one_step_and_survives_a_reload() {
    let editor = Fixture::with_new_level();
    for item in OBJECTS.iter().flat_map(|group| editor.menu(group)) {
        editor.assert_one_step(&item, || editor.choose(&item));
    }
    editor.assert_survives_reload();
}

#[test]
fn every_mechanism_is_added_upright_and_lacks_nothing_but_a_link() {
    let editor = Fixture::with_new_level();
    let below = Vec3::new(0.3, -1.0, 0.2).normalize();
    editor.look(below * 40.0, Vec3::zeros());
    let items: Vec<_> = MECHANISMS.iter().flat_map(|group| editor.menu(group)).collect();
    assert_eq!(items.len(), Mechanism::iter().count());
    for item in items {
        editor.assert_one_step(&item, || editor.choose(&item));
        let (at, up) = editor.pose(editor.selection()[0]);
        assert!(up.normalize().dot(&below) > 0.999, "{item} leans: {up}");
        assert!((19.0..25.0).contains(&at.dot(&below)), "{item} is off the ground: {at}");
        let needs_link = ["switch >", "Door", "Light gate"].iter().any(|it| item.contains(it));
        let mistakes = mistakes(&editor);
        assert_eq!(mistakes.len(), usize::from(needs_link), "{item}: {mistakes:?}");
        editor.undo();
    }
}

#[test]
fn each_planet_is_added_in_one_step_and_survives_a_reload() {
    let editor = Fixture::with_new_level();
    for (place, item) in (1u8..).zip(editor.menu("Add planet")) {
        let open_space = Vec3::x() * 100.0 * f32::from(place);
        editor.look(open_space, open_space + Vec3::z());
        editor.assert_one_step(&item, || editor.choose(&item));
        let ahead = editor.pose(editor.selection()[0]).0 - open_space;
        assert!(ahead.normalize().z > 0.99, "{item} is not in front of the camera: {ahead}");
    }
    assert_eq!(mistakes(&editor), [""; 0]);
    editor.assert_survives_reload();
}

#[test]
fn each_object_arrives_upright_and_without_mistakes_under_the_planet() {
    let editor = Fixture::with_new_level();
    let below = Vec3::new(0.3, -1.0, 0.2).normalize();
    editor.look(below * 40.0, Vec3::zeros());
    for item in OBJECTS[..3].iter().flat_map(|group| editor.menu(group)) {
        editor.choose(&item);
        let (at, up) = editor.pose(editor.selection()[0]);
        assert!(up.normalize().dot(&below) > 0.999, "{item} leans: {up}");
        let heights = if item.ends_with("anchor") { 27.0..32.0 } else { 19.0..25.0 };
        assert!(heights.contains(&at.dot(&below)), "{item} is off the ground: {at}");
        assert_eq!(mistakes(&editor), [""; 0], "{item}");
        editor.undo();
    }
}

#[test]
fn a_camera_that_sees_no_ground_adds_to_the_nearest() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::new(40.0, 0.0, -12.0), Vec3::new(40.0, 0.0, 0.0));
    editor.choose("Add rule object > Beacon");
    let (at, up) = editor.pose(editor.node("Beacon"));
    assert!(up.x > 0.999 && (19.0..23.5).contains(&at.x), "{at} {up}");
}

#[test]
fn a_second_player_takes_the_place_of_the_first() {
    let editor = Fixture::with_new_level();
    editor.choose("Add player > Jumper");
    let players = editor.graph(|graph, _| {
        let walkers = graph.linear_iter().filter(|node| node.has_script::<RigidbodyWalker>());
        let jumpers = graph.linear_iter().filter(|node| node.has_script::<CharacterJumper>());
        (walkers.count(), jumpers.count())
    });
    assert_eq!(players, (0, 1));
}

#[test]
fn what_is_added_to_a_turning_planet_turns_with_it() {
    let editor = Fixture::with_new_level();
    let planet = editor.node("Planet");
    editor.graph(move |graph, _| graph[planet].add_script(Spin::default()));
    editor.choose("Add rule object > Beacon");
    let beacon = editor.node("Beacon");
    assert_eq!(editor.graph(move |graph, _| graph[beacon].parent()), planet);
}

#[test]
fn with_no_level_every_item_says_that_none_is_open() {
    let editor = Fixture::empty();
    let mut items = editor.menu("");
    items.dedup_by_key(|path| path.split(" > ").next().map(str::to_owned));
    for item in items.iter().filter(|item| *item != "New level") {
        editor.choose(item);
        assert!(editor.dismiss_notice().contains("No level is open"), "{item}");
    }
}
