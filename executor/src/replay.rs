//! Replays on the command line: finding a replay's level, and comparing a run with the stored one.

use crate::{DataFolder, Error, data::users_level, terminal};
use planetwalk_game::{
    replay::{LevelId, Replay},
    rules::seconds,
};
use planetwalk_level::{pack, storage};
use std::path::{Path, PathBuf};

/// The exit status when a replay no longer plays as it was recorded.
const DIFFERS: u8 = 1;

/// Reads a replay, and finds the level that was `asked` for, or else the one it was recorded in.
pub fn load(
    data: &DataFolder,
    file: &Path,
    asked: Option<PathBuf>,
) -> Result<(Replay, PathBuf), Error> {
    let replay = Replay::load(file)?;
    if let Some(asked) = asked.or(pack::is_pack(file).then(|| file.to_owned())) {
        return Ok((replay, data.find_level(&asked)?));
    }
    let LevelId { name, path, contents, .. } = replay.level();
    let packed = format!("{name}.{}", pack::EXTENSION);
    let named = [
        data.levels().named(name.as_ref()),
        users_level(name.as_ref()),
        users_level(packed.as_ref()),
    ];
    let recorded = path.clone().filter(|path| storage::is_file(path));
    let mut levels: Vec<_> = [recorded].into_iter().chain(named).flatten().collect();
    if levels.len() > 1 {
        // Of several with one name, the very one that it was recorded in comes first.
        levels.sort_by_cached_key(|level| LevelId::of_file(level).contents != *contents);
    }
    let level = levels.into_iter().next().ok_or_else(|| Error::NoLevelForReplay {
        replay: file.to_owned(),
        level: name.chars().take(80).collect(),
    })?;
    Ok((replay, level))
}

/// Prints how the run that was played compares with the one that `file` stores.
pub fn compare(file: &Path, stored: &Replay, played: &Replay) -> Result<(), Error> {
    let (file, difference) = (file.display(), stored.first_difference(played));
    let is_same_level = stored.level().contents == played.level().contents;
    let cause =
        if is_same_level { "the physics, or a file that the level uses," } else { "the level" };
    match difference {
        Some(tick) => terminal::report(format_args!(
            "{file}: {cause} has changed since this was recorded, and the run first differs at tick \
             {tick} ({:.2} s). Fix: record it again. In a window it follows its stored path, which also \
             serves as a --ghost.",
            seconds(tick),
        )),
        None if is_same_level => {}
        None => terminal::report(format_args!(
            "{file}: the level has changed since this was recorded, but the run is the same."
        )),
    }
    terminal::output(played);
    difference.map_or(Ok(()), |_| Err(Error::Reported(DIFFERS)))
}
