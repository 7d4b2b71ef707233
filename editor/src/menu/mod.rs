//! The Planetwalk menu, its keys, and the menu at the pointer.

mod at_pointer;
mod entries;
mod items;
mod picker;

use self::{
    at_pointer::PointerMenu,
    items::{Effect, Items},
    picker::Picker,
};
use crate::{
    notice, own_files,
    tool::{Aim, ToolContext, ToolResult},
};
use fyrox::{
    core::Uuid,
    gui::{
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement},
        message::KeyCode,
    },
};
use fyroxed_base::menu::create_root_menu_item;
use planetwalk_kit_editor::prelude::*;

/// No widget has a use for this key, so it works wherever the pointer is.
const GLOBAL_KEY: KeyCode = KeyCode::F6;

#[derive(Default)]
pub struct PlanetwalkMenu {
    title: Handle<MenuItem>,
    items: Items,
    at_pointer: PointerMenu,
    picker: Picker,
}

impl PlanetwalkMenu {
    /// `None` if the message asks for no tool.
    fn run_tool(&mut self, message: &mut UiMessage, editor: &mut Editor) -> Option<ToolResult> {
        if let Some(effect) = self.items.chosen(message) {
            self.picker.cancel(editor);
            return Some(match effect {
                Effect::Run(action) => action(editor, Aim::MiddleOfView),
                Effect::Pick(pick) => self.picker.start(pick, editor),
            });
        }
        if let Some((effect, aim)) = self.at_pointer.items.chosen(message).zip(self.at_pointer.aim)
        {
            self.picker.cancel(editor);
            return Some(match effect {
                Effect::Run(action) => action(editor, aim),
                Effect::Pick(pick) => {
                    ToolContext::of(editor, aim).and_then(|mut ctx| (pick.run)(&mut ctx))
                }
            });
        }
        if let Some(&WidgetMessage::KeyDown(key)) = message.data().filter(|_| !message.handled())
            && let Some(action) = self.items.with_key(key)
        {
            let aim = Aim::pointer(editor);
            let is_meant = key == GLOBAL_KEY || matches!(aim, Aim::Pixel { .. });
            return (is_meant && editor.ui().keyboard_modifiers().is_none())
                .then(|| action(editor, aim));
        }
        self.picker.on_ui_message(message, editor)
    }
}

fn list_files(items: &mut Items, editor: &mut Editor) {
    let engine = &mut editor.engine;
    own_files::rescan(&engine.resource_manager);
    items.list_files(&engine.resource_manager, engine.user_interfaces.first_mut());
}

impl EditorPlugin for PlanetwalkMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        self.picker = Picker::new(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        self.at_pointer = PointerMenu::new(&mut ui.build_ctx());
        let items = self.items.build(entries::all(), &mut ui.build_ctx());
        self.title =
            create_root_menu_item(notice::TITLE, Uuid::new_v4(), items, &mut ui.build_ctx());
        // The menu bar has no message for adding a menu.
        ui[self.title].placement.set_value_and_mark_modified(MenuItemPlacement::Bottom);
        let bar = ui[editor.menu.file_menu.menu].parent();
        ui.send(self.title, WidgetMessage::LinkWith(bar));
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.picker.cancel(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(MenuItemMessage::Open) = message.data_for(self.title) {
            list_files(&mut self.items, editor);
        } else if self.at_pointer.is_asked_for(message, editor) {
            list_files(&mut self.at_pointer.items, editor);
            self.at_pointer.open(editor);
        } else if let Some(Err(error)) = self.run_tool(message, editor) {
            notice::show(editor, error);
        }
    }
}
