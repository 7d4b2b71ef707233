//! `planetwalk check`: the mistakes in levels, with no window.

use crate::{DataFolder, Error, crash, log, terminal};
use planetwalk_game::LevelLoader;
use planetwalk_kit::Problem;
use planetwalk_level::prove::{self, Checked};
use std::path::{Path, PathBuf};

/// The exit status when a level has mistakes.
const HAS_MISTAKES: u8 = 1;

/// Checks these levels, or all of them, even if one cannot be read. The worst decides the status.
pub fn run(data: &DataFolder, asked: &[PathBuf]) -> Result<(), Error> {
    let folder = data.levels();
    let levels: Vec<_> = if asked.is_empty() {
        folder.require_any()?;
        folder.paths().into_iter().map(Ok).collect()
    } else {
        asked.iter().map(|level| data.find_level(level)).collect()
    };
    log::start();
    let loader = data.loader();
    let results = levels.into_iter().map(|level| check(&loader, &level?));
    let worst = results.filter_map(|result| Some(result.err()?.report())).max();
    worst.map_or(Ok(()), |status| Err(Error::Reported(status)))
}

fn check(loader: &LevelLoader, level: &Path) -> Result<(), Error> {
    let problems = checked(loader, level)?.mistakes;
    for problem in &problems {
        terminal::aside(format_args!("{}: {problem}", level.display()));
    }
    let count = count(&problems);
    terminal::output(format_args!("{}: {count}", level.file_stem().unwrap_or_default().display()));
    if problems.is_empty() { Ok(()) } else { Err(Error::Reported(HAS_MISTAKES)) }
}

pub fn checked(loader: &LevelLoader, level: &Path) -> Result<Checked, Error> {
    Ok(crash::expecting(Error::DamagedLevel(level.into()), || prove::check(loader, level))?)
}

pub fn count(mistakes: &[Problem]) -> String {
    match mistakes.len() {
        0 => "no mistakes".to_owned(),
        1 => "1 mistake".to_owned(),
        many => format!("{many} mistakes"),
    }
}
