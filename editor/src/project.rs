//! Finds the checkout and the scene to open. Given a bad scene, the editor itself would open empty,
//! hang or crash.

use crate::error::Error;
use planetwalk_game::{LevelFolder, LevelLoader};
use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// The folder that holds `data`.
pub struct Project(PathBuf);

impl Project {
    /// The project whose data `PLANETWALK_DATA` names, or else the nearest above the program, or
    /// else the nearest above the working folder. The game looks in the same order.
    pub fn find() -> Result<Self, Error> {
        let named = env::var_os("PLANETWALK_DATA").filter(|path| !path.is_empty());
        let starts = match named {
            Some(data) => vec![fs::canonicalize(data)],
            None => vec![env::current_exe(), env::current_dir()],
        };
        (starts.iter().flatten())
            .flat_map(|start| start.ancestors())
            .find(|folder| folder.join("data/levels").is_dir())
            .and_then(|folder| folder.canonicalize().ok())
            .map(Self)
            .ok_or(Error::NoProject)
    }

    /// The scene that a user means, or the game's first level, relative to the project.
    pub fn scene(&self, name_or_path: Option<&Path>) -> Result<PathBuf, Error> {
        let levels = LevelFolder::in_data(&self.0.join("data"));
        let path = name_or_path.map_or_else(|| levels.first(), |asked| levels.find(asked))?;
        self.check(&path)
    }

    /// The project that the running editor has open.
    pub fn entered() -> Result<Self, Error> {
        fs::canonicalize(".").map(Self).map_err(|_| Error::NoProject)
    }

    /// Refuses a file that the editor cannot open, or else gives it relative to the project.
    pub fn check(&self, path: &Path) -> Result<PathBuf, Error> {
        let path = path.to_owned();
        if !path.is_file()
            || path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("rgs"))
        {
            return Err(Error::NotAScene(path));
        }
        let whole = path.canonicalize().map_err(unreadable(&path))?;
        let Ok(inside) = whole.strip_prefix(&self.0) else {
            let levels = self.0.join("data/levels");
            return Err(Error::Outside { path, levels });
        };
        LevelLoader::vet(&path)?;
        Ok(inside.to_owned())
    }

    /// Makes the project the working folder. This must come before the editor is made, which reads
    /// its settings from there and, if it had to change folder itself, would lose our defaults.
    pub fn enter(self) -> Result<PathBuf, Error> {
        (env::set_current_dir(&self.0).and_then(|()| env::current_dir()))
            .map_err(unreadable(&self.0))
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |reason| Error::Unreadable { path: path.to_owned(), reason }
}
