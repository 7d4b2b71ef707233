//! Keeps the keyboard working. Keys go only to a widget that has the focus and is visible, so after
//! a Fix button or a menu item has gone away, even Ctrl+Z would do nothing until the next click.

use crate::prelude::*;
use fyrox::gui::message::MessageDirection;

#[derive(Default)]
pub struct FocusKeeper {
    focused: Handle<UiNode>,
}

impl EditorPlugin for FocusKeeper {
    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        match message.data().filter(|_| message.direction() == MessageDirection::FromWidget) {
            Some(WidgetMessage::Focus) => self.focused = message.destination(),
            Some(WidgetMessage::Unfocus) if message.destination() == self.focused => {
                self.focused = Handle::NONE;
            }
            _ => {}
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (ui, view) = (editor.ui(), editor.scene_viewer.frame().to_base());
        let is_visible = |widget| ui.try_get_node(widget).is_ok_and(|it| it.is_globally_visible());
        // An open dialog or menu restricts picking, and must keep the keys from the scene.
        if !is_visible(self.focused) && is_visible(view) && ui.top_picking_restriction().is_none() {
            ui.send(view, WidgetMessage::Focus);
            self.focused = view;
        }
    }
}
