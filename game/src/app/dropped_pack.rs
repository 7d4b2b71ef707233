//! Keeps a pack that was dropped on the window, so that it is in the list from then on.

use crate::{LevelFolder, save::SaveNotice};
use planetwalk_level::{pack, storage};
use std::{
    io,
    path::{Path, PathBuf},
};

/// Copies a pack into a folder of levels, unless it is there already, and returns the copy. Another
/// pack of the same name is never replaced.
pub fn keep(file: &Path, levels: &LevelFolder) -> Result<PathBuf, SaveNotice> {
    copy(file, levels.path())
        .map_err(|error| SaveNotice::Unwritable(levels.path().to_owned(), error.to_string()))
}

fn copy(file: &Path, folder: &Path) -> io::Result<PathBuf> {
    let bytes = storage::read(file, u64::MAX)?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    storage::create_folder(folder)?;
    for number in 1.. {
        let name = if number == 1 { &*stem } else { &format!("{stem} {number}") };
        let path = folder.join(format!("{name}.{}", pack::EXTENSION));
        if !storage::is_file(&path) && !storage::is_folder(&path) {
            return storage::write(&path, bytes).map(|()| path);
        } else if storage::read(&path, bytes.len() as u64).is_ok_and(|known| known == bytes) {
            return Ok(path);
        }
    }
    unreachable!("a folder cannot hold every name")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_is_kept_once_and_never_replaces_another() {
        let home = tempfile::tempdir().unwrap();
        let (file, levels) =
            (home.path().join("moon.planetwalk"), LevelFolder::in_data(home.path()));
        let kept = |contents: &str| {
            storage::write(&file, contents).unwrap();
            keep(&file, &levels).unwrap().file_name().unwrap().to_str().unwrap().to_owned()
        };
        let names = ["first", "second", "first"].map(kept);
        assert_eq!(names, ["moon.planetwalk", "moon 2.planetwalk", "moon.planetwalk"]);
        assert_eq!(storage::read(&levels.path().join(&names[0]), 99).unwrap(), b"first");
    }
}
