//! The Planetwalk menu's New level and Add items.

use crate::{
    desk::{Desk, game_scene},
    hands::Vec3,
};
use fyroxed_base::message::Message;
use planetwalk_kit::{CharacterJumper, RigidbodyWalker, Spin};
use std::fs;

const THINGS: [&str; 4] = ["Add platform", "Add player", "Add rule object", "Add scenery"];

fn items_under(desk: &Desk, groups: &[&str]) -> Vec<String> {
    let mut items = desk.menu();
    items.retain(|path| groups.iter().any(|group| path.starts_with(group)));
    assert!(items.len() > groups.len(), "the menu lacks {groups:?}");
    items
}

/// What `planetwalk check` says of the open level.
fn findings(desk: &Desk) -> Vec<String> {
    desk.with(|editor| {
        let level = game_scene(editor);
        let (scene, _) = editor.engine.scenes[level.scene].clone_ex(
            level.scene_content_root,
            true,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        planetwalk_game::check::level(&scene).iter().map(ToString::to_string).collect()
    })
}

#[test]
fn a_new_level_is_complete_and_is_written_only_when_saved() {
    let desk = Desk::with_new_level();
    for name in ["Planet", "Walker", "Spawn", "Goal", "Sun", "Sky"] {
        desk.node(name);
    }
    assert_eq!(findings(&desk), [""; 0]);
    assert!(desk.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes));
    assert!(!desk.file().exists());
    desk.check_it_survives_a_reload();
    assert!(fs::metadata("data/levels/saved.rgs").unwrap().len() < 300_000);
}

#[test]
fn a_new_level_never_takes_the_name_of_another() {
    let desk = Desk::with_new_level();
    let saved = desk.file();
    desk.save_and_reload(saved.to_str().unwrap());
    desk.send(Message::CloseScene(desk.with(|editor| editor.scenes.current_scene_entry_ref().id)));
    desk.choose("New level");
    let open = desk.file();
    desk.choose("New level");
    assert!(open != saved && ![saved, open].contains(&desk.file()));
}

#[test]
fn each_thing_is_added_in_one_step_and_survives_a_reload() {
    let desk = Desk::with_new_level();
    for item in items_under(&desk, &THINGS) {
        desk.one_step(&item, || desk.choose(&item));
    }
    desk.check_it_survives_a_reload();
}

#[test]
fn each_planet_is_added_in_one_step_and_survives_a_reload() {
    let desk = Desk::with_new_level();
    for (place, item) in (1u8..).zip(items_under(&desk, &["Add planet"])) {
        let open_space = Vec3::x() * 100.0 * f32::from(place);
        desk.look(open_space, open_space + Vec3::z());
        desk.one_step(&item, || desk.choose(&item));
        let ahead = desk.stance(desk.selection()[0]).0 - open_space;
        assert!(ahead.normalize().z > 0.99, "{item} is not in front of the camera: {ahead}");
    }
    assert_eq!(findings(&desk), [""; 0]);
    desk.check_it_survives_a_reload();
}

#[test]
fn each_thing_arrives_upright_and_faultless_under_the_planet() {
    let desk = Desk::with_new_level();
    let below = Vec3::new(0.3, -1.0, 0.2).normalize();
    desk.look(below * 40.0, Vec3::zeros());
    for item in items_under(&desk, &THINGS[..3]) {
        desk.choose(&item);
        let (at, up) = desk.stance(desk.selection()[0]);
        assert!(up.normalize().dot(&below) > 0.999, "{item} leans: {up}");
        assert!((19.0..25.0).contains(&at.dot(&below)), "{item} is off the ground: {at}");
        assert_eq!(findings(&desk), [""; 0], "{item}");
        desk.undo();
    }
}

#[test]
fn a_camera_that_sees_no_ground_adds_to_the_nearest() {
    let desk = Desk::with_new_level();
    desk.look(Vec3::new(40.0, 0.0, -12.0), Vec3::new(40.0, 0.0, 0.0));
    desk.choose("Add rule object > Beacon");
    let (at, up) = desk.stance(desk.node("Beacon"));
    assert!(up.x > 0.999 && (19.0..23.5).contains(&at.x), "{at} {up}");
}

#[test]
fn a_second_player_takes_the_place_of_the_first() {
    let desk = Desk::with_new_level();
    desk.choose("Add player > Jumper");
    let players = desk.graph(|graph, _| {
        let walkers = graph.linear_iter().filter(|node| node.has_script::<RigidbodyWalker>());
        let jumpers = graph.linear_iter().filter(|node| node.has_script::<CharacterJumper>());
        (walkers.count(), jumpers.count())
    });
    assert_eq!(players, (0, 1));
}

#[test]
fn what_is_added_to_a_turning_planet_turns_with_it() {
    let desk = Desk::with_new_level();
    let planet = desk.node("Planet");
    desk.graph(move |graph, _| graph[planet].add_script(Spin::default()));
    desk.choose("Add rule object > Beacon");
    let beacon = desk.node("Beacon");
    assert_eq!(desk.graph(move |graph, _| graph[beacon].parent()), planet);
}

#[test]
fn with_no_level_every_item_says_so() {
    let desk = Desk::empty();
    let mut items = desk.menu();
    items.dedup_by_key(|path| path.split(" > ").next().map(str::to_owned));
    for item in items.iter().filter(|item| *item != "New level") {
        desk.choose(item);
        assert!(desk.dismiss_notice().unwrap().contains("No level is open"), "{item}");
    }
}
