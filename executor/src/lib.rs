//! Planetwalk's program: the command line, finding the data, and the window.

mod check;
mod cli;
mod crash;
mod data;
mod desktop;
mod error;
mod frame_cap;
mod heap;
mod host;
mod level;
mod log;
mod output;
mod prove;
mod publish;
mod replay;
mod route;
mod screenshot;
mod search;
mod terminal;
mod viewpoint;
mod vsync;
mod window;

pub use data::{DataFolder, NoDataFolder};

use clap::Parser;
use cli::{Cli, Command};
use error::Error;
use fyrox::engine::executor::Executor;
use planetwalk_game::{StartMode, replay::Replay};
use screenshot::Screenshot;
use std::{process::ExitCode, sync::mpsc};

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    main_with(|_| {})
}

/// Like [`main`], but lets a test add plugins of its own before the window opens.
#[doc(hidden)]
pub fn main_with(extend: impl FnOnce(&mut Executor)) -> ExitCode {
    desktop::attach_terminal();
    run(Cli::parse(), extend).map_or_else(|error| error.report().into(), |()| ExitCode::SUCCESS)
}

fn run(cli: Cli, extend: impl FnOnce(&mut Executor)) -> Result<(), Error> {
    if cli.command.is_none() {
        desktop::enable_alerts();
    }
    let data = DataFolder::find()?;
    let levels = data.levels();
    match cli.command {
        None => {
            let start = match (cli.ghost, cli.level) {
                (Some(file), asked) => {
                    let (ghost, level) = replay::load(&data, &file, asked)?;
                    Some((level, StartMode::Play(Some(ghost))))
                }
                (None, Some(level)) => Some((data.find_level(&level)?, StartMode::Play(None))),
                (None, None) => levels.require_any().map(|()| None)?,
            };
            window::open(&data, start, cli.display, extend)
        }
        Some(Command::Replay { file, headless, level, display }) => {
            let (stored, level) = replay::load(&data, &file, level)?;
            let played = if headless {
                let ((), trial) =
                    level::with_trial(&data, &level, |it| it.play(stored.commands()))?;
                Some(trial.replay())
            } else {
                let (on_end, runs) = mpsc::channel();
                let start = (level, StartMode::Watch(stored.clone(), on_end));
                window::open(&data, Some(start), display, extend)?;
                // There is none if the window was closed first.
                runs.try_iter().last()
            };
            played.map_or(Ok(()), |played| replay::compare(&file, &stored, &played))
        }
        Some(Command::Route(arguments)) => route::run(&data, &arguments),
        Some(Command::Prove(arguments)) => prove::run(&data, &arguments),
        Some(Command::Publish(arguments)) => publish::run(&data, &arguments),
        Some(Command::Levels { all }) => {
            let listed = levels.listings().into_iter().filter(|level| all || !level.is_playground);
            listed.for_each(|level| terminal::output(level.name));
            Ok(())
        }
        Some(Command::Check { levels }) => check::run(&data, &levels),
        Some(Command::Screenshot { level, out, replay, at, every, camera, display }) => {
            let level = data.find_level(&level)?;
            let (outcome, receiver) = mpsc::channel();
            let screenshot = Screenshot::new(out, at, every, camera, outcome)?;
            let start = (level, StartMode::Screenshot(replay.map(Replay::load).transpose()?));
            window::open(&data, Some(start), display, |executor| {
                executor.add_plugin(screenshot);
                extend(executor);
            })?;
            receiver.try_recv().unwrap_or(Err(Error::NoFrame))
        }
    }
}
