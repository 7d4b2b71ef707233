//! A shipped level in the editor.

use crate::fixture::Fixture;
use fyrox::scene::mesh::Mesh;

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
