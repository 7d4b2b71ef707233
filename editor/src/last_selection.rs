//! Remembers the selected nodes while an asset is selected. Dragging a file from the Asset Browser
//! selects that file, and would otherwise lose the layer that it is meant for.

use fyroxed_base::scene::Selection;
use planetwalk_kit_editor::prelude::*;

#[derive(Default)]
pub struct LastSelection(Selection);

impl LastSelection {
    /// The selection, or the one before it if files are selected.
    pub fn of(editor: &Editor) -> Selection {
        let selection = &editor.entry().selection;
        if is_of_files(selection) {
            editor.plugins.get::<Self>().0.clone()
        } else {
            selection.clone()
        }
    }
}

impl EditorPlugin for LastSelection {
    fn on_scene_changed(&mut self, _: &mut Editor) {
        self.0 = Selection::default();
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::SelectionChanged { old_selection } = message
            && !is_of_files(old_selection)
        {
            self.0 = old_selection.clone();
        }
    }
}

/// The Asset Browser's type of selection is private. In a level, little else is not of nodes.
fn is_of_files(selection: &Selection) -> bool {
    !selection.is_empty() && selection.as_graph().is_none()
}
