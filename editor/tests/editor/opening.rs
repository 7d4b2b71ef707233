//! A shipped level in the editor.

use crate::desk::Desk;
use fyrox::scene::mesh::Mesh;

#[test]
fn a_planet_is_drawn_and_its_mesh_stays_out_of_the_saved_file() {
    let desk = Desk::open("data/levels/planet.rgs");
    desk.save_and_reload("data/levels/copy.rgs");
    let ground = desk.node("Ground");
    assert!(
        desk.graph(move |graph, _| !graph[ground].cast::<Mesh>().unwrap().surfaces().is_empty())
    );
    assert!(std::fs::metadata("data/levels/copy.rgs").unwrap().len() < 1_000_000);
}

#[test]
fn a_selection_is_undone_and_redone() {
    let desk = Desk::open("data/prefabs/planet.rgs");
    let ground = desk.node("Ground");
    desk.select(ground);
    desk.undo();
    assert!(desk.selection().is_empty());
    desk.redo();
    assert_eq!(desk.selection(), [ground]);
}
