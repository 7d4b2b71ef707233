//! Reading the game's files, whether they are on disk or carried inside the program.
//!
//! Carried files have paths too, under [`CARRIED`], so the rest of the game treats both alike.

use include_dir::{Dir, DirEntry};
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// The path that stands for the carried data folder.
pub const CARRIED: &str = "(built in)/data";

static FOLDER: OnceLock<&Dir> = OnceLock::new();

/// Makes `folder` readable at [`CARRIED`]. A program carries one folder, so only the first counts.
pub fn carry(folder: &'static Dir) {
    FOLDER.get_or_init(|| folder);
}

enum Place {
    Disk,
    File(&'static [u8]),
    Folder(&'static Dir<'static>),
    Nowhere,
}

fn place(path: &Path) -> Place {
    let Some((inside, folder)) = path.strip_prefix(CARRIED).ok().zip(FOLDER.get()) else {
        return Place::Disk;
    };
    match folder.get_entry(inside) {
        Some(DirEntry::File(file)) => Place::File(file.contents()),
        Some(DirEntry::Dir(folder)) => Place::Folder(folder),
        None if inside.as_os_str().is_empty() => Place::Folder(folder),
        None => Place::Nowhere,
    }
}

/// The whole of an ordinary file.
///
/// # Errors
/// Besides the system's: [`ErrorKind::FileTooLarge`] above `most_bytes`,
/// [`ErrorKind::IsADirectory`], and [`ErrorKind::Unsupported`] for a pipe or a device, which might
/// never end.
pub fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    match place(path) {
        Place::File(bytes) => return Ok(bytes.to_vec()),
        Place::Folder(_) => return Err(ErrorKind::IsADirectory.into()),
        Place::Nowhere => return Err(ErrorKind::NotFound.into()),
        Place::Disk => {}
    }
    let kind = fs::metadata(path)?;
    if kind.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    } else if !kind.is_file() {
        return Err(io::Error::new(ErrorKind::Unsupported, "not an ordinary file"));
    } else if kind.len() > most_bytes {
        return Err(ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::with_capacity(kind.len() as usize);
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether there is an ordinary file at the path.
pub fn is_file(path: &Path) -> bool {
    match place(path) {
        Place::Disk => path.is_file(),
        carried => matches!(carried, Place::File(_)),
    }
}

/// Whether there is a folder at the path.
pub fn is_folder(path: &Path) -> bool {
    match place(path) {
        Place::Disk => path.is_dir(),
        carried => matches!(carried, Place::Folder(_)),
    }
}

/// The paths of all that a folder holds, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match place(folder) {
        Place::Disk => Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect()),
        Place::Folder(carried) => {
            Ok(carried.entries().iter().map(|it| Path::new(CARRIED).join(it.path())).collect())
        }
        Place::File(_) | Place::Nowhere => Err(ErrorKind::NotFound.into()),
    }
}
