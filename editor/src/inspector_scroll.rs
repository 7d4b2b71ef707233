//! Scrolls the Inspector to the scripts of a node that is selected. They would otherwise be hidden
//! under a screenful of the engine's own fields.

use fyrox::gui::{
    inspector::{Inspector, InspectorMessage},
    scroll_viewer::{ScrollViewer, ScrollViewerMessage},
};
use fyroxed_base::plugins::inspector::InspectorPlugin;
use planetwalk_kit_editor::prelude::*;

/// The Inspector takes this many updates to be rebuilt and laid out.
const DELAY: u8 = 2;

#[derive(Default)]
pub struct InspectorScroll {
    countdown: Option<u8>,
}

impl EditorPlugin for InspectorScroll {
    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::SelectionChanged { .. } = message {
            self.countdown = Some(DELAY);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        match self.countdown {
            Some(DELAY) => rebuild(editor),
            Some(0) => _ = scroll(editor),
            _ => (),
        }
        self.countdown = self.countdown.and_then(|updates| updates.checked_sub(1));
    }
}

/// The Inspector keeps its widgets between two nodes of one type, and with them the names of the
/// first node's scripts.
fn rebuild(editor: &Editor) {
    if let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>()
        && selected(editor).is_some_and(|node| node.script_count() > 0)
    {
        editor.ui().send(plugin.inspector, InspectorMessage::Context(Default::default()));
        editor.message_sender.send(Message::ForceSync);
    }
}

fn selected(editor: &Editor) -> Option<&Node> {
    let (_, graph) = editor.scene()?;
    graph.try_get_node(*editor.entry().selection.as_graph()?.nodes.first()?).ok()
}

fn scroll(editor: &Editor) -> Option<()> {
    let node = selected(editor)?;
    let ui = editor.ui();
    let inspector = editor.plugins.try_get::<InspectorPlugin>()?.inspector.to_base();
    let (viewer, _) = ui.find_up(inspector, &mut |it| it.cast::<ScrollViewer>().is_some())?;
    let mut rows = (ui.traverse_iter(inspector))
        .filter_map(|(_, widget)| widget.cast::<Inspector>())
        .flat_map(|nested| &nested.context().entries);
    let scripts = rows.find(|row| row.property_name == "scripts" && node.script_count() > 0);
    let top = |widget| ui.node(widget).screen_position().y / ui.node(widget).visual_max_scaling();
    let offset = scripts.map_or(0.0, |row| top(row.property_container) - top(inspector));
    ui.send(viewer, ScrollViewerMessage::VerticalScroll(offset));
    Some(())
}
