//! The first stage: all that `planetwalk check` reports.

use crate::{Level, LevelError, LevelLoader, Trial, check::par, replay::Replay, rules::seconds};
use planetwalk_kit::Problem;
use std::path::Path;

/// A level's mistakes, and the level itself if it has a player.
pub struct Checked {
    pub mistakes: Vec<Problem>,
    pub level: Option<Level>,
}

/// [`LevelLoader::check`], and the one check that is too slow for every load: playing the par run.
pub fn check(loader: &LevelLoader, path: &Path) -> Result<Checked, LevelError> {
    let (mut mistakes, level) = loader.check_and_load(path)?;
    mistakes.extend(level.as_ref().and_then(par_run_mistake));
    Ok(Checked { mistakes, level })
}

/// A prefab or the physics can change under a par run while the level's own file stays the same.
fn par_run_mistake(level: &Level) -> Option<Problem> {
    let file = par::file(level.path())?;
    let is_used = |run: &Replay| run.is_finished() && run.level().contents == level.id().contents;
    let stored = Replay::load(&file).ok().filter(is_used)?;
    let mut trial = Trial::start(level);
    trial.play(stored.commands());
    let played = trial.replay();
    if played.is_finished() && played.ticks() == stored.ticks() {
        return None;
    }
    let fault = format!(
        "no longer plays as it was recorded, from {:.2} s on, since a prefab or the physics has \
         changed",
        seconds(stored.first_difference(&played)?)
    );
    Some(par::problem(&level.scene().graph, &file, &fault))
}
