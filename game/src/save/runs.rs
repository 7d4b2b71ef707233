//! The replays that the game saves: each level's best run, and every finished run.

use super::{BestRun, LevelKey, SaveNotice, SavedProgress, background_writer::WriteResult};
use crate::{
    replay::{Replay, StateHash},
    rules::seconds,
};
use planetwalk_level::storage::{self, UserFolders};
use std::path::{Path, PathBuf};

/// The folder of finished runs, in the user's data folder.
const FINISHED: &str = "replays";
/// Of a level's finished runs, the newest and the quickest this many are kept.
const KEPT_NEWEST: usize = 20;
const KEPT_QUICKEST: usize = 5;

/// The name holds the time, so a run is never taken for that of another time.
pub fn best_path(folders: &UserFolders, level: &LevelKey, ticks: u32) -> PathBuf {
    folders.data.join(format!("best/{}-{ticks}.replay", hash(level)))
}

pub fn finished_path(folders: &UserFolders, run: &Replay) -> PathBuf {
    let (level, time, state) =
        (&run.level().name, seconds(run.timed_ticks()), run.state().to_string());
    folders.data.join(FINISHED).join(format!("{level}-{time:.2}s-{state:.6}.replay"))
}

pub fn read(path: &Path) -> BestRun {
    let run = storage::is_file(path).then(|| Replay::load(path)).transpose();
    run.map_err(|error| SaveNotice::UnreadableRun(error.to_string()))
}

/// Progress of version 1 does not say which version of a level a time was set in, but its run does.
pub fn find_versions(folders: &UserFolders, progress: &mut SavedProgress) {
    for (level, record) in progress.0.iter_mut().filter(|(_, record)| record.version.is_none()) {
        let run =
            record.best().and_then(|best| read(&best_path(folders, level, best.ticks)).ok()?);
        record.version = run.map(|run| run.level().contents);
    }
}

/// Also removes the runs that this one beats in the same version of the level.
pub fn write_best(path: &Path, level: &LevelKey, run: &Replay) -> WriteResult {
    let folder = write(path, run)?;
    for other in storage::list(folder).unwrap_or_default() {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        // A run that cannot be read may be a newer game's, so it stays.
        if name.starts_with(&hash(level))
            && Replay::load(&other).is_ok_and(|other| {
                other.timed_ticks() > run.timed_ticks()
                    && other.level().contents == run.level().contents
            })
        {
            let _ = storage::remove(&other);
        }
    }
    Ok(None)
}

pub fn write_finished(path: &Path, run: &Replay) -> WriteResult {
    prune(write(path, run)?, &run.level().name);
    Ok(Some(SaveNotice::SavedRun(path.into(), run.to_string())))
}

/// The finished runs that the game has saved in levels of this name, quickest first.
pub fn finished_runs(folders: &UserFolders, level: &str) -> Vec<PathBuf> {
    runs_in(&folders.data.join(FINISHED), level).into_iter().map(|(_, path)| path).collect()
}

/// The files that still have the names that the game gave them, with their times, quickest first.
fn runs_in(folder: &Path, level: &str) -> Vec<(u32, PathBuf)> {
    let hundredths = |path: &Path| {
        let name = path.file_name()?.to_str()?.strip_prefix(level)?.strip_prefix('-')?;
        let (time, state) = name.strip_suffix(".replay")?.split_once("s-")?;
        let (whole, part) = time.split_once('.')?;
        let is_ours = part.len() == 2 && state.len() == 6 && u32::from_str_radix(state, 16).is_ok();
        format!("{whole}{part}").parse::<u32>().ok().filter(|_| is_ours)
    };
    let files = storage::list(folder).into_iter().flatten();
    let mut runs: Vec<_> = files.filter_map(|path| Some((hundredths(&path)?, path))).collect();
    runs.sort();
    runs
}

fn prune(folder: &Path, level: &str) {
    let mut runs = runs_in(folder, level);
    let mut slower = runs.split_off(runs.len().min(KEPT_QUICKEST));
    slower.sort_by_cached_key(|(_, path)| storage::stamp(path));
    for (_, path) in slower.iter().rev().skip(KEPT_NEWEST) {
        let _ = storage::remove(path);
    }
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
