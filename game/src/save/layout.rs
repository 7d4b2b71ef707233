//! `keyboard.toml`: the letters that have been seen on the player's keys.
//!
//! It is only a cache, so one that cannot be read or written is passed over.

use super::background_writer::WriteResult;
use crate::controls::{Binding, Device, Layout};
use planetwalk_level::storage;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 10_000;

#[derive(Serialize, Deserialize)]
struct LayoutToml {
    version: u32,
    /// By the key's name, which is its letter on a US keyboard.
    letters: BTreeMap<String, char>,
}

pub fn read(path: &Path) -> Layout {
    let file = storage::read(path, MAX_BYTES).ok().and_then(|it| toml::from_slice(&it).ok());
    let file = file.filter(|file: &LayoutToml| file.version == VERSION);
    let mut layout = Layout::default();
    for (name, letter) in file.into_iter().flat_map(|file| file.letters) {
        if let Some(Binding::Key(code)) = Binding::named(&name, Device::Keyboard) {
            layout.learn(code, letter);
        }
    }
    layout
}

pub fn write(path: &Path, layout: &Layout) -> WriteResult {
    let named = |(code, letter)| Some((Binding::Key(code).name()?.to_owned(), letter));
    let file = LayoutToml { version: VERSION, letters: layout.moved().filter_map(named).collect() };
    let text = toml::to_string(&file).expect("TOML has all of these types");
    let folder = path.parent().unwrap_or(path);
    let _ = storage::create_folder(folder).and_then(|()| storage::write(path, text));
    Ok(None)
}
