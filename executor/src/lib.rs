//! Planetwalk's program: the command line, finding the data, and the window.

mod apology;
mod check;
mod cli;
mod data;
mod error;
mod host;
mod quality;
mod replay;
mod report;
mod route;
mod screenshot;

pub use data::DataFolder;
pub use error::Error;

use clap::Parser;
use cli::{Cli, Command, Display};
use fyrox::{
    dpi::{LogicalSize, Size},
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use host::Host;
use planetwalk_game::{GamePlugin, Level, LevelLoader, Replays, replay::Replay};
use planetwalk_kit::KitPlugin;
use replay::{Audience, Keeper};
use report::Stage;
use screenshot::Screenshot;
use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
    sync::mpsc,
};

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    main_with(|_| {})
}

/// Like [`main`], but lets the caller add plugins of its own before the window opens.
pub fn main_with(extend: impl FnOnce(&mut Executor)) -> ExitCode {
    let result = run(Cli::parse(), extend);
    report::print_problems();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report::failure(&error).into(),
    }
}

/// Makes an executor, with a window or without, ready to play this level at a fixed time step.
pub fn set_up(executor: &mut Executor, data: &DataFolder, level: &Path) -> Result<(), Error> {
    set_up_with(executor, data, level, Replays::default())
}

/// Reads a level with no window, for a [`Trial`](planetwalk_game::Trial).
pub fn load_level(data: &DataFolder, level: &Path) -> Result<Level, Error> {
    Ok(data.loader().load(level)?)
}

fn set_up_with(
    executor: &mut Executor,
    data: &DataFolder,
    level: &Path,
    replays: Replays,
) -> Result<(), Error> {
    // Otherwise the engine makes up for a hitch with one long step. `Host` bounds the catching up.
    executor.set_throttle_threshold(f32::MAX);
    // It would watch the working folder, which may be anything.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(GamePlugin::default());
    let is_watching = replays.watched.is_some();
    executor.add_plugin(if is_watching {
        KitPlugin::without_input()
    } else {
        KitPlugin::default()
    });
    data.mount(&executor.resource_manager);

    let level = LevelLoader::from(&**executor).load(level)?;
    let mut plugins = executor.plugins_mut().iter_mut();
    let game = plugins.find_map(|plugin| plugin.cast_mut::<GamePlugin>()).expect("added above");
    game.play(level, data.levels());
    game.use_replays(replays);
    Ok(())
}

fn run(cli: Cli, extend: impl FnOnce(&mut Executor)) -> Result<(), Error> {
    let data = DataFolder::find()?;
    let levels = data.levels();
    match cli.command {
        None => {
            let ghost = cli.ghost.as_ref().map(Replay::load).transpose()?;
            let level = match (cli.ghost.as_deref().zip(ghost.as_ref()), cli.level) {
                (Some(ghost), asked) => replay::find_level(&data, ghost, asked.as_deref())?,
                (None, Some(level)) => levels.find(&level)?,
                (None, None) => levels.first()?,
            };
            let (ended, finished) = mpsc::channel();
            let replays = Replays { watched: None, ghost, ended: Some(ended) };
            let extend = |executor: &mut Executor| {
                executor.add_plugin(Keeper { finished });
                extend(executor);
            };
            open_window(&data, &level, cli.display, extend, None, replays)
        }
        Some(Command::Replay { file, headless, level, display }) => {
            let stored = Replay::load(&file)?;
            let level = replay::find_level(&data, (&file, &stored), level.as_deref())?;
            let played = match headless {
                true => Some(replay::headless(&data, &level, &stored)?),
                false => watch(&data, &level, display, extend, stored.clone())?,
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
            let watched = replay.map(Replay::load).transpose()?;
            let replays = Replays { watched, ..Replays::default() };
            open_window(&data, &level, display, extend, Some(screenshot), replays)?;
            receiver.try_recv().unwrap_or(Err(Error::NoFrame))
        }
    }
}

/// Shows a replay, and returns the run that came of it unless the window was closed first.
fn watch(
    data: &DataFolder,
    level: &Path,
    display: Display,
    extend: impl FnOnce(&mut Executor),
    replay: Replay,
) -> Result<Option<Replay>, Error> {
    let ((ended, to_audience), (outcome, played)) = (mpsc::channel(), mpsc::channel());
    let replays = Replays { watched: Some(replay), ghost: None, ended: Some(ended) };
    let extend = |executor: &mut Executor| {
        executor.add_plugin(Audience::new(to_audience, outcome));
        extend(executor);
    };
    open_window(data, level, display, extend, None, replays)?;
    Ok(played.try_iter().last())
}

fn open_window(
    data: &DataFolder,
    level: &Path,
    display: Display,
    extend: impl FnOnce(&mut Executor),
    screenshot: Option<Screenshot>,
    replays: Replays,
) -> Result<(), Error> {
    report::start();

    report::enter(Stage::OpeningWindow);
    let (event_loop, no_display) = match EventLoop::new() {
        Ok(event_loop) => (Some(event_loop), None),
        Err(error) => (None, Some(error)),
    };
    let parameters = GraphicsContextParams {
        window_attributes: window(display, screenshot.is_some()),
        ..Default::default()
    };
    let mut executor = Executor::from_params(event_loop, parameters);

    // What is wrong with the level is worth hearing even where it could not be shown.
    report::enter(Stage::Loading(level.to_owned()));
    let loaded = set_up_with(&mut executor, data, level, replays);
    report::print_problems();
    if let Err(error) = loaded {
        let is_playing = screenshot.is_none() && no_display.is_none();
        return Err(if is_playing { apology::show(executor, &error) } else { error });
    }
    if let Some(error) = no_display {
        return Err(Error::NoDisplay(error));
    }

    if let Some(screenshot) = screenshot {
        executor.add_plugin(Host::for_screenshot(display));
        executor.add_plugin(screenshot);
    } else {
        executor.add_plugin(Host::for_play(display));
    }
    extend(&mut executor);
    report::enter(Stage::OpeningWindow);
    executor.run();
    Ok(())
}

fn window(display: Display, for_screenshot: bool) -> WindowAttributes {
    let size: Size = match display.window {
        Some(pixels) => pixels.into(),
        None if for_screenshot => cli::DEFAULT_WINDOW.into(),
        // Scaled with the desktop, so that it is no postage stamp on a dense screen.
        None => LogicalSize::new(cli::DEFAULT_WINDOW.width, cli::DEFAULT_WINDOW.height).into(),
    };
    // `Host` shows it when there is something to see, and a screenshot's never needs to show. Only
    // on Linux is a hidden window sure to be drawn.
    let hidden = cfg!(target_os = "linux");
    WindowAttributes::default()
        .with_title("Planetwalk")
        .with_inner_size(size)
        .with_min_inner_size(cli::SMALLEST_WINDOW)
        .with_visible(!hidden)
}
