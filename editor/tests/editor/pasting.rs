//! Where pasted and duplicated nodes go, and what becomes of their links.

use crate::{fixture::Fixture, scenes::*, wiring::*};
use fyrox::gui::{menu::MenuItemMessage, message::KeyCode, tree::Tree};
use fyroxed_base::world::item::SceneItem;
use planetwalk_kit::Switch;
use planetwalk_kit_editor::{prelude::*, selection_change};

fn select(editor: &Fixture, nodes: &[Handle<Node>]) {
    let nodes = nodes.to_vec();
    editor.with(|editor| editor.message_sender.send_command(selection_change(nodes)));
    editor.update(2);
}

/// Presses Ctrl+C and Ctrl+V, and returns the copies.
fn duplicate(editor: &Fixture, nodes: &[Handle<Node>]) -> Vec<Handle<Node>> {
    select(editor, nodes);
    editor.press_with_control(KeyCode::KeyC);
    editor.assert_one_step("pasting", || editor.press_with_control(KeyCode::KeyV));
    editor.selection()
}

#[test]
fn a_pasted_group_keeps_its_own_links_and_those_that_lead_out_of_it() {
    let mut scene = valid_level();
    let [button, master] = ["Button", "Master"]
        .map(|it| pivot(&mut scene, at(it, [0.0; 3]).with_script(Switch::default())));
    let mut script = powered_by(button);
    script.by.push(master);
    let door = pivot(&mut scene, at("Door", [0.0; 3]).with_script(script));
    let group = pivot(&mut scene, at("Group", [0.0; 3]).with_child(button).with_child(door));
    let editor = Fixture::empty().with_scene(scene);

    let copy = duplicate(&editor, &[group])[0];
    let copied_button = editor.graph(move |graph, _| graph[copy].children()[0]);
    assert_eq!(sources(&editor, copy), [copied_button, master]);

    let copies = duplicate(&editor, &[door, button]);
    assert_eq!(sources(&editor, copies[0]), [copies[1], master]);
    assert_eq!(sources(&editor, door), [button, master]);
}

/// The clipboard numbers its nodes from 1, so the door there has the handle of the switch.
#[test]
fn a_target_pasted_from_the_menu_keeps_a_switch_whose_handle_the_clipboard_also_uses() {
    let mut scene = Scene::new();
    let button = pivot(&mut scene, at("Button", [0.0; 3]).with_script(Switch::default()));
    let door = pivot(&mut scene, at("Door", [0.0; 3]).with_script(powered_by(button)));
    let editor = Fixture::empty().with_scene(scene);
    select(&editor, &[door]);
    for is_copy in [true, false] {
        editor.with(move |editor| {
            let menu = &editor.menu.edit_menu;
            editor.ui().post(if is_copy { menu.copy } else { menu.paste }, MenuItemMessage::Click);
        });
    }
    editor.update(2);
    let copy = editor.selection()[0];
    assert!(copy != door);
    assert_eq!(sources(&editor, copy), [button]);
}

#[test]
fn pasted_prefabs_keep_their_own_links_through_a_reload() {
    let editor = Fixture::with_new_level();
    let timer = add_on_planet(&editor, "Add switch > Timer", -5.0);
    let lift = add_on_planet(&editor, "Add powered object > Lift", 4.0);
    let root_of = |node| {
        editor.graph(move |graph, _| {
            graph.find_up(node, &mut |it| it.is_resource_instance_root()).unwrap().0
        })
    };
    let owners = |lift| Vec::from_iter(sources(&editor, lift).into_iter().map(root_of));
    let uncalled = duplicate(&editor, &[lift])[0];
    editor.graph(move |graph, _| graph[uncalled].set_position(Vec3::x() * 40.0));
    connect(&editor, timer, lift);
    let pair = duplicate(&editor, &[timer, lift]);
    let alone = duplicate(&editor, &[lift])[0];
    for _ in ["before a reload", "after it"] {
        assert_eq!(owners(uncalled), [uncalled]);
        assert_eq!(owners(lift), [lift, timer]);
        assert_eq!(owners(pair[1]), [pair[1], pair[0]]);
        assert_eq!(owners(alone), [alone, timer]);
        editor.save_and_reload("data/levels/saved.rgs");
    }
}

#[test]
fn a_copy_of_a_child_stays_beside_it_and_is_highlighted_in_the_tree() {
    let mut scene = valid_level();
    let child = pivot(&mut scene, at("Child", [1.0, 2.0, 3.0]));
    let parent = pivot(&mut scene, at("Parent", [0.0, 30.0, 0.0]).with_child(child));
    let editor = Fixture::empty().with_scene(scene);
    let ways: [&dyn Fn(); 3] = [
        &|| drop(duplicate(&editor, &[child])),
        &|| editor.assert_one_step("Ctrl+D", || editor.press_with_control(KeyCode::KeyD)),
        &|| editor.assert_one_step("Duplicate", || editor.choose("Duplicate")),
    ];
    for (number, make_copy) in (2..).zip(ways) {
        editor.select(child);
        make_copy();
        let copy = editor.node(&format!("Child {number}"));
        assert_eq!((editor.selection(), editor.parent(copy)), (vec![copy], parent));
        assert_eq!(editor.pose(copy).0, Vec3::new(1.0, 32.0, 3.0));
        let highlighted: Vec<Handle<Node>> = editor.with(|editor| {
            let rows = editor.ui().pair_iter().filter_map(|(_, it)| it.cast::<SceneItem>());
            let is_selected = |tree: &Tree| tree.is_selected;
            rows.filter(|row| is_selected(&row.tree)).map(|row| row.entity_handle.into()).collect()
        });
        assert_eq!(highlighted, [copy]);
    }
}
