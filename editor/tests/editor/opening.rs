//! A shipped level in the editor.

use crate::fixture::Fixture;
use fyrox::scene::mesh::Mesh;
use planetwalk_kit_editor::prelude::*;

#[test]
fn a_planet_is_drawn_and_its_mesh_stays_out_of_the_saved_file() {
    let editor = Fixture::open("data/levels/planet.rgs");
    editor.save_and_reload("data/levels/copy.rgs");
    let ground = editor.node("Ground");
    assert!(
        editor.graph(move |graph, _| !graph[ground].cast::<Mesh>().unwrap().surfaces().is_empty())
    );
    assert!(std::fs::metadata("data/levels/copy.rgs").unwrap().len() < 1_000_000);
}

#[test]
fn a_selection_is_undone_and_redone() {
    let editor = Fixture::open("data/prefabs/planet.rgs");
    let ground = editor.node("Ground");
    editor.select(ground);
    editor.undo();
    assert!(editor.selection().is_empty());
    editor.redo();
    assert_eq!(editor.selection(), [ground]);
}

#[test]
fn load_scene_refuses_a_damaged_file_with_the_reason_and_opens_it_once_it_is_mended() {
    let editor = Fixture::empty();
    let (path, whole) = ("data/levels/cut.rgs", std::fs::read("data/levels/cubes.rgs").unwrap());
    for damaged in [&whole[..whole.len() / 2], b"", b"not a scene"] {
        std::fs::write(path, damaged).unwrap();
        editor.send(Message::LoadScene(path.into()));
        assert!(editor.dismiss_notice().contains("cut.rgs"));
        assert!(editor.with(|editor| editor.scene().is_none()));
    }
    std::fs::write(path, whole).unwrap();
    editor.load(path);
    editor.node("Goal");
}
