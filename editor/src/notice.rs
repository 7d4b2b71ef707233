//! The message box that says why something was not done.

use fyrox::gui::{
    messagebox::{MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage},
    window::WindowBuilder,
};
use planetwalk_kit_editor::prelude::*;
use std::fmt::Display;

pub const TITLE: &str = "Planetwalk";

#[derive(Default)]
pub struct Notice(Handle<MessageBox>);

impl EditorPlugin for Notice {
    fn on_start(&mut self, editor: &mut Editor) {
        let window = WidgetBuilder::new().with_name(TITLE).with_width(440.0).with_height(150.0);
        self.0 = MessageBoxBuilder::new(WindowBuilder::new(window).open(false))
            .with_buttons(MessageBoxButtons::Ok)
            .build(&mut editor.engine.user_interfaces.first_mut().build_ctx());
    }
}

pub fn show(editor: &Editor, text: impl Display) {
    let (title, text) = (Some(TITLE.to_owned()), Some(text.to_string()));
    editor.ui().send(editor.plugins.get::<Notice>().0, MessageBoxMessage::Open { title, text });
}
