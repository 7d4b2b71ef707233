//! Stops the Inspector from repeating a change as a command of its own.
//!
//! When the editor syncs an inheritable number to its widget, the widget's reply is copied on its
//! way out and loses the flag that marks it as a sync. A drag would then take two steps to undo,
//! and undoing a number that the Inspector shows would add a command and clear the redo history.

use crate::prelude::*;
use fyrox::gui::inspector::InspectorMessage;
use fyroxed_base::plugins::inspector::InspectorPlugin;

#[derive(Default)]
pub struct UndoFilter {
    /// The user's input is all handled before the editor syncs, so until the update ends, any
    /// change that the Inspector reports comes from the sync.
    is_syncing: bool,
}

impl UndoFilter {
    /// The filter must see messages before the Inspector's plugin does.
    pub fn install(editor: &mut Editor) {
        editor.plugins.0.insert(0, Some(Box::new(Self::default())));
    }
}

impl EditorPlugin for UndoFilter {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.is_syncing = true;
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if self.is_syncing
            && let Some(InspectorMessage::PropertyChanged(_)) = message.data()
            && message.is_from(editor.plugins.get::<InspectorPlugin>().inspector)
        {
            editor.swallow(message);
        }
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.is_syncing = false;
    }
}
