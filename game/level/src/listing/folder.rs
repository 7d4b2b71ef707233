//! The folder of levels: their names, their order, and what a name on the command line means.

use super::Listing;
use crate::{
    pack::{has_level_extension, is_pack},
    storage,
    validate::{LevelError, Reason, file::EXTENSION},
};
use std::path::{Path, PathBuf};

/// Levels that are listed together: every `.rgs` and `.planetwalk` file in one folder.
#[derive(Clone, Debug)]
pub struct LevelFolder(PathBuf);

impl LevelFolder {
    /// The levels of this data folder.
    pub fn in_data(data: &Path) -> Self {
        Self(data.join("levels"))
    }

    /// Where the folder is. It need not exist.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The levels in the order of play: the campaign, then the playground. No level is loaded.
    pub fn listings(&self) -> Vec<Listing> {
        let mut listings: Vec<_> = self.files().map(Listing::of_file).collect();
        listings.sort_by(Listing::order_of_play);
        listings
    }

    /// The levels' names, in the order of play.
    pub fn names(&self) -> Vec<String> {
        self.listings().into_iter().map(|level| level.name).collect()
    }

    /// The levels' files, in the order of play.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.listings().into_iter().map(|level| level.path).collect()
    }

    /// The first level in the order of play.
    pub fn first(&self) -> Result<PathBuf, LevelError> {
        let first = self.paths().into_iter().next();
        first.ok_or_else(|| self.missing(self.0.join("*").with_extension(EXTENSION)))
    }

    /// Fails as [`Self::first`] does, but reads no level.
    #[doc(hidden)]
    pub fn require_any(&self) -> Result<(), LevelError> {
        if self.files().next().is_some() { Ok(()) } else { self.first().map(drop) }
    }

    /// The file that a user means by a level's name or path. A file of that path comes before a
    /// level of that name, and the level before a folder of that path.
    pub fn find(&self, name_or_path: &Path) -> Result<PathBuf, LevelError> {
        let named = self.named(name_or_path);
        let is_level_file = name_or_path.is_file() && has_level_extension(name_or_path);
        match named {
            Some(level) if !is_level_file => Ok(level),
            _ if name_or_path.exists() => Ok(name_or_path.to_owned()),
            _ => Err(self.missing(name_or_path.to_owned())),
        }
    }

    /// The level of this name, which may have its extension.
    #[doc(hidden)]
    pub fn named(&self, name: &Path) -> Option<PathBuf> {
        let bare = if has_level_extension(name) { name.with_extension("") } else { name.into() };
        let stems = [name, &bare].map(|it| Some(it.as_os_str()));
        let fitting = self.files().filter(|level| stems.contains(&level.file_stem()));
        // Of a scene and its pack, the scene comes first unless the extension says otherwise.
        fitting.min_by_key(|it| (it.file_name() != Some(name.as_os_str()), is_pack(it), it.clone()))
    }

    /// The levels' files, in no order. None is read.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = storage::list(&self.0).into_iter().flatten();
        entries.filter(|path| has_level_extension(path) && storage::is_file(path))
    }

    fn missing(&self, path: PathBuf) -> LevelError {
        match self.names() {
            names if names.is_empty() => Reason::NoLevels(self.0.clone()).in_file(&path),
            names => Reason::Missing(names).in_file(&path),
        }
    }
}
