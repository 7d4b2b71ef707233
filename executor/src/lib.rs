//! Planetwalk's program: the command line, finding the data, and the window.

mod cli;
mod data;
mod error;
mod host;
mod quality;
mod report;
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
use planetwalk_game::{GamePlugin, LevelLoader};
use planetwalk_kit::KitPlugin;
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
    // Otherwise the engine makes up for a hitch with one long step. `Host` bounds the catching up.
    executor.set_throttle_threshold(f32::MAX);
    // It would watch the working folder, which may be anything.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(GamePlugin::default());
    executor.add_plugin(KitPlugin::default());
    data.mount(&executor.resource_manager);

    let level = LevelLoader::from(&**executor).load(level)?;
    let mut plugins = executor.plugins_mut().iter_mut();
    let game = plugins.find_map(|plugin| plugin.cast_mut::<GamePlugin>());
    game.expect("added above").play(level, data.levels());
    Ok(())
}

fn run(cli: Cli, extend: impl FnOnce(&mut Executor)) -> Result<(), Error> {
    let data = DataFolder::find()?;
    let levels = data.levels();
    match cli.command {
        None => {
            let level = match cli.level {
                Some(level) => levels.find(&level)?,
                None => levels.first()?,
            };
            open_window(&data, &level, cli.display, extend, None)
        }
        Some(Command::Levels) => {
            for name in levels.names() {
                // A reader that has seen enough, as `head` does, is no error.
                let _ = writeln!(io::stdout(), "{name}");
            }
            Ok(())
        }
        Some(Command::Screenshot { level, out, at, display }) => {
            let level = levels.find(&level)?;
            let (outcome, receiver) = mpsc::channel();
            let screenshot = Screenshot::new(out, at, outcome)?;
            open_window(&data, &level, display, extend, Some(screenshot))?;
            receiver.try_recv().unwrap_or(Err(Error::NoFrame))
        }
    }
}

fn open_window(
    data: &DataFolder,
    level: &Path,
    display: Display,
    extend: impl FnOnce(&mut Executor),
    screenshot: Option<Screenshot>,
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
    set_up(&mut executor, data, level)?;
    report::print_problems();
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
