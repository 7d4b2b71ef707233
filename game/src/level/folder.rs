//! The folder of levels: their names, their order, and what a name on the command line means.

use super::{EXTENSION, Fault, LevelError, has_level_extension};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The level that the game starts in.
const FIRST_LEVEL: &str = "planet";

/// The game's levels: every `.rgs` file in one folder.
#[derive(Clone, Debug)]
pub struct LevelFolder(PathBuf);

impl LevelFolder {
    /// The levels of this data folder.
    pub fn in_data(data: &Path) -> Self {
        Self(data.join("levels"))
    }

    /// Their names in the order of play: the first level, then the others alphabetically.
    pub fn names(&self) -> Vec<String> {
        self.paths().iter().map(|path| name_of(path)).collect()
    }

    /// The level to start in when none is asked for.
    pub fn first(&self) -> Result<PathBuf, LevelError> {
        let first = self.paths().into_iter().next();
        first.ok_or_else(|| self.missing(self.0.join(FIRST_LEVEL).with_extension(EXTENSION)))
    }

    /// The file that a user means by a level's name or path. A file of that path comes before a
    /// level of that name, and the level before a folder of that path.
    pub fn find(&self, name_or_path: &Path) -> Result<PathBuf, LevelError> {
        let is_meant = |level: &PathBuf| {
            [level.file_stem(), level.file_name()].contains(&Some(name_or_path.as_os_str()))
        };
        let named = self.paths().into_iter().find(is_meant);
        let is_level_file = name_or_path.is_file() && has_level_extension(name_or_path);
        match named {
            Some(level) if !is_level_file => Ok(level),
            _ if name_or_path.exists() => Ok(name_or_path.to_owned()),
            _ => Err(self.missing(name_or_path.to_owned())),
        }
    }

    /// Every other level, starting with the one after `current` and wrapping round.
    pub(crate) fn after(&self, current: &Path) -> Vec<PathBuf> {
        let current = current.canonicalize().ok();
        let mut levels = self.paths();
        if let Some(at) = (levels.iter()).position(|level| level.canonicalize().ok() == current) {
            levels.rotate_left(at + 1);
            levels.pop();
        }
        levels
    }

    /// Their files, in the order of play.
    pub fn paths(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut levels: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| has_level_extension(path) && path.is_file())
            .collect();
        levels.sort_by_cached_key(|path| (name_of(path) != FIRST_LEVEL, name_of(path)));
        levels
    }

    fn missing(&self, path: PathBuf) -> LevelError {
        let names = self.names();
        let fault =
            if names.is_empty() { Fault::NoLevels(self.0.clone()) } else { Fault::Missing(names) };
        LevelError { path, fault }
    }
}

fn name_of(level: &Path) -> String {
    let stem = level.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
