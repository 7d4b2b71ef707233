//! Finds the game's data folder, and shows it to the engine without letting it write there.

use fyrox::{asset::manager::ResourceManager, engine::executor::Executor};
use include_dir::{Dir, include_dir};
use planetwalk_game::{GamePlugin, LevelError, LevelFolder, LevelLoader};
use planetwalk_kit::KitPlugin;
use planetwalk_level::{
    read_only_io::{DataFiles, ReadOnlyIo},
    storage,
};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// A file that tells our data folder from another game's.
const MARKER_FILE: &str = "shaders/facet.shader";

static EMBEDDED: Dir = include_dir!("$OUT_DIR/data");

/// The folder of levels, prefabs, textures and fonts.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

/// `PLANETWALK_DATA` names something that is not a folder.
#[derive(Debug, thiserror::Error)]
#[error(
    "PLANETWALK_DATA is {}, which is not a folder. Fix: set it to the game's data folder, or unset it.",
    .0.display()
)]
pub struct NoDataFolder(PathBuf);

impl DataFolder {
    /// The data folder at this path.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder that `PLANETWALK_DATA` names, or else the nearest of ours: beside the program or
    /// above it, then in the working folder or above it. Failing those, the embedded copy.
    pub fn find() -> Result<Self, NoDataFolder> {
        if let Some(path) = env::var_os("PLANETWALK_DATA").filter(|path| !path.is_empty()) {
            let path = PathBuf::from(path);
            return match path.is_dir() {
                true => Ok(Self(path)),
                false => Err(NoDataFolder(path)),
            };
        }
        let program = env::current_exe().and_then(fs::canonicalize);
        let starts: Vec<_> = [program, env::current_dir()].into_iter().flatten().collect();
        let folders = starts.iter().flat_map(|start| start.ancestors());
        let found = folders
            .map(|folder| folder.join(DataFiles::FOLDER))
            .find(|it| it.join(MARKER_FILE).is_file());
        Ok(found.map_or_else(Self::embedded, Self))
    }

    fn embedded() -> Self {
        storage::carry(&EMBEDDED);
        Self(storage::CARRIED.into())
    }

    /// The folder's levels.
    pub fn levels(&self) -> LevelFolder {
        LevelFolder::in_data(&self.0)
    }

    /// The level that a user means: a path, or the name of one of these levels or of their own.
    pub(crate) fn find_level(&self, name_or_path: &Path) -> Result<PathBuf, LevelError> {
        self.levels().find(name_or_path).or_else(|error| users_level(name_or_path).ok_or(error))
    }

    /// A loader of levels that needs no window. What they share is read once, and kept while it
    /// lives.
    pub fn loader(&self) -> LevelLoader {
        let mut executor = Executor::new(None);
        executor.add_plugin(GamePlugin::default());
        executor.add_plugin(KitPlugin::default());
        self.mount(&executor.resource_manager);
        LevelLoader::from(executor)
    }

    /// Makes the engine read its resources from here, whatever the working folder.
    pub fn mount(&self, resources: &ResourceManager) {
        ReadOnlyIo(DataFiles(self.0.clone())).mount(resources);
    }
}

/// The level of this name in the user's own folder.
pub(crate) fn users_level(name: &Path) -> Option<PathBuf> {
    LevelFolder::in_data(&storage::user_folders()?.data).named(name)
}
