//! The menu that a right click in the scene opens.

use super::{entries, items::Items};
use crate::tool::Aim;
use fyrox::{
    core::{algebra::Matrix4, math::Matrix4Ext},
    gui::{
        menu::ContextMenuBuilder,
        message::MouseButton,
        popup::{Placement, PopupBuilder, PopupMessage},
        stack_panel::StackPanelBuilder,
    },
};
use planetwalk_kit_editor::prelude::*;

/// The right button also turns the camera. A press is a click if that changes less than this, in
/// radians and in metres.
const MOST_TURN: f32 = 0.03;
const MOST_SHIFT: f32 = 0.4;

#[derive(Default)]
pub struct PointerMenu {
    pub items: Items,
    /// Where the menu was opened.
    pub aim: Option<Aim>,
    popup: Handle<UiNode>,
    /// The camera when the right button went down.
    pressed_with: Option<Matrix4<f32>>,
}

impl PointerMenu {
    pub fn new(build: &mut BuildContext) -> Self {
        let mut items = Items::default();
        let rows = items.build(entries::at_pointer(), build).into_iter().map(Handle::to_base);
        let list = StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(build);
        let widget = WidgetBuilder::new().with_name("At the pointer").with_visibility(false);
        let popup = PopupBuilder::new(widget).with_content(list).with_restrict_picking(false);
        Self {
            items,
            popup: ContextMenuBuilder::new(popup).build(build).to_base(),
            ..Self::default()
        }
    }

    /// Whether the message ends a right click in the scene.
    pub fn is_asked_for(&mut self, message: &UiMessage, editor: &Editor) -> bool {
        let camera = || {
            let (open, graph) = editor.scene().filter(|_| editor.is_for_scene_view(message))?;
            Some(graph[open.camera_controller.camera].global_transform())
        };
        match message.data() {
            Some(WidgetMessage::MouseDown { button: MouseButton::Right, .. }) => {
                self.pressed_with = camera();
                false
            }
            Some(WidgetMessage::MouseUp { button: MouseButton::Right, .. }) => {
                let both = self.pressed_with.take().zip(camera());
                both.is_some_and(|(before, now)| {
                    (now.look() - before.look()).norm() < MOST_TURN
                        && (now.position() - before.position()).norm() < MOST_SHIFT
                })
            }
            _ => false,
        }
    }

    pub fn open(&mut self, editor: &Editor) {
        self.aim = Some(Aim::pointer(editor));
        editor.ui().send(self.popup, PopupMessage::Placement(Placement::Cursor(Handle::NONE)));
        editor.ui().send(self.popup, PopupMessage::Open);
    }
}
