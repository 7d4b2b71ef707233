//! What the tests of switches and links share.

use crate::fixture::Fixture;
use planetwalk_kit::Powered;
use planetwalk_kit_editor::prelude::*;

pub fn powered_by(source: Handle<Node>) -> Powered {
    Powered { by: vec![source].into(), ..Powered::default() }
}

/// The first `Powered` on a node or under it.
pub fn powered(editor: &Fixture, node: Handle<Node>) -> Option<Powered> {
    editor.graph(move |graph, _| {
        graph.traverse_iter(node).find_map(|(_, part)| part.try_get_script::<Powered>().cloned())
    })
}

pub fn sources(editor: &Fixture, target: Handle<Node>) -> Vec<Handle<Node>> {
    powered(editor, target).expect("the node is not powered").by.to_vec()
}

/// Clicks where two nodes are, in Connect mode.
pub fn connect(editor: &Fixture, source: Handle<Node>, target: Handle<Node>) {
    editor.choose("Connect");
    for node in [source, target] {
        editor.click_at(editor.pose(node).0);
    }
}

/// Adds something to a new level, `x` metres from the planet's pole, and looks down on the pole.
pub fn add_on_planet(editor: &Fixture, item: &str, x: f32) -> Handle<Node> {
    editor.look(Vec3::new(x, 20.0, 0.0) * 2.0, Vec3::zeros());
    editor.choose(item);
    editor.look(Vec3::new(0.0, 40.0, -6.0), Vec3::y() * 20.0);
    editor.selection()[0]
}
