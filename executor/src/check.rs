//! `planetwalk check`: the mistakes in levels, with no window.

use crate::{
    DataFolder, Error,
    report::{self, Stage},
};
use planetwalk_game::LevelLoader;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

/// How the worst of the levels fared. Its number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Sound = 0,
    Mistaken = 1,
    Unreadable = 2,
}

/// Checks these levels, or all of them. One that cannot be read does not stop the rest.
pub fn run(data: &DataFolder, asked: &[PathBuf]) -> Result<(), Error> {
    let folder = data.levels();
    let levels = if asked.is_empty() {
        folder.first()?;
        folder.paths().into_iter().map(Ok).collect()
    } else {
        asked.iter().map(|level| folder.find(level)).collect::<Vec<_>>()
    };

    report::start();
    // Each mistake is printed here, with its level's name.
    report::ignore_logged_problems();
    let loader = data.loader();

    let verdicts = levels.into_iter().map(|level| {
        level.map_err(Error::from).and_then(|level| check(&loader, &level)).unwrap_or_else(
            |error| {
                report::failure(&error);
                Verdict::Unreadable
            },
        )
    });
    match verdicts.max() {
        None | Some(Verdict::Sound) => Ok(()),
        Some(worst) => Err(Error::Told(worst as u8)),
    }
}

fn check(loader: &LevelLoader, level: &Path) -> Result<Verdict, Error> {
    report::enter(Stage::Loading(level.to_owned()));
    let problems = loader.check(level)?;
    // A reader that has seen enough, as `head` does, is no error.
    for problem in &problems {
        let _ = writeln!(io::stderr(), "{}: {problem}", level.display());
    }
    let (tally, verdict) = match problems.len() {
        0 => ("no mistakes".to_owned(), Verdict::Sound),
        1 => ("1 mistake".to_owned(), Verdict::Mistaken),
        many => (format!("{many} mistakes"), Verdict::Mistaken),
    };
    let name = level.file_stem().unwrap_or_default();
    let _ = writeln!(io::stdout(), "{}: {tally}", name.display());
    Ok(verdict)
}
