//! The Planetwalk menu, its keys, and textures that are dropped on the sky.

mod entries;

use crate::{
    sky,
    tool::{Aim, ToolContext, ToolResult},
};
use entries::{Action, Entry};
use fyrox::{
    core::{Uuid, futures::executor::block_on, make_relative_path},
    gui::{
        menu::{
            self, MenuItem, MenuItemBuilder, MenuItemContent, MenuItemMessage, MenuItemPlacement,
        },
        message::KeyCode,
        messagebox::{MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage},
        window::WindowBuilder,
    },
    resource::texture::Texture,
};
use fyroxed_base::{asset::item::AssetItem, menu::create_root_menu_item};
use planetwalk_kit_editor::prelude::*;

const TITLE: &str = "Planetwalk";
/// In pixels.
const ITEM_SIZE: [f32; 2] = [150.0, 22.0];

#[derive(Default)]
pub struct PlanetwalkMenu {
    items: Vec<Item>,
    /// Says why an item did nothing.
    notice: Handle<MessageBox>,
}

struct Item {
    widget: Handle<MenuItem>,
    key: Option<KeyCode>,
    action: Action,
}

impl PlanetwalkMenu {
    fn build(&mut self, entry: Entry, build: &mut BuildContext) -> Handle<MenuItem> {
        let (name, key, label, action) = match entry {
            Entry::Separator => return menu::make_menu_splitter(build).transmute(),
            Entry::Group(name, entries) => {
                let items = entries.into_iter().map(|entry| self.build(entry, build)).collect();
                return menu_item(name, "").with_items(items).build(build);
            }
            Entry::Item(name, action) => (name, None, "", action),
            Entry::Labelled(name, label, action) => (name, None, label, action),
            Entry::Shortcut(name, (key, label), action) => (name, Some(key), label, action),
        };
        // Names that come from the game's enums may be in lower case.
        let name = name[..1].to_uppercase() + &name[1..];
        let widget = menu_item(&name, label).build(build);
        self.items.push(Item { widget, key, action });
        widget
    }

    /// `None` if the message asks for no tool.
    fn run_tool(&self, message: &UiMessage, editor: &mut Editor) -> Option<ToolResult> {
        if let Some(MenuItemMessage::Click) = message.data() {
            let item = self.items.iter().find(|item| message.destination() == item.widget)?;
            return Some((item.action)(editor, Aim::MiddleOfView));
        }
        match *message.data()? {
            WidgetMessage::KeyDown(key) if !message.handled() => {
                let item = self.items.iter().find(|item| item.key == Some(key))?;
                let aim = Aim::pointer(editor);
                let is_over_scene = matches!(aim, Aim::Pixel { .. });
                (is_over_scene && editor.ui().keyboard_modifiers().is_none())
                    .then(|| (item.action)(editor, aim))
            }
            WidgetMessage::Drop(it) if editor.is_for_scene_view(message) => drop_asset(editor, it),
            _ => None,
        }
    }
}

fn menu_item(name: &str, shortcut: &str) -> MenuItemBuilder {
    MenuItemBuilder::new(WidgetBuilder::new().with_name(name).with_min_size(ITEM_SIZE.into()))
        .with_content(MenuItemContent::text_with_shortcut(name, shortcut))
}

fn drop_asset(editor: &mut Editor, item: Handle<UiNode>) -> Option<ToolResult> {
    let path =
        make_relative_path(&editor.ui().try_get_of_type::<AssetItem>(item).ok()?.path).ok()?;
    let texture = block_on(editor.engine.resource_manager.try_request::<Texture>(path)?).ok()?;
    let aim = Aim::pointer(editor);
    Some(sky::drop_texture(&mut ToolContext::of(editor, aim).ok()?, texture))
}

impl EditorPlugin for PlanetwalkMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let items =
            entries::all().into_iter().map(|it| self.build(it, &mut ui.build_ctx())).collect();
        let title = create_root_menu_item(TITLE, Uuid::new_v4(), items, &mut ui.build_ctx());
        // The menu bar has no message for adding a menu.
        ui[title].placement.set_value_and_mark_modified(MenuItemPlacement::Bottom);
        let bar = ui[editor.menu.file_menu.menu].parent();
        ui.send(title, WidgetMessage::LinkWith(bar));

        let window = WidgetBuilder::new().with_name(TITLE).with_width(380.0).with_height(130.0);
        self.notice = MessageBoxBuilder::new(WindowBuilder::new(window).open(false))
            .with_buttons(MessageBoxButtons::Ok)
            .build(&mut ui.build_ctx());
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(Err(error)) = self.run_tool(message, editor) {
            let (title, text) = (Some(TITLE.to_owned()), Some(error.to_string()));
            editor.ui().send(self.notice, MessageBoxMessage::Open { title, text });
        }
    }
}
