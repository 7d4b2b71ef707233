//! Paste and Duplicate, which put each copy beside its original and link it like that.
//!
//! The editor's own Paste puts a copy under the root with its old local transform, and leaves the
//! original highlighted. It also copies each selected node apart from the others, so a pasted door
//! would still be powered by the old button, or by whichever node has that handle in the clipboard.

use crate::{
    commands::{insertion, selection_change, undo_step},
    nodes,
    prelude::*,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{Uuid, algebra::Matrix4, math::Matrix4Ext},
    fxhash::FxHashMap,
    graph::NodeHandleMap,
    gui::{key::HotKey, menu::MenuItemMessage, message::KeyCode},
    script::Script,
};
use fyroxed_base::{
    menu::edit::EditMenu, scene::clipboard::Clipboard, world::menu::SceneNodeContextMenu,
};
use std::any::TypeId;

/// What the editor's clipboard does not keep of the nodes in it.
#[derive(Default)]
struct Originals {
    /// The parent and the global transform of each topmost node.
    places: Vec<(Handle<Node>, Matrix4<f32>)>,
    /// Every node with its scripts as they were, in the order in which they are pasted.
    scripts: Vec<(Handle<Node>, Vec<Script>)>,
}

impl Originals {
    fn of_selection(editor: &Editor) -> Option<Self> {
        let (_, graph) = editor.scene()?;
        let roots = editor.entry().selection.as_graph()?.root_nodes(graph);
        let place = |&node: &Handle<Node>| (graph[node].parent(), graph[node].global_transform());
        let nodes = descendants(graph, &roots).into_iter();
        let scripts = nodes.map(|node| (node, graph[node].scripts().cloned().collect())).collect();
        Some(Self { places: roots.iter().map(place).collect(), scripts })
    }

    /// Puts copies that are in the graph in their places, as one undo step. They go under `into`,
    /// or else under their originals' parents.
    fn commit(
        &self,
        editor: &mut Editor,
        name: &str,
        copies: Vec<Handle<Node>>,
        into: Option<Handle<Node>>,
    ) -> Option<()> {
        let (open, graph) = editor.scene_mut()?;
        let root = open.scene_content_root;
        self.relink_scripts(graph, &copies);
        for (index, &copy) in copies.iter().enumerate() {
            let place = self.places.get(index).copied();
            let is_in_level =
                |&node: &Handle<Node>| graph.traverse_handle_iter(root).any(|it| it == node);
            let parent =
                into.or(place.map(|(parent, _)| parent).filter(is_in_level)).unwrap_or(root);
            graph.link_nodes(copy, parent);
            if let Some((_, global)) = place.filter(|(old, _)| *old != parent) {
                let local =
                    graph[parent].global_transform().try_inverse().unwrap_or_default() * global;
                let rotation = nodes::unscaled(&local).rotation;
                graph[copy]
                    .local_transform_mut()
                    .set_position(local.position())
                    .set_rotation(rotation);
            }
            nodes::name_apart(graph, root, copy, &[]);
        }
        let mut steps: Vec<_> = copies.iter().map(|&copy| insertion(graph, copy)).collect();
        steps.push(selection_change(copies));
        editor.message_sender.send_command(undo_step(name, steps));
        Some(())
    }

    /// A handle of a node that was copied now means its copy, and any other is as it was.
    fn relink_scripts(&self, graph: &mut Graph, roots: &[Handle<Node>]) {
        let copies = descendants(graph, roots);
        if copies.len() != self.scripts.len() {
            return;
        }
        let mut map = NodeHandleMap::default();
        // The engine warns of each handle that is not in the map.
        for (node, _) in graph.pair_iter() {
            map.insert(node, node);
        }
        for ((original, _), &copy) in self.scripts.iter().zip(&copies) {
            map.insert(*original, copy);
        }
        for ((_, originals), &copy) in self.scripts.iter().zip(&copies) {
            let name = graph[copy].name_owned();
            for (script, original) in graph[copy].scripts_mut().zip(originals) {
                *script = original.clone();
                map.remap_handles_any(script, &name, &[TypeId::of::<UntypedResource>()]);
            }
        }
    }
}

fn descendants(graph: &Graph, roots: &[Handle<Node>]) -> Vec<Handle<Node>> {
    roots.iter().flat_map(|&root| graph.traverse_handle_iter(root)).collect()
}

/// Copies the selection in place, and leaves the clipboard alone. `None` if no node is selected.
pub fn duplicate(editor: &mut Editor) -> Option<()> {
    let (selection, (open, _)) = (editor.entry().selection.as_graph()?, editor.scene()?);
    if selection.nodes.is_empty() || selection.contains(open.scene_content_root) {
        return None;
    }
    let (originals, mut clipboard) = (Originals::of_selection(editor)?, Clipboard::default());
    clipboard.fill_from_selection(selection, open.scene, &editor.engine);
    let copies = clipboard.paste(editor.scene_mut()?.1).root_nodes;
    originals.commit(editor, "Duplicate", copies, None)
}

#[derive(Clone, Copy)]
enum Request {
    Copy,
    Paste,
    PasteAsChild,
    Duplicate,
}

impl Request {
    fn of(message: &UiMessage, editor: &Editor) -> Option<Self> {
        let (ui, keys) = (editor.ui(), &editor.settings.key_bindings);
        if let Some(&WidgetMessage::KeyDown(code)) = message.data().filter(|_| !message.handled()) {
            let pressed = HotKey::Some { code, modifiers: ui.keyboard_modifiers() };
            let all = [
                (&keys.copy_selection, Self::Copy),
                (&keys.paste, Self::Paste),
                (&HotKey::ctrl_key(KeyCode::KeyD), Self::Duplicate),
            ];
            return all.into_iter().find(|(key, _)| **key == pressed).map(|(_, request)| request);
        }
        let MenuItemMessage::Click = message.data()? else { return None };
        match ui.try_get_node(message.destination()).ok()?.id {
            EditMenu::COPY | SceneNodeContextMenu::COPY => Some(Self::Copy),
            EditMenu::PASTE => Some(Self::Paste),
            SceneNodeContextMenu::PASTE_AS_CHILD => Some(Self::PasteAsChild),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct CopyPaste {
    /// Each open scene has a clipboard of its own.
    copied: FxHashMap<Uuid, Originals>,
}

impl CopyPaste {
    fn paste(&mut self, editor: &mut Editor, into: Option<Handle<Node>>) -> Option<()> {
        let originals = self.copied.entry(editor.entry().id).or_default();
        let (open, graph) = editor.scene_mut().filter(|(open, _)| !open.clipboard.is_empty())?;
        let copies = open.clipboard.paste(graph).root_nodes;
        originals.commit(editor, "Paste", copies, into)
    }
}

impl EditorPlugin for CopyPaste {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(request) = Request::of(message, editor).filter(|_| editor.scene().is_some())
        else {
            return;
        };
        match request {
            Request::Copy => {
                let originals = Originals::of_selection(editor);
                return self.copied.extend(originals.map(|it| (editor.entry().id, it)));
            }
            Request::Paste => self.paste(editor, None),
            Request::PasteAsChild => {
                let first =
                    editor.entry().selection.as_graph().and_then(|it| it.nodes.first().copied());
                self.paste(editor, first)
            }
            Request::Duplicate => duplicate(editor),
        };
        editor.swallow(message);
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::CloseScene(id) = message {
            self.copied.remove(id);
        }
    }
}
