//! Waits for the click in the scene that a tool has asked for.

use super::entries::Pick;
use crate::tool::{Aim, ToolContext, ToolResult};
use fyrox::gui::{
    HorizontalAlignment, Thickness, VerticalAlignment,
    border::BorderBuilder,
    brush::Brush,
    message::{KeyCode, MouseButton},
    text::{Text, TextBuilder, TextMessage},
};
use planetwalk_kit_editor::prelude::*;

const BACKGROUND: Color = Color::from_rgba(18, 14, 44, 220);

#[derive(Default)]
pub struct Picker {
    waiting: Option<Pick>,
    banner: Handle<UiNode>,
    prompt: Handle<Text>,
}

impl Picker {
    pub fn new(editor: &mut Editor) -> Self {
        let (view, ui) = (editor.scene_viewer.frame(), editor.engine.user_interfaces.first_mut());
        let text = WidgetBuilder::new().with_name("Prompt").with_margin(Thickness::uniform(6.0));
        let prompt = TextBuilder::new(text).build(&mut ui.build_ctx());
        let banner = WidgetBuilder::new()
            .with_child(prompt)
            .with_visibility(false)
            .with_hit_test_visibility(false)
            .with_background(Brush::Solid(BACKGROUND).into())
            .with_margin(Thickness::top(40.0))
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Top);
        let banner = BorderBuilder::new(banner).build(&mut ui.build_ctx()).to_base();
        ui.send(banner, WidgetMessage::link_with(view));
        Self { waiting: None, banner, prompt }
    }

    pub fn start(&mut self, pick: Pick, editor: &mut Editor) -> ToolResult {
        (pick.check)(&ToolContext::of(editor, Aim::MiddleOfView)?)?;
        self.waiting = Some(pick);
        editor
            .ui()
            .send(self.prompt, TextMessage::Text(format!("{} Escape cancels.", pick.prompt)));
        editor.ui().send(self.banner, WidgetMessage::Visibility(true));
        Ok(())
    }

    pub fn cancel(&mut self, editor: &Editor) {
        if self.waiting.take().is_some() {
            editor.ui().send(self.banner, WidgetMessage::Visibility(false));
        }
    }

    /// Runs the tool at its click, which the editor then does not see.
    pub fn on_ui_message(
        &mut self,
        message: &mut UiMessage,
        editor: &mut Editor,
    ) -> Option<ToolResult> {
        let (pick, is_in_scene) = (self.waiting?, editor.is_for_scene_view(message));
        match *message.data()? {
            WidgetMessage::KeyDown(KeyCode::Escape) => self.cancel(editor),
            WidgetMessage::MouseDown { button: MouseButton::Left, .. } if is_in_scene => {
                editor.swallow(message);
            }
            WidgetMessage::MouseUp { button: MouseButton::Left, .. } if is_in_scene => {
                editor.swallow(message);
                self.cancel(editor);
                let aim = Aim::pointer(editor);
                return Some(ToolContext::of(editor, aim).and_then(|mut ctx| (pick.run)(&mut ctx)));
            }
            _ => {}
        }
        None
    }
}
