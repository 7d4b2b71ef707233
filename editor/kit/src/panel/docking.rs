//! Adds the Level panel to the editor's layout, unless the user's saved layout has it already.

use crate::prelude::*;
use fyrox::gui::{
    Orientation,
    dock::{
        DockingManagerMessage,
        config::{
            DockingManagerLayoutDescriptor, SplitTilesDescriptor, TileContentDescriptor,
            TileDescriptor,
        },
    },
};

/// What saved layouts call the panel, and the window that it first docks under.
pub const WINDOW_NAME: &str = "LevelPanel";
const NEIGHBOUR: &str = "WorldOutliner";

pub fn dock(editor: &mut Editor) {
    add_to(&mut editor.default_layout);
    let ui = editor.ui();
    let mut layout = ui[editor.docking_manager].layout(ui);
    if add_to(&mut layout) {
        ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
    }
}

/// Whether the layout lacked the panel.
fn add_to(layout: &mut DockingManagerLayoutDescriptor) -> bool {
    let floats = layout.floating_windows.iter().any(|window| window.name.as_str() == WINDOW_NAME);
    let is_new = !floats && !layout.has_window(WINDOW_NAME);
    if let Some(root) = layout.root_tile_descriptor.as_mut().filter(|_| is_new) {
        split(root);
    }
    is_new
}

/// Gives the panel the lower part of its neighbour's tile, or of the first tile if there is none.
fn split(tile: &mut TileDescriptor) {
    if let TileContentDescriptor::SplitTiles(tiles) = &mut tile.content {
        let side = tiles.children.iter().position(|side| side.content.has_window(NEIGHBOUR));
        return split(&mut tiles.children[side.unwrap_or(0)]);
    }
    let panel = TileDescriptor { content: TileContentDescriptor::Window(WINDOW_NAME.into()) };
    let children = [std::mem::take(tile), panel].map(Box::new);
    let tiles =
        SplitTilesDescriptor { splitter: 0.5, orientation: Orientation::Vertical, children };
    tile.content = TileContentDescriptor::SplitTiles(tiles);
}
