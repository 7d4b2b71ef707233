//! Makes pasted scripts refer to the right nodes.
//!
//! The editor copies each selected node apart from the others, so a pasted door would still be
//! powered by the old button. It also looks up a handle that leads out of the copy among the
//! clipboard's own, where it may find another node.

use crate::prelude::*;
use fyrox::{
    asset::untyped::UntypedResource,
    core::Uuid,
    fxhash::FxHashMap,
    graph::NodeHandleMap,
    gui::{key::HotKey, menu::MenuItemMessage},
    script::Script,
};
use fyroxed_base::{command::Command, menu::edit::EditMenu, world::menu::SceneNodeContextMenu};
use std::{any::TypeId, io::Write};

/// The copied nodes with their scripts as they then were, in the order in which they are pasted.
type Copied = Vec<(Handle<Node>, Vec<Script>)>;

#[derive(Default)]
pub struct PasteFixer {
    /// Each open scene has a clipboard of its own.
    copied: FxHashMap<Uuid, Copied>,
    has_pasted: bool,
}

impl PasteFixer {
    /// Redo brings back the same nodes, so this needs no step in the history.
    fn fix(&mut self, editor: &mut Editor) -> Option<()> {
        std::mem::take(&mut self.has_pasted).then_some(())?;
        let copied = self.copied.get(&editor.entry().id)?;
        let roots = editor.entry().selection.as_graph()?.nodes.clone();
        let (_, graph) = editor.scene_mut()?;
        let pasted = descendants(graph, &roots);
        (pasted.len() == copied.len()).then_some(())?;

        let mut map = NodeHandleMap::default();
        // The engine warns of each handle that is not in the map.
        for (node, _) in graph.pair_iter() {
            map.insert(node, node);
        }
        for ((original, _), &copy) in copied.iter().zip(&pasted) {
            map.insert(*original, copy);
        }
        for ((_, originals), &copy) in copied.iter().zip(&pasted) {
            let name = graph[copy].name_owned();
            for (script, original) in graph[copy].scripts_mut().zip(originals) {
                *script = original.clone();
                map.remap_handles_any(script, &name, &[TypeId::of::<UntypedResource>()]);
            }
        }
        Some(())
    }
}

impl EditorPlugin for PasteFixer {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if is_copy(message, editor)
            && let Some(((_, graph), selection)) =
                editor.scene().zip(editor.entry().selection.as_graph())
        {
            let nodes = descendants(graph, &selection.root_nodes(graph)).into_iter();
            let copied = nodes.map(|node| (node, graph[node].scripts().cloned().collect()));
            self.copied.insert(editor.entry().id, copied.collect());
        }
    }

    /// The editor runs a command straight after this, and then syncs or sends the next message.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.fix(editor);
        match message {
            Message::DoCommand(command) => self.has_pasted = is_paste(command),
            Message::CloseScene(id) => _ = self.copied.remove(id),
            _ => {}
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.fix(editor);
    }
}

fn descendants(graph: &Graph, roots: &[Handle<Node>]) -> Vec<Handle<Node>> {
    roots.iter().flat_map(|&root| graph.traverse_handle_iter(root)).collect()
}

fn is_copy(message: &UiMessage, editor: &Editor) -> bool {
    let ui = editor.ui();
    if let Some(&WidgetMessage::KeyDown(code)) = message.data() {
        let key = HotKey::Some { code, modifiers: ui.keyboard_modifiers() };
        return !message.handled() && key == editor.settings.key_bindings.copy_selection;
    }
    matches!(message.data(), Some(MenuItemMessage::Click))
        && (ui.try_get_node(message.destination()))
            .is_ok_and(|item| [EditMenu::COPY, SceneNodeContextMenu::COPY].contains(&item.id))
}

/// A command cannot be downcast, and tells its type only through `Debug`.
fn is_paste(command: &Command) -> bool {
    const NAME: &[u8] = b"PasteCommand ";
    let mut start = [0; NAME.len()];
    // This fails once the buffer is full, which spares formatting a large command.
    let _ = write!(&mut start[..], "{:?}", &**command);
    start == NAME
}
