//! Replays on the command line: playing one, and keeping those that the player finishes.

use crate::{
    DataFolder, Error,
    report::{self, Stage},
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginContext, error::GameResult},
};
use planetwalk_game::{
    Trial,
    replay::{LevelId, Replay},
    rules::seconds,
    save,
};
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc::Receiver,
};

/// The exit status when a replay no longer plays as it was recorded.
const DIFFERS: u8 = 1;

/// The level to play a replay in: the one asked for, or else the one that it was recorded in.
pub fn find_level(
    data: &DataFolder,
    (file, replay): (&Path, &Replay),
    asked: Option<&Path>,
) -> Result<PathBuf, Error> {
    if let Some(asked) = asked {
        return Ok(data.levels().find(asked)?);
    }
    let LevelId { name, path, .. } = replay.level();
    let in_place = path.clone().filter(|path| path.is_file());
    in_place.or_else(|| data.levels().find(Path::new(name)).ok()).ok_or_else(|| {
        Error::NoLevelForReplay { replay: file.to_owned(), level: name.chars().take(80).collect() }
    })
}

/// Plays a replay as fast as it goes, and returns the run that came of it.
pub fn headless(data: &DataFolder, level: &Path, replay: &Replay) -> Result<Replay, Error> {
    report::start();
    report::enter(Stage::Loading(level.to_owned()));
    let level = data.loader().load(level)?;
    report::enter(Stage::Playing);
    let mut trial = Trial::start(level);
    trial.play(replay.commands());
    Ok(trial.replay())
}

/// Says how the run that was played compares with the one that `file` stores.
pub fn conclude(file: &Path, stored: &Replay, played: &Replay) -> Result<(), Error> {
    report::print_problems();
    let (file, is_same_level) =
        (file.display(), stored.level().contents == played.level().contents);
    let difference = stored.first_difference(played);
    match difference {
        Some(tick) => report::print(format_args!(
            "{file}: {} changed since this was recorded, and the run first differs at tick {tick} \
             ({:.2} s). Fix: record it again. Its path still serves as a --ghost.",
            if is_same_level {
                "the physics, or a file that the level uses, has"
            } else {
                "the level has"
            },
            seconds(tick),
        )),
        None if is_same_level => {}
        None => report::print(format_args!(
            "{file}: the level has changed since this was recorded, but the run is the same."
        )),
    }
    // A reader that has gone is no error.
    let _ = writeln!(io::stdout(), "{played}");
    difference.map_or(Ok(()), |_| Err(Error::Told(DIFFERS)))
}

/// Saves each finished run in the user's folder.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Keeper {
    #[visit(skip)]
    pub finished: Receiver<Replay>,
}

impl Plugin for Keeper {
    fn update(&mut self, _: &mut PluginContext) -> GameResult {
        for run in self.finished.try_iter() {
            match keep(&run) {
                Ok(path) => report::print(format_args!("saved {}: {run}", path.display())),
                Err(reason) => report::print(format_args!("the run was not saved: {reason}")),
            }
        }
        Ok(())
    }
}

fn keep(run: &Replay) -> Result<PathBuf, Box<dyn std::error::Error>> {
    let folders = save::user_folders().ok_or("there is no home folder")?;
    let folder = folders.data_dir().join("replays");
    // If this fails, saving does too, and says why.
    let _ = fs::create_dir_all(&folder);
    let (level, time, state) = (&run.level().name, seconds(run.ticks()), run.state().to_string());
    let path = folder.join(format!("{level}-{time:.2}s-{state:.6}.replay"));
    run.save(&path)?;
    Ok(path)
}
