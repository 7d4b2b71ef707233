//! Lets the keys that save and play work while a text field has the focus. The field takes every
//! key, and hands in what was typed only when it loses the focus.

use crate::prelude::*;
use fyrox::gui::{key::HotKey, message::KeyCode, text_box::TextBox};

/// The editor's Play, and the key that a game may use for playing from the pointer.
const FUNCTION_KEYS: [KeyCode; 2] = [KeyCode::F5, KeyCode::F6];

#[derive(Clone, Copy)]
enum Shortcut {
    Save,
    SaveAs,
    SaveAll,
    FunctionKey(KeyCode),
}

/// A shortcut waits for the end of the update, by when the field's value is in the scene.
#[derive(Default)]
pub struct ShortcutsWhileTyping(Option<Shortcut>);

impl EditorPlugin for ShortcutsWhileTyping {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let (ui, keys) = (editor.ui(), &editor.settings.key_bindings);
        let Some(&WidgetMessage::KeyDown(code)) = message.data() else { return };
        let is_in_field = ui.try_get_of_type::<TextBox>(message.destination()).is_ok();
        // An open dialog restricts picking, and its fields are not the scene's.
        if !is_in_field || ui.top_picking_restriction().is_some() {
            return;
        }
        self.0 = Some(match (HotKey::Some { code, modifiers: ui.keyboard_modifiers() }) {
            key if key == keys.save_scene => Shortcut::Save,
            key if key == keys.save_scene_as => Shortcut::SaveAs,
            key if key == keys.save_all_scenes => Shortcut::SaveAll,
            _ if FUNCTION_KEYS.contains(&code) => Shortcut::FunctionKey(code),
            _ => return,
        });
        ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        editor.swallow(message);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(shortcut) = self.0.take() else { return };
        let entry = editor.entry();
        let message = match (shortcut, entry.path.clone()) {
            (Shortcut::Save, Some(path)) => Message::SaveScene { id: entry.id, path },
            (Shortcut::Save | Shortcut::SaveAs, _) => {
                Message::OpenSaveSceneDialog { default_file_info: entry.default_file_info() }
            }
            (Shortcut::SaveAll, _) => Message::SaveAllScenes,
            (Shortcut::FunctionKey(code), _) => {
                return editor.ui().post(editor.scene_viewer.frame(), WidgetMessage::KeyDown(code));
            }
        };
        editor.message_sender.send(message);
    }
}
