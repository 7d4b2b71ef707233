//! The one place that reads, writes, lists and removes files, and knows the user's folders.
//!
//! Files that come with the program, embedded or beside a web page, have paths too, under
//! [`CARRIED`], so the rest of the game reads them like any other.
#![allow(clippy::disallowed_methods, reason = "this is where files are touched")]

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;
pub mod web_layout;

pub use self::platform::*;

use std::{
    io::{self, Read, Seek},
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The path that stands for the data folder that comes with the program.
pub const CARRIED: &str = "(built in)/data";
/// The byte order mark of UTF-8.
pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// The game's folders among the user's own. They need not exist yet.
#[derive(Clone, Debug)]
pub struct UserFolders {
    /// For the settings.
    pub config: PathBuf,
    /// For progress, replays and the user's levels.
    pub data: PathBuf,
    /// For the log.
    pub state: PathBuf,
}

/// A file that is open for reading.
pub trait Reader: Read + Seek + Send {}

impl<T: Read + Seek + Send> Reader for T {}

/// The whole of an ordinary file.
///
/// # Errors
/// Those of [`open`].
pub fn read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let (file, length) = open(path, max_bytes)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The files in a folder and in all below it, in order.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in list(folder)? {
        files.extend(if is_folder(&path) { files_under(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

/// Drops the byte order mark that some text editors put first.
pub fn without_bom(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.starts_with(BOM) {
        bytes.drain(..BOM.len());
    }
    bytes
}

/// What changes when a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
}

/// The file of the same name with this extension, in whichever letter case it has.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let plain = path.with_extension(extension);
    if is_file(&plain) {
        return plain;
    }
    let is_it = |other: &PathBuf| {
        other.file_stem() == path.file_stem()
            && other.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    list(folder).into_iter().flatten().filter(is_it).min().unwrap_or(plain)
}
