//! Whether a level's par run is one that the game will use.

use crate::{
    pack::{self, Pack},
    replay::{LevelId, Replay},
    storage,
};
use fyrox::scene::graph::Graph;
use planetwalk_kit::Problem;
use std::path::{Path, PathBuf};

/// The file with the level's par run, if it has one: the pack itself, or the replay beside a scene.
pub fn file(level: &Path) -> Option<PathBuf> {
    if pack::is_pack(level) {
        return Pack::open(level).ok()?.has(pack::PAR).then(|| level.to_owned());
    }
    Some(storage::beside(level, "replay")).filter(|it| it != level && storage::is_file(it))
}

/// What shows without playing the run.
pub(crate) fn mistake(graph: &Graph, level: &Path, id: &LevelId) -> Option<Problem> {
    let file = file(level)?;
    let fault = match Replay::load(&file) {
        Err(error) => &format!("cannot be read: {}", error.reason()),
        // It never was a par run, and only shares the level's file name.
        Ok(run) if !run.is_finished() && run.level().name != id.name => return None,
        Ok(run) if !run.is_finished() => "stops short of the goal",
        Ok(run) if run.level().contents != id.contents => {
            "was recorded in another version of the level"
        }
        Ok(_) => return None,
    };
    Some(problem(graph, &file, &format!("{fault}, so the level has no medals and no par ghost")))
}

/// A mistake in the par run, which is reported on the scene's root.
pub(crate) fn problem(graph: &Graph, file: &Path, fault: &str) -> Problem {
    let what = format!("the par run {} {fault}", file.file_name().unwrap_or_default().display());
    let fix = "replace it with a new run or with what `planetwalk route` writes, or delete it";
    Problem::new(graph, graph.get_root(), what, fix)
}
