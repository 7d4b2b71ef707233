//! The replays that the game saves: each level's best run, and every finished run.

use super::{BestRun, LevelKey, SaveNotice, background_writer::WriteResult};
use crate::{
    replay::{Replay, StateHash},
    rules::seconds,
};
use planetwalk_level::storage::{self, UserFolders};
use std::path::{Path, PathBuf};

/// The name holds the time, so a run is never taken for that of another time.
pub fn best_path(folders: &UserFolders, level: &LevelKey, ticks: u32) -> PathBuf {
    folders.data.join(format!("best/{}-{ticks}.replay", hash(level)))
}

pub fn finished_path(folders: &UserFolders, run: &Replay) -> PathBuf {
    let (level, time, state) = (&run.level().name, seconds(run.ticks()), run.state().to_string());
    folders.data.join("replays").join(format!("{level}-{time:.2}s-{state:.6}.replay"))
}

pub fn read(path: &Path) -> BestRun {
    let run = storage::is_file(path).then(|| Replay::load(path)).transpose();
    run.map_err(|error| SaveNotice::UnreadableRun(error.to_string()))
}

/// Also removes the runs that this one beats.
pub fn write_best(path: &Path, level: &LevelKey, run: &Replay) -> WriteResult {
    let folder = write(path, run)?;
    for other in storage::list(folder).unwrap_or_default() {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        // A run that cannot be read may be a newer game's, so it stays.
        if name.starts_with(&hash(level))
            && Replay::load(&other).is_ok_and(|other| other.ticks() > run.ticks())
        {
            let _ = storage::remove(&other);
        }
    }
    Ok(None)
}

pub fn write_finished(path: &Path, run: &Replay) -> WriteResult {
    write(path, run).map(|_| Some(SaveNotice::SavedRun(path.into(), run.to_string())))
}

/// Returns the file's folder, which a failure names so that it is reported once for all runs.
fn write<'a>(path: &'a Path, run: &Replay) -> Result<&'a Path, SaveNotice> {
    let folder = path.parent().unwrap_or(path);
    let fail = |why: String| SaveNotice::Unwritable(folder.into(), why);
    storage::create_folder(folder).map_err(|error| fail(error.to_string()))?;
    run.save(path).map(|()| folder).map_err(|_| fail("the run could not be written".to_owned()))
}

fn hash(level: &LevelKey) -> String {
    let mut hash = StateHash::default();
    hash.add_bytes(level.0.bytes());
    hash.to_string()
}
