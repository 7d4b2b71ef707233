//! A replay without a window, against the time that it took to play.

use crate::Side;
use executor::DataFolder;
use fyrox::core::log::Log;
use planetwalk_game::{Trial, rules::TICKS_PER_SECOND};
use planetwalk_kit::{Axis, Command};
use std::time::{Duration, Instant};

const TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Running and jumping through the first level, with the rules and the hashing. Loading is not
/// timed.
pub fn headless() -> [Side; 2] {
    Log::enable_writing_to_stdout(false);
    let data = DataFolder::find().expect("the game's data");
    let level = data.levels().first().expect("a level");
    let mut trial = Trial::start(data.loader().load(&level).expect("a sound level"));
    let command =
        |tick| Command { forward: Axis::FULL, jump: tick % 120 > 90, ..Command::default() };
    let commands: Vec<_> = (0..TICKS).map(command).collect();
    let ours = move || {
        if trial.progress().is_finished {
            trial.restart();
        }
        let (began, before) = (Instant::now(), trial.progress().ticks);
        trial.play(&commands);
        began.elapsed() / (trial.progress().ticks - before)
    };
    [Box::new(ours), Box::new(|| Duration::from_secs(1) / TICKS_PER_SECOND)]
}
