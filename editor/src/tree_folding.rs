//! Keeps the World Viewer a list of objects and not of their parts, until the designer opens one.

use fyrox::gui::tree::{
    TreeExpansionStrategy::{Direct, RecursiveAncestors},
    TreeMessage,
};
use fyroxed_base::{settings::scene::NodeInfo, world::item::SceneItem};
use planetwalk_kit_editor::prelude::*;
use std::iter;

#[derive(Default)]
pub struct TreeFolding {
    /// The row that the editor means to show, and whether it was folded. It is dealt with after the
    /// update: a row and its check box would otherwise answer each other's messages for ever.
    shown: Option<(Handle<UiNode>, bool)>,
}

impl EditorPlugin for TreeFolding {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        fold_new_nodes(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(TreeMessage::Expand { expansion_strategy: RecursiveAncestors, .. }) =
            message.data()
        {
            let row = message.destination();
            self.shown = self.shown.or(is_folded(editor, row).map(|is_folded| (row, is_folded)));
        }
    }

    /// To show the selected node, the editor opens that node and not its ancestors.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (Some((row, was_folded)), ui) = (self.shown.take(), editor.ui()) else { return };
        let above = iter::successors(Some(row), |&it| Some(ui.try_get_node(it).ok()?.parent()));
        for item in above.filter(|&it| ui.try_get_of_type::<SceneItem>(it).is_ok()) {
            let expand = item != row || !was_folded;
            ui.send(item, TreeMessage::Expand { expand, expansion_strategy: Direct });
        }
    }
}

fn is_folded(editor: &Editor, row: Handle<UiNode>) -> Option<bool> {
    let node = editor.ui().try_get_of_type::<SceneItem>(row).ok()?.entity_handle;
    let scene = editor.settings.scene_settings.get(editor.entry().path.as_ref()?)?;
    Some(scene.node_infos.get(&node).is_some_and(|info| !info.is_expanded))
}

fn fold_new_nodes(editor: &mut Editor) -> Option<()> {
    let (path, (open, graph)) = (editor.entry().path.clone()?, editor.scene()?);
    let known = &editor.settings.scene_settings.get(&path)?.node_infos;
    let new: Vec<_> = (graph.traverse_iter(open.scene_content_root).skip(1))
        .filter(|(handle, node)| {
            !node.children().is_empty() && !known.contains_key(&(*handle).into())
        })
        .map(|(handle, _)| (handle.into(), NodeInfo { is_expanded: false }))
        .collect();
    // A mutable borrow of the settings makes the editor write them to disk.
    if !new.is_empty() {
        editor.settings.scene_settings.get_mut(&path)?.node_infos.extend(new);
    }
    Some(())
}
