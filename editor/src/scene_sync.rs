//! Sets up each scene that is opened, and generates its planets and tracks, since scripts do not
//! run in the editor.

use crate::{add, camera, place_mode::PlaceMode};
use fyrox::{asset::event::ResourceEvent, core::log::Log};
use fyroxed_base::scene::GameScene;
use planetwalk_game::{build, planet::Planet};
use planetwalk_kit_editor::{held_switches, prelude::*};
use std::sync::mpsc::{self, Receiver};

/// Planets and tracks are generated after every command and reload, and otherwise once in this many
/// updates.
const INTERVAL: u8 = 30;

#[derive(Default)]
pub struct SceneSync {
    countdown: u8,
    resource_events: Option<Receiver<ResourceEvent>>,
}

impl EditorPlugin for SceneSync {
    fn on_start(&mut self, editor: &mut Editor) {
        let (sender, events) = mpsc::channel();
        editor.engine.resource_manager.state().event_broadcaster.add(sender);
        self.resource_events = Some(events);
    }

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

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.countdown = 0;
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
        // When any model is reloaded, the engine empties the generated meshes of every prefab.
        let events = self.resource_events.iter().flat_map(Receiver::try_iter);
        if events.filter(|event| matches!(event, ResourceEvent::Reloaded(_))).count() > 0 {
            self.countdown = 0;
        }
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
