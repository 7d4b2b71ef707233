//! Planetwalk's program: the command line, finding the data, and the window.

mod apology;
mod check;
mod cli;
mod data;
mod error;
mod heap;
mod host;
mod output;
mod quality;
mod replay;
mod report;
mod route;
mod screenshot;
mod vsync;
mod window;

pub use data::{DataFolder, NoDataFolder};
#[doc(hidden)]
pub use quality::Quality;

use clap::Parser;
use cli::{Cli, Command};
use error::Error;
use fyrox::engine::executor::Executor;
use planetwalk_game::replay::Replay;
use replay::Keeper;
use screenshot::Screenshot;
use std::{
    io::{self, Write},
    process::ExitCode,
    sync::mpsc,
};
use window::Plan;

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    main_with(|_| {})
}

/// Like [`main`], but lets a test add plugins of its own before the window opens.
#[doc(hidden)]
pub fn main_with(extend: impl FnOnce(&mut Executor)) -> ExitCode {
    let result = run(Cli::parse(), extend);
    report::print_problems();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report::failure(&error).into(),
    }
}

fn run(cli: Cli, extend: impl FnOnce(&mut Executor)) -> Result<(), Error> {
    let data = DataFolder::find()?;
    let levels = data.levels();
    match cli.command {
        None => {
            let ghost = cli.ghost.as_ref().map(Replay::load).transpose()?;
            let plan = match (cli.ghost.zip(ghost), cli.level) {
                (Some((file, ghost)), asked) => {
                    let level = replay::find_level(&data, (&file, &ghost), asked.as_deref())?;
                    Plan::Visit(level, Some(ghost))
                }
                (None, Some(level)) => Plan::Visit(levels.find(&level)?, None),
                (None, None) => levels.first().map(|_| Plan::Title)?,
            };
            let (ended, finished) = mpsc::channel();
            window::open(&data, plan, cli.display, Some(ended), |executor| {
                executor.add_plugin(Keeper { finished });
                extend(executor);
            })
        }
        Some(Command::Replay { file, headless, level, display }) => {
            let stored = Replay::load(&file)?;
            let level = replay::find_level(&data, (&file, &stored), level.as_deref())?;
            let played = match headless {
                true => Some(replay::headless(&data, &level, &stored)?),
                false => {
                    let (plan, (ended, runs)) =
                        (Plan::Watch(level, stored.clone()), mpsc::channel());
                    window::open(&data, plan, display, Some(ended), extend)?;
                    // There is none if the window was closed first.
                    runs.try_iter().last()
                }
            };
            played.map_or(Ok(()), |played| replay::conclude(&file, &stored, &played))
        }
        Some(Command::Route(arguments)) => route::run(&data, &arguments),
        Some(Command::Levels { all }) => {
            for level in levels.listings().iter().filter(|level| all || !level.is_playground) {
                // A reader that has seen enough, as `head` does, is no error.
                let _ = writeln!(io::stdout(), "{}", level.name);
            }
            Ok(())
        }
        Some(Command::Check { levels }) => check::run(&data, &levels),
        Some(Command::Screenshot { level, out, replay, at, display }) => {
            let level = levels.find(&level)?;
            let (outcome, receiver) = mpsc::channel();
            let screenshot = Screenshot::new(out, at, outcome)?;
            let plan = Plan::Pose(level, replay.map(Replay::load).transpose()?, screenshot);
            window::open(&data, plan, display, None, extend)?;
            receiver.try_recv().unwrap_or(Err(Error::NoFrame))
        }
    }
}
