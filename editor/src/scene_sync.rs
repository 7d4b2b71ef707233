//! Sets up each scene that is opened, and generates its planets and tracks, since scripts do not
//! run in the editor.

use crate::{add, camera, place_mode::PlaceMode};
use fyrox::core::log::Log;
use fyroxed_base::{scene::GameScene, settings::scene::NodeInfo};
use planetwalk_game::{build, planet::Planet};
use planetwalk_kit_editor::{held_switches, prelude::*};

/// Planets and tracks are generated after every command, and otherwise once in this many updates,
/// since nothing announces that a prefab was reloaded.
const INTERVAL: u8 = 30;

#[derive(Default)]
pub struct SceneSync {
    countdown: u8,
}

impl EditorPlugin for SceneSync {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        camera::choose_view(editor);
        let (is_level, held) = (editor.scene().is_some(), held_switches(editor));
        let entry = editor.scenes.current_scene_entry_mut();
        if is_level && entry.interaction_modes.get(&PlaceMode::ID).is_none() {
            entry.interaction_modes.add(PlaceMode::new(held));
            // A new level has a name before it has a file.
            entry.has_unsaved_changes |= entry.path.as_ref().is_some_and(|path| !path.exists());
            self.countdown = 0;
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.countdown = 0;
        fold_new_nodes(editor);
    }

    /// Whatever was generated must be marked as such before it is saved.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::SaveScene { .. } | Message::SwitchToBuildMode { .. } = message {
            generate(editor);
        }
        if let Message::SwitchToBuildMode { play_after_build: true } = message {
            name_if_unnamed(editor);
        }
    }

    /// A drag moves nodes long before it makes a command.
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_dragging = editor.ui().captured_node().is_some();
        if self.countdown == 0 || is_dragging {
            generate(editor);
            self.countdown = INTERVAL;
        }
        self.countdown -= 1;
    }
}

/// Play saves the scene first, and refuses one that has no name.
fn name_if_unnamed(editor: &mut Editor) {
    if editor.scene().is_some() && editor.entry().path.is_none() {
        let path = add::free_level_path(editor);
        Log::info(format!("The scene had no name, so it is saved as {}.", path.display()));
        editor.scenes.current_scene_entry_mut().path = Some(path);
    }
}

/// Keeps the World Viewer a list of objects and not of their parts, until the designer opens one.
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

fn generate(editor: &mut Editor) {
    for entry in editor.scenes.iter() {
        if let Some(scene) = entry.controller.downcast_ref::<GameScene>() {
            let graph = &mut editor.engine.scenes[scene.scene].graph;
            build::generate(graph, &editor.engine.resource_manager);
            for planet in graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut()) {
                Planet::keep_scatter(planet);
            }
        }
    }
}
