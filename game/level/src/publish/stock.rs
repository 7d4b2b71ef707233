//! The resources that come with the game. A designer's data folder holds these among their own, so
//! `stock.txt` lists them. `./run assets stock` writes it.

use crate::{
    replay::LevelId,
    storage::{self, web_layout::with_slashes},
};
use fyrox::{
    asset::metadata::ResourceMetadata,
    core::{Uuid, append_extension},
};
use std::{io, path::Path};

/// A line for each resource: its id, the hash of its contents, and its path.
pub const LIST: &str = include_str!("stock.txt");

/// Levels are packed like a designer's own files if another level uses them.
const LEFT_OUT: &str = "levels";

/// Whether the game has this resource, with these very contents.
pub(super) fn has(id: Uuid, contents: &[u8]) -> bool {
    LIST.contains(&format!("{id} {} ", LevelId::hash_of(contents)))
}

/// Whether a file of this path, such as `data/sky/stars.png`, comes with the game.
pub fn has_path(path: &Path) -> bool {
    LIST.lines().filter_map(|line| line.splitn(3, ' ').last()).any(|known| path == Path::new(known))
}

/// What [`LIST`] should be for a data folder.
pub fn list_of(data: &Path) -> io::Result<String> {
    let mut lines = Vec::new();
    for path in storage::files_under(data)? {
        let inside = path.strip_prefix(data).map_err(io::Error::other)?;
        let meta = append_extension(&path, ResourceMetadata::EXTENSION);
        if !inside.starts_with(LEFT_OUT) && storage::is_file(&meta) {
            let name = format!("data/{}", with_slashes(inside));
            let meta = ron::de::from_bytes(&storage::read(&meta, u64::MAX)?);
            let ResourceMetadata { resource_id } = meta.map_err(io::Error::other)?;
            let hash = LevelId::hash_of(&storage::read(&path, u64::MAX)?);
            lines.push((name.clone(), format!("{resource_id} {hash} {name}\n")));
        }
    }
    lines.sort();
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}
