//! The Planetwalk menu's New level and Add items.

use crate::fixture::Fixture;
use fyroxed_base::world::item::SceneItem;
use planetwalk_game::build::{Mechanism, PlatformTrack};
use planetwalk_kit::{CharacterJumper, RigidbodyWalker, Spin};
use planetwalk_kit_editor::prelude::*;
use std::fs;
use strum::IntoEnumIterator;

const OBJECTS: [&str; 4] = ["Add platform", "Add player", "Add rule object", "Add scenery"];
const MECHANISMS: [&str; 3] = ["Add surface", "Add switch", "Add powered object"];

#[test]
fn a_new_level_is_complete_and_is_written_only_when_saved() {
    let editor = Fixture::with_new_level();
    for name in ["Planet", "Runner", "Spawn", "Goal", "Sun", "Sky"] {
        editor.node(name);
    }
    assert_eq!(editor.mistakes(), [""; 0]);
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
        let mistakes = editor.mistakes();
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
    assert_eq!(editor.mistakes(), [""; 0]);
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
        assert_eq!(editor.mistakes(), [""; 0], "{item}");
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

#[test]
fn a_path_platform_arrives_with_a_track_and_nothing_has_an_empty_script_slot() {
    let editor = Fixture::with_new_level();
    for item in OBJECTS.iter().chain(&MECHANISMS).flat_map(|group| editor.menu(group)) {
        editor.choose(&item);
        editor.update(2);
        let added = editor.selection()[0];
        let (empty, has_track) = editor.graph(move |graph, _| {
            let slots = |(_, it): (_, &Node)| it.script_count() - it.scripts().count();
            let empty: usize = graph.traverse_iter(added).map(slots).sum();
            (empty, PlatformTrack::rails(graph, added).is_some())
        });
        assert_eq!(empty, 0, "{item}");
        assert!(has_track || !item.ends_with("Along a path"));
        editor.undo();
    }
}

#[test]
fn a_right_click_adds_at_the_pointer() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::z() * -50.0, Vec3::zeros());
    let pixel = editor.pixel(Vec3::new(10.0, -6.0, -16.0));
    editor.assert_one_step("adding", || editor.choose_at(pixel, "Add rule object > Beacon"));
    let (at, up) = editor.pose(editor.node("Beacon"));
    assert!((editor.pixel(at) - pixel).norm() < 1.0 && up.dot(&at.normalize()) > 0.999, "{at}");
}

#[test]
fn a_row_of_stardust_follows_the_ground_and_an_arc_rises_over_it() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::new(0.0, -30.0, -12.0), Vec3::y() * -20.0);
    for (item, spacing, rise) in [("Row", 2.5, -0.8..0.8), ("Arc", 1.4, 1.2..2.2)] {
        editor.choose(&format!("Add rule object > {item} of stardust"));
        let places: Vec<_> = editor.selection().into_iter().map(|it| editor.pose(it).0).collect();
        assert_eq!(places.len(), 5);
        for pair in places.windows(2) {
            let apart = pair[0].angle(&pair[1]) * pair[0].norm();
            assert!((apart / spacing - 1.0).abs() < 0.25, "{item}: {apart} m apart");
        }
        let middle = places[2].norm() - (places[0].norm() + places[4].norm()) / 2.0;
        assert!(rise.contains(&middle), "{item}: {middle} m up");
    }
    assert_eq!(editor.mistakes(), [""; 0]);
}

#[test]
fn an_added_object_stays_folded_in_the_tree_until_one_of_its_parts_is_selected() {
    let editor = Fixture::with_new_level();
    editor.choose("Add powered object > Door");
    let door = editor.selection()[0];
    let is_open = || {
        editor.update(3);
        editor.with(move |editor| {
            let mut rows = editor.ui().pair_iter().filter_map(|(_, it)| it.cast::<SceneItem>());
            rows.find(|row| row.entity_handle == door.into()).unwrap().tree.is_expanded
        })
    };
    assert!(!is_open());
    editor.select(editor.node("Left leaf"));
    assert!(is_open());
    editor.select(door);
    assert!(is_open());
}
