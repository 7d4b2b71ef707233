//! Opening the window, with the game in it.

use crate::{
    DataFolder, Error,
    cli::{self, Display},
    crash,
    error::BAD_INPUT,
    heap,
    host::{Host, STARTS_HIDDEN},
    level, log, terminal,
};
use fyrox::{
    dpi::{LogicalSize, Size},
    engine::executor::Executor,
    event_loop::EventLoop,
    window::{Icon, WindowAttributes},
};
use planetwalk_game::{
    ErrorWindow, GamePlugin, LaunchOptions, LevelLoader, ShippedLevels, StartMode,
};
use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::mpsc,
};

/// Runs the game until it quits, from the title screen or from a level.
pub fn open(
    data: &DataFolder,
    start: Option<(PathBuf, StartMode)>,
    display: Display,
    extend: impl FnOnce(&mut Executor),
) -> Result<(), Error> {
    heap::keep_from_growing();
    log::start();
    let levels = ShippedLevels::list(data.levels());
    let (event_loop, no_display) = match crash::expecting(Error::NoGraphics, EventLoop::new) {
        Ok(event_loop) => (Some(event_loop), None),
        Err(error) => (None, Some(error)),
    };
    let mode = start.as_ref().map(|(_, mode)| mode);
    let is_shown = !matches!(mode, Some(StartMode::Screenshot(_)));
    let mut executor = GamePlugin::executor(event_loop, attributes(display, is_shown));
    let (events, receiver) = mpsc::channel();
    executor.add_plugin(Host::new(display, mode, receiver));
    extend(&mut executor);
    data.mount(&executor.resource_manager);

    // What is wrong with the level is reported even if there is no display.
    let loader = LevelLoader::from(&*executor);
    let start = start.map(|(path, mode)| Ok((level::load(&loader, &path)?, mode))).transpose();
    let result = match (start, no_display) {
        (Ok(start), None) => {
            GamePlugin::launch(&mut executor, LaunchOptions { levels, start, events });
            Ok(())
        }
        (Err(error), None) if is_shown => {
            executor.add_plugin(ErrorWindow::new(&error));
            terminal::report(error);
            Err(Error::Reported(BAD_INPUT))
        }
        (Ok(_), Some(error)) => return Err(Error::NoDisplay(error)),
        (Err(error), _) => return Err(error.into()),
    };
    // `Host` ends this expectation once the window is open.
    let run = AssertUnwindSafe(|| crash::expecting(Error::NoGraphics, || executor.run()));
    // The hook lets only a lost window unwind, which drops the game and so finishes its saves.
    panic::catch_unwind(run).map_err(|_| Error::WindowLost).and(result)
}

fn attributes(display: Display, is_shown: bool) -> WindowAttributes {
    let usual = cli::DEFAULT_WINDOW;
    let size: Size = match display.window {
        Some(pixels) => pixels.into(),
        // Scaled with the desktop, so that it is not tiny on a dense screen.
        None if is_shown => LogicalSize::new(usual.width, usual.height).into(),
        None => usual.into(),
    };
    named(WindowAttributes::default())
        .with_title("Planetwalk")
        .with_window_icon(icon())
        .with_inner_size(size)
        .with_min_inner_size(cli::SMALLEST_WINDOW)
        .with_visible(!STARTS_HIDDEN)
}

/// Gives the window the name of `planetwalk.desktop`, which is how a desktop finds its icon. On X11
/// the same name is the window's class.
fn named(window: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    let window = fyrox::platform::wayland::WindowAttributesExtWayland::with_name(
        window,
        "planetwalk",
        "planetwalk",
    );
    window
}

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(include_bytes!("../package/planetwalk.png")).ok()?;
    let (width, height) = (picture.width(), picture.height());
    Icon::from_rgba(picture.into_rgba8().into_raw(), width, height).ok()
}
