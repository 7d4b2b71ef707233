//! The designer's own files in the data folder, and noticing those that have been copied there.

use fyrox::{
    asset::manager::ResourceManager,
    gui::{button::ButtonMessage, text::Text},
};
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::publish::stock;
use std::path::{Path, PathBuf};

/// The pictures in here are those of the levels.
const LEVELS: &str = "data/levels";
/// The editor stays awake for this many updates, for the files to load again.
const RELOAD_UPDATES: u8 = 30;

#[derive(Clone, Copy)]
pub enum FileKind {
    Model,
    Picture,
    Sound,
}

impl FileKind {
    fn includes(self, path: &Path) -> bool {
        let extensions: &[_] = match self {
            Self::Model => &["glb", "gltf"],
            Self::Picture => &["png", "jpg", "jpeg", "tga", "bmp"],
            Self::Sound => &["ogg", "wav"],
        };
        path.extension()
            .is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
    }

    /// What to do if there is no such file.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Model => "Copy a .glb or .gltf file into data",
            Self::Picture => "Copy a .png or .jpg file into data",
            Self::Sound => "Copy an .ogg or .wav file into data",
        }
    }

    /// The files of this kind that did not come with the game, in the order of their paths.
    pub fn own_files(self, resources: &ResourceManager) -> Vec<PathBuf> {
        let registry = resources.state().resource_registry.lock().inner().clone();
        let is_own =
            |it: &PathBuf| self.includes(it) && !it.starts_with(LEVELS) && !stock::has_path(it);
        let mut files: Vec<_> = registry.into_values().filter(is_own).collect();
        files.sort();
        files
    }
}

/// Registers the files that have been copied into the data folder. The editor does that only as its
/// window gets the focus, and its Asset Browser shows no others.
pub fn rescan(resources: &ResourceManager) {
    resources.state().process_filesystem_events();
    resources.update_or_load_registry();
}

/// Makes the Asset Browser's Refresh find new files, and load again what may have been missing.
#[derive(Default)]
pub struct Refresh {
    updates_left: u8,
}

impl EditorPlugin for Refresh {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if !matches!(message.data(), Some(ButtonMessage::Click)) || !is_refresh(message, editor) {
            return;
        }
        let resources = &editor.engine.resource_manager;
        rescan(resources);
        let all = resources.state().resources();
        for resource in all {
            // A model looks for its textures only as it loads.
            let is_model =
                resources.resource_path(&resource).is_some_and(|it| FileKind::Model.includes(&it));
            if is_model || (resource.is_failed_to_load() && !resource.is_embedded()) {
                resources.state().reload_resource(resource);
            }
        }
        self.updates_left = RELOAD_UPDATES;
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.updates_left == 1 {
            editor.message_sender.send(Message::ForceSync);
        }
        self.updates_left = self.updates_left.saturating_sub(1);
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.updates_left > 0
    }
}

/// The button is private, and has nothing but its tooltip to be known by.
fn is_refresh(message: &UiMessage, editor: &Editor) -> bool {
    let ui = editor.ui();
    let tooltip = ui.try_get_node(message.destination()).ok().and_then(|button| button.tooltip());
    tooltip.is_some_and(|tooltip| {
        let mut texts = ui.traverse_iter(tooltip.handle()).filter_map(|(_, it)| it.cast::<Text>());
        texts.any(|text| text.text() == "Refresh")
    })
}
