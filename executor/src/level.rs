//! Loading a level that the command line names.

use crate::{DataFolder, Error, crash, log, terminal};
use planetwalk_game::{Level, LevelError, LevelLoader, Trial};
use std::path::Path;

/// Prints the mistakes that leave the level playable.
pub fn load(loader: &LevelLoader, path: &Path) -> Result<Level, LevelError> {
    let level = crash::expecting(Error::DamagedLevel(path.into()), || loader.load(path));
    let problems = level.as_ref().map_or_else(LevelError::problems, Level::problems);
    problems.iter().for_each(terminal::report_once);
    level
}

/// Runs `work` on a level with no window, and prints the mistakes that running it finds.
pub fn with_trial<T>(
    data: &DataFolder,
    path: &Path,
    work: impl FnOnce(&mut Trial) -> T,
) -> Result<(T, Trial), Error> {
    log::start();
    let mut trial = Trial::start(load(&data.loader(), path)?);
    let result = work(&mut trial);
    planetwalk_kit::problems(trial.graph()).iter().for_each(terminal::report_once);
    Ok((result, trial))
}
