//! Sorts the Inspector's list of scripts by name, and has it scroll. The editor lists them by their
//! ids, and lets the list run off the screen.
//!
//! It finds the chosen script by its place among the items, so only the rows on screen are moved.

use crate::prelude::*;
use fyrox::{
    core::{Uuid, algebra::Vector2},
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        text::Text,
        widget::SortingPredicate,
    },
};

/// What the editor keeps in each item: the script's id and its source file.
type ScriptItem = (Uuid, Option<String>);

/// The most of the window that the list takes.
const SHARE_OF_HEIGHT: f32 = 0.8;

pub struct ScriptListSorter;

impl EditorPlugin for ScriptListSorter {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.ui();
        if let Some(DropdownListMessage::Open) = message.data()
            && let Ok(list) = ui.try_get_of_type::<DropdownList>(message.destination())
            && list
                .items
                .first()
                .is_some_and(|&it| ui.node(it).user_data_cloned::<ScriptItem>().is_some())
        {
            // "<No Script>" comes before any letter.
            let by_name = SortingPredicate::new(|a, b, ui| name(ui, a).cmp(&name(ui, b)));
            ui.send(*ui[*list.list_view].panel, WidgetMessage::SortChildren(by_name));
            let most = Vector2::new(f32::INFINITY, SHARE_OF_HEIGHT * ui.screen_size().y);
            ui.send(*list.list_view, WidgetMessage::MaxSize(most));
        }
    }
}

fn name(ui: &UserInterface, row: Handle<UiNode>) -> Option<String> {
    ui.traverse_iter(row).find_map(|(_, part)| Some(part.cast::<Text>()?.text().to_lowercase()))
}
