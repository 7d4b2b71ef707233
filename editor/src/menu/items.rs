//! The widgets of a menu's entries, and what each does when it is chosen.

use super::entries::{Action, Entry, FileTool, Pick, tool};
use crate::{own_files::FileKind, tool::ToolError};
use fyrox::{
    asset::manager::ResourceManager,
    gui::{
        menu::{self, MenuItem, MenuItemBuilder, MenuItemContent, MenuItemMessage},
        message::KeyCode,
    },
};
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::storage;
use std::{cmp::Reverse, path::PathBuf};

/// In pixels.
const ITEM_SIZE: [f32; 2] = [150.0, 22.0];
/// More would not fit on the screen. The newest are listed.
const MOST_FILES: usize = 24;

#[derive(Clone)]
pub enum Effect {
    Run(Action),
    Pick(Pick),
}

#[derive(Default)]
pub struct Items {
    effects: Vec<(Handle<MenuItem>, Effect)>,
    keys: Vec<(KeyCode, Action)>,
    file_lists: Vec<FileList>,
}

struct FileList {
    group: Handle<MenuItem>,
    kind: FileKind,
    run: FileTool,
    files: Vec<PathBuf>,
    items: Vec<Handle<MenuItem>>,
}

impl Items {
    pub fn build(
        &mut self,
        entries: Vec<Entry>,
        build: &mut BuildContext,
    ) -> Vec<Handle<MenuItem>> {
        entries.into_iter().map(|entry| self.build_entry(entry, build)).collect()
    }

    fn build_entry(&mut self, entry: Entry, build: &mut BuildContext) -> Handle<MenuItem> {
        let (name, label, effect) = match entry {
            Entry::Separator => return menu::make_menu_splitter(build).transmute(),
            Entry::Group(name, entries) => {
                return menu_item(name, "").with_items(self.build(entries, build)).build(build);
            }
            Entry::Files(name, kind, run) => {
                let items = self.build_file_items(kind, run, &[], build);
                let group = menu_item(name, "").with_items(items.clone()).build(build);
                self.file_lists.push(FileList { group, kind, run, files: Vec::new(), items });
                return group;
            }
            Entry::Item(name, action) => (name, "", Effect::Run(action)),
            Entry::Labelled(name, label, action) => (name, label, Effect::Run(action)),
            Entry::Pick(name, pick) => (name, "", Effect::Pick(pick)),
            Entry::Shortcut(name, (key, label), action) => {
                self.keys.push((key, action.clone()));
                (name, label, Effect::Run(action))
            }
        };
        // Names that come from the game's enums may be in lower case.
        self.build_item(&(name[..1].to_uppercase() + &name[1..]), label, effect, build)
    }

    fn build_item(
        &mut self,
        name: &str,
        label: &str,
        effect: Effect,
        build: &mut BuildContext,
    ) -> Handle<MenuItem> {
        let item = menu_item(name, label).build(build);
        self.effects.push((item, effect));
        item
    }

    fn build_file_items(
        &mut self,
        kind: FileKind,
        run: FileTool,
        files: &[PathBuf],
        build: &mut BuildContext,
    ) -> Vec<Handle<MenuItem>> {
        if files.is_empty() {
            let explain = tool(move |_| Err(ToolError::NoFiles(kind.advice())));
            return vec![self.build_item(kind.advice(), "", Effect::Run(explain), build)];
        }
        let item = |file: &PathBuf| {
            let (name, file) =
                (file.strip_prefix("data").unwrap_or(file).to_string_lossy(), file.clone());
            self.build_item(&name, "", Effect::Run(tool(move |ctx| run(ctx, &file))), build)
        };
        files.iter().map(item).collect()
    }

    /// Lists the designer's files as they now are.
    pub fn list_files(&mut self, resources: &ResourceManager, ui: &mut UserInterface) {
        let mut lists = std::mem::take(&mut self.file_lists);
        for list in &mut lists {
            let mut files = list.kind.own_files(resources);
            files.sort_by_cached_key(|file| Reverse(storage::stamp(file)));
            files.truncate(MOST_FILES);
            files.sort();
            if files != list.files {
                self.effects.retain(|(item, _)| !list.items.contains(item));
                list.items =
                    self.build_file_items(list.kind, list.run, &files, &mut ui.build_ctx());
                list.files = files;
                ui.send(list.group, MenuItemMessage::Items(list.items.clone()));
            }
        }
        self.file_lists = lists;
    }

    /// What to do, if the message is a click on one of these items.
    pub fn chosen(&self, message: &UiMessage) -> Option<Effect> {
        let MenuItemMessage::Click = message.data()? else { return None };
        self.effects.iter().find(|(item, _)| message.destination() == *item).map(|it| it.1.clone())
    }

    pub fn with_key(&self, key: KeyCode) -> Option<Action> {
        self.keys.iter().find(|(known, _)| *known == key).map(|(_, action)| action.clone())
    }
}

fn menu_item(name: &str, shortcut: &str) -> MenuItemBuilder {
    MenuItemBuilder::new(WidgetBuilder::new().with_name(name).with_min_size(ITEM_SIZE.into()))
        .with_content(MenuItemContent::text_with_shortcut(name, shortcut))
}
