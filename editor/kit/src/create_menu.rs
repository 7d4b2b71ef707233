//! The editor fills its Create menu before any plugin has added a node type, such as `Sky`.

use fyrox::gui::menu::{MenuItemMessage, SortingPredicate};
use fyroxed_base::{Editor, menu::create::CreateEntityMenu};

pub fn rebuild(editor: &mut Editor) {
    let engine = &mut editor.engine;
    let ui = engine.user_interfaces.first_mut();
    let create = &mut editor.menu.create_entity_menu;
    create.sub_menus = CreateEntityMenu::new(
        &engine.serialization_context,
        &engine.widget_constructors,
        &mut ui.build_ctx(),
    );
    ui.send(create.menu, MenuItemMessage::Items(create.sub_menus.root_items.clone()));
    ui.send(create.menu, MenuItemMessage::Sort(SortingPredicate::sort_by_text()));
}
