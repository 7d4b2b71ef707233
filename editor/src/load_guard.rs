//! Gives File > Load Scene the checks that the command line has. Given a bad scene, the editor
//! would say nothing, hang or crash.

use crate::{notice, project::Project};
use fyrox::core::make_relative_path;
use planetwalk_kit_editor::prelude::*;
use std::path::PathBuf;

/// A plugin cannot cancel a message, but the editor skips a scene that it thinks is loading already.
#[derive(Default)]
pub struct LoadGuard {
    refused: Vec<PathBuf>,
}

impl EditorPlugin for LoadGuard {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Message::LoadScene(path) = message else { return };
        let relative = make_relative_path(path).ok();
        let is_open = relative.is_some() && editor.scenes.iter().any(|open| open.path == relative);
        if is_open || path.extension().is_some_and(|extension| extension == "ui") {
            return;
        }
        if let Err(error) = Project::entered().and_then(|project| project.check(path)) {
            notice::show(editor, error);
            editor.loading_scenes.lock().extend(relative.clone());
            self.refused.extend(relative);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for path in self.refused.drain(..) {
            editor.loading_scenes.lock().remove(&path);
        }
    }
}
