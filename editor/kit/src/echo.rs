//! Stops the inspector from repeating a change as a command of its own.
//!
//! When the editor brings an inheritable number up to date, the widget's answer is copied on its way
//! out and loses its mark of being no edit. So a drag would take two steps to undo, and undoing a
//! number that is on show would add a command and lose all that could be redone.

use fyrox::{
    engine::ApplicationLoopController,
    gui::{inspector::InspectorMessage, message::UiMessage},
};
use fyroxed_base::{Editor, plugin::EditorPlugin, plugins::inspector::InspectorPlugin};

#[derive(Default)]
pub struct EchoFilter {
    /// The user's input is all handled before the editor syncs, so until the update ends, any
    /// change that the inspector reports is an echo.
    is_syncing: bool,
}

impl EchoFilter {
    /// It must see messages before the inspector's plugin does.
    pub fn install(editor: &mut Editor) {
        editor.plugins.0.insert(0, Some(Box::new(Self::default())));
    }
}

impl EditorPlugin for EchoFilter {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.is_syncing = true;
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if self.is_syncing
            && let Some(InspectorMessage::PropertyChanged(_)) = message.data()
            && message.is_from(editor.plugins.get::<InspectorPlugin>().inspector)
        {
            message.destination = editor.engine.user_interfaces.first().root();
        }
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.is_syncing = false;
    }
}
