//! Reads a level's file, within the size limit.

use super::{Limit, Reason};
use crate::storage;
use std::path::Path;

pub(crate) const EXTENSION: &str = "rgs";

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Reason> {
    read_with_bom(path).map(storage::without_bom)
}

pub(crate) fn read_with_bom(path: &Path) -> Result<Vec<u8>, Reason> {
    if storage::is_file(path) && !has_scene_extension(path) {
        return Err(Reason::Extension);
    }
    let bytes = storage::read(path, Limit::MEGABYTES.0 * 1_000_000);
    let bytes = bytes.map_err(|error| Reason::unreadable(error, Limit::MEGABYTES))?;
    match bytes[..] {
        [] => Err(Reason::Empty),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err(Reason::Utf16),
        _ => Ok(bytes),
    }
}

pub(crate) fn has_scene_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}
