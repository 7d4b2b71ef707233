//! The Planetwalk menu, its keys, and textures that are dropped on the sky.

mod action;

use crate::{
    place::PlaceMode,
    sky,
    workbench::{Aim, Refusal, Workbench},
};
use action::{Action, Entry, SHORTCUTS};
use fyrox::{
    core::{Uuid, futures::executor::block_on, make_relative_path, pool::Handle},
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode,
        menu::{
            self, MenuItem, MenuItemBuilder, MenuItemContent, MenuItemMessage, MenuItemPlacement,
        },
        message::UiMessage,
        messagebox::{MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::WindowBuilder,
    },
    resource::texture::Texture,
};
use fyroxed_base::{
    Editor, asset::item::AssetItem, menu::create_root_menu_item, plugin::EditorPlugin,
    scene::GameScene,
};

const TITLE: &str = "Planetwalk";
/// The size of an item, in pixels.
const ITEM_WIDTH: f32 = 150.0;
const ITEM_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct PlanetwalkMenu {
    items: Vec<(Handle<MenuItem>, Action)>,
    /// Says why an item did nothing.
    notice: Handle<MessageBox>,
}

impl PlanetwalkMenu {
    fn build(&mut self, entries: Vec<Entry>, ctx: &mut BuildContext) -> Vec<Handle<MenuItem>> {
        let item = |name: &str, shortcut: &str, items, ctx: &mut BuildContext| {
            let size = [ITEM_WIDTH, ITEM_HEIGHT].into();
            MenuItemBuilder::new(WidgetBuilder::new().with_name(name).with_min_size(size))
                .with_content(MenuItemContent::text_with_shortcut(name, shortcut))
                .with_items(items)
                .build(ctx)
        };
        let build = |entry| match entry {
            Entry::Line => menu::make_menu_splitter(ctx).transmute(),
            Entry::Group(name, entries) => item(name, "", self.build(entries, ctx), ctx),
            Entry::Item(name, action) => {
                let shortcut = SHORTCUTS.iter().find(|(.., known)| *known == action);
                let handle = item(&name, shortcut.map_or("", |(_, key, _)| key), Vec::new(), ctx);
                self.items.push((handle, action));
                handle
            }
        };
        entries.into_iter().map(build).collect()
    }

    fn answer(&self, message: &UiMessage, editor: &mut Editor) -> Option<Result<(), Refusal>> {
        if let Some(MenuItemMessage::Click) = message.data() {
            let (_, action) = self.items.iter().find(|(item, _)| message.destination() == *item)?;
            return Some(action.perform(editor, Aim::MiddleOfView));
        }
        match *message.data()? {
            WidgetMessage::KeyDown(key) if !message.handled() => {
                let (.., action) = SHORTCUTS.iter().find(|(known, ..)| *known == key)?;
                let (ui, aim) = (editor.engine.user_interfaces.first(), Aim::pointer(editor));
                let is_meant =
                    ui.keyboard_modifiers().is_none() && matches!(aim, Aim::Pixel { .. });
                is_meant.then(|| action.perform(editor, aim))
            }
            WidgetMessage::Drop(item) if message.destination() == editor.scene_viewer.frame() => {
                drop_asset(editor, item)
            }
            _ => None,
        }
    }
}

fn drop_asset(editor: &mut Editor, item: Handle<UiNode>) -> Option<Result<(), Refusal>> {
    let ui = editor.engine.user_interfaces.first();
    let path = make_relative_path(&ui.try_get_of_type::<AssetItem>(item).ok()?.path).ok()?;
    let texture = block_on(editor.engine.resource_manager.try_request::<Texture>(path)?).ok()?;
    let aim = Aim::pointer(editor);
    Some(sky::drop_texture(&mut Workbench::of(editor, aim).ok()?, texture))
}

impl EditorPlugin for PlanetwalkMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let items = self.build(action::entries(), &mut ui.build_ctx());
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

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let is_level = entry.controller.downcast_ref::<GameScene>().is_some();
        if is_level && entry.interaction_modes.get(&PlaceMode::ID).is_none() {
            entry.interaction_modes.add(PlaceMode::default());
            // A new level has a name before it has a file.
            entry.has_unsaved_changes |= entry.path.as_ref().is_some_and(|path| !path.exists());
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(Err(refusal)) = self.answer(message, editor) {
            let (title, text) = (Some(TITLE.to_owned()), Some(refusal.to_string()));
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.notice, MessageBoxMessage::Open { title, text });
        }
    }
}
