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
mod vsync;

pub use data::DataFolder;
pub use error::Error;
pub use quality::Quality;

use clap::Parser;
use cli::{Cli, Command, Display};
use fyrox::{
    dpi::{LogicalSize, Size},
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::{Icon, WindowAttributes},
};
use host::Host;
use planetwalk_game::{GamePlugin, Level, LevelLoader, Opening, Sitting, replay::Replay};
use planetwalk_kit::KitPlugin;
use replay::Keeper;
use report::Stage;
use screenshot::Screenshot;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
};

/// An [`Opening`] whose level has not been read yet.
enum Plan {
    Title,
    Visit(PathBuf, Option<Replay>),
    Watch(PathBuf, Replay),
    Pose(PathBuf, Option<Replay>),
}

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

/// Makes an executor, with a window or without, ready to run this level at a fixed time step, with
/// nobody at the controls.
pub fn set_up(executor: &mut Executor, data: &DataFolder, level: &Path) -> Result<(), Error> {
    set_up_with(executor, data, Plan::Pose(level.to_owned(), None), |_| {})
}

/// Reads a level with no window, for a [`Trial`](planetwalk_game::Trial).
pub fn load_level(data: &DataFolder, level: &Path) -> Result<Level, Error> {
    Ok(data.loader().load(level)?)
}

fn set_up_with(
    executor: &mut Executor,
    data: &DataFolder,
    plan: Plan,
    listen: impl FnOnce(&mut Sitting),
) -> Result<(), Error> {
    // Otherwise the engine makes up for a hitch with one long step. `Host` bounds the catching up.
    executor.set_throttle_threshold(f32::MAX);
    // It would watch the working folder, which may be anything.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(GamePlugin::default());
    executor.add_plugin(KitPlugin::without_input());
    data.mount(&executor.resource_manager);

    let load = |level: PathBuf| {
        report::enter(Stage::Loading(level.clone()));
        LevelLoader::from(&**executor).load(&level)
    };
    let opening = match plan {
        Plan::Title => Opening::Title,
        Plan::Visit(level, ghost) => Opening::Visit(load(level)?, ghost),
        Plan::Watch(level, replay) => Opening::Watch(load(level)?, replay),
        Plan::Pose(level, replay) => Opening::Pose(load(level)?, replay),
    };
    let mut sitting = Sitting::new(opening, data.levels());
    listen(&mut sitting);
    let mut plugins = executor.plugins_mut().iter_mut();
    let game = plugins.find_map(|plugin| plugin.cast_mut::<GamePlugin>()).expect("added above");
    game.play(sitting);
    Ok(())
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
            let extend = |executor: &mut Executor| {
                executor.add_plugin(Keeper { finished });
                extend(executor);
            };
            open_window(&data, plan, cli.display, extend, None, Some(ended))
        }
        Some(Command::Replay { file, headless, level, display }) => {
            let stored = Replay::load(&file)?;
            let level = replay::find_level(&data, (&file, &stored), level.as_deref())?;
            let played = match headless {
                true => Some(replay::headless(&data, &level, &stored)?),
                false => {
                    let (plan, (ended, runs)) =
                        (Plan::Watch(level, stored.clone()), mpsc::channel());
                    open_window(&data, plan, display, extend, None, Some(ended))?;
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
            let plan = Plan::Pose(level, replay.map(Replay::load).transpose()?);
            open_window(&data, plan, display, extend, Some(screenshot), None)?;
            receiver.try_recv().unwrap_or(Err(Error::NoFrame))
        }
    }
}

fn open_window(
    data: &DataFolder,
    plan: Plan,
    display: Display,
    extend: impl FnOnce(&mut Executor),
    screenshot: Option<Screenshot>,
    runs: Option<mpsc::Sender<Replay>>,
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
    let (settings, changes) = mpsc::channel();
    let loaded = set_up_with(&mut executor, data, plan, |sitting| {
        (sitting.runs, sitting.settings) = (runs, Some(settings));
    });
    report::print_problems();
    if let Err(error) = loaded {
        let is_playing = screenshot.is_none() && no_display.is_none();
        return Err(if is_playing { apology::show(executor, &error) } else { error });
    }
    if let Some(error) = no_display {
        return Err(Error::NoDisplay(error));
    }

    if let Some(screenshot) = screenshot {
        executor.add_plugin(Host::for_screenshot(display, changes));
        executor.add_plugin(screenshot);
    } else {
        executor.add_plugin(Host::for_play(display, changes));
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
        .with_window_icon(icon())
        .with_inner_size(size)
        .with_min_inner_size(cli::SMALLEST_WINDOW)
        .with_visible(!hidden)
}

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(include_bytes!("../package/planetwalk.png")).ok()?;
    let (width, height) = (picture.width(), picture.height());
    Icon::from_rgba(picture.into_rgba8().into_raw(), width, height).ok()
}
