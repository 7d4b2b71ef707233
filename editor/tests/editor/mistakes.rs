//! The Level panel's list of mistakes, and its Fix buttons.

use crate::{
    fixture::{Fixture, LEVEL},
    scenes::*,
};
use fyrox::{
    core::{TypeUuidProvider, futures::executor::block_on},
    gui::message::{KeyCode, KeyboardModifiers, OsEvent},
    resource::model::{Model, ModelResourceExtension},
    scene::{base::BaseBuilder, rigidbody::RigidBodyType::Static},
};
use fyroxed_base::scene::commands::graph::DeleteSubGraphCommand;
use planetwalk_kit::{GravityBody, MovingPlatform, RigidbodyWalker, Spin};
use planetwalk_kit_editor::prelude::*;
use std::fs;

fn lift() -> BaseBuilder {
    at("Lift", [5.0, 1.0, 0.0]).with_script(MovingPlatform::default())
}

#[test]
fn the_mistakes_follow_edits_and_a_click_selects_the_node() {
    let mut scene = valid_level();
    pivot(&mut scene, lift());
    let editor = Fixture::empty().with_scene(scene);
    assert_eq!(editor.summary(), "1 mistake");
    assert!(editor.label("Lift: ").unwrap().contains("Fix: "));

    let (lift, goal) = (editor.node("Lift"), editor.node("Goal"));
    editor.with(move |editor| editor.message_sender.do_command(DeleteSubGraphCommand::new(goal)));
    assert_eq!(editor.summary(), "2 mistakes");
    editor.undo();
    assert_eq!(editor.summary(), "1 mistake");
    editor.click("Select Lift");
    assert_eq!(editor.selection(), [lift]);
}

#[test]
fn each_fix_is_one_undoable_step_that_survives_a_reload() {
    let mut scene = level_without_player();
    pivot(&mut scene, at("Player", [0.0; 3]).with_script(RigidbodyWalker::default()));
    platform(&mut scene, lift(), Static);
    let barrel = at("Barrel", [-5.0, 1.0, 0.0]).with_script(GravityBody::default());
    platform(&mut scene, barrel, Static);
    cube(&mut scene, at("Raft", [0.0, 1.0, 5.0]).with_script(MovingPlatform::default()));
    let editor = Fixture::empty().with_scene(scene);
    let first = editor.summary();

    // A body, a capsule and a camera; a body and a collider; two body types.
    let fixes = [&["Fix Player"; 3][..], &["Fix Raft"; 2], &["Fix Lift", "Fix Barrel"]].concat();
    for fix in &fixes {
        editor.click(fix);
        editor.summary();
    }
    assert_eq!(editor.summary(), "No mistakes");
    fixes.iter().for_each(|_| editor.undo());
    assert_eq!(editor.summary(), first);
    fixes.iter().for_each(|_| editor.redo());
    editor.save_and_reload(LEVEL);
    assert_eq!(editor.summary(), "No mistakes");
    assert_eq!(editor.pose(editor.node("Raft shape")).0, Vec3::new(0.0, 1.0, 5.0));
}

#[test]
fn keys_still_work_when_the_fix_button_that_had_the_focus_has_gone() {
    let mut scene = valid_level();
    platform(&mut scene, lift(), Static);
    let editor = Fixture::empty().with_scene(scene);
    editor.send_to("Fix Lift", WidgetMessage::Focus);
    editor.click("Fix Lift");
    assert_eq!(editor.summary(), "No mistakes");
    let control = KeyboardModifiers { control: true, ..Default::default() };
    editor.input(OsEvent::KeyboardModifiers(control));
    editor.press(KeyCode::KeyZ);
    assert_eq!(editor.summary(), "1 mistake");
}

#[test]
fn a_node_of_a_prefab_is_given_a_body_above_it_that_takes_its_scripts() {
    const PREFAB: &str = "data/prefabs/raft.rgs";
    let editor = Fixture::empty().with_scene(valid_level());
    let mut prefab = Scene::new();
    cube(&mut prefab, at("Raft", [0.0, 1.0, 5.0]).with_script(shuttle(7.25)));
    save(prefab, PREFAB);
    editor.with(|editor| {
        let model = block_on(editor.engine.resource_manager.request::<Model>(PREFAB)).unwrap();
        let (scene, root) =
            editor.scene().map(|(it, _)| (it.scene, it.scene_content_root)).unwrap();
        let instance = model.instantiate(&mut editor.engine.scenes[scene]);
        editor.engine.scenes[scene].graph.link_nodes(instance, root);
    });
    editor.save_and_reload(LEVEL);
    assert_eq!(editor.summary(), "1 mistake");

    for fix in ["a body", "a collider"] {
        editor.assert_one_step(fix, || editor.click("Fix Raft"));
        editor.summary();
    }
    editor.assert_survives_reload();
    assert_eq!(editor.summary(), "No mistakes");
    let raft = editor.node("Raft");
    let distance = editor.graph(move |graph, _| {
        assert_eq!(graph[graph[raft].children()[0]].global_position(), Vec3::new(0.0, 1.0, 5.0));
        *graph[raft].try_get_script::<MovingPlatform>().unwrap().distance
    });
    assert_eq!(distance, 7.25);
}

#[test]
fn a_script_that_the_loader_dropped_is_listed_until_the_file_loses_it_too() {
    let mut scene = valid_level();
    pivot(&mut scene, at("Wheel", [5.0, 1.0, 0.0]).with_script(Spin::default()));
    let editor = Fixture::empty().with_scene(scene);
    let unknown = "00000000-0000-0000-0000-000000000007";
    let text = editor.save(LEVEL).replace(&Spin::type_uuid().to_string(), unknown);
    fs::write("data/levels/odd.rgs", text).unwrap();
    editor.load("data/levels/odd.rgs");
    assert_eq!(editor.summary(), "1 mistake");
    assert!(editor.label("Wheel: ").unwrap().contains(unknown));
    editor.save_and_reload("data/levels/odd.rgs");
    assert_eq!(editor.summary(), "No mistakes");
}

#[test]
fn a_prefab_needs_no_player_spawn_or_goal() {
    assert_eq!(Fixture::open("data/prefabs/ledge.rgs").summary(), "No mistakes");
}
