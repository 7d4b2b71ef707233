//! Opening the window, with the game in it.

use crate::{
    DataFolder, Error, apology,
    cli::{self, Display},
    heap,
    host::{FirstSight, Host},
    report::{self, Stage},
    screenshot::Screenshot,
};
use fyrox::{
    dpi::{LogicalSize, Size},
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::{Icon, WindowAttributes},
};
use planetwalk_game::{
    GamePlugin, LevelError, LevelLoader, Opening, Sitting, replay::Replay, settings::Settings,
};
use planetwalk_kit::KitPlugin;
use std::{
    path::PathBuf,
    sync::mpsc::{self, Sender},
};

/// What the window is for. A level is given by its path, since it takes the engine to read one.
pub enum Plan {
    Title,
    /// A level to play, perhaps against a ghost.
    Visit(PathBuf, Option<Replay>),
    Watch(PathBuf, Replay),
    /// A level to take a picture of, perhaps with a replay driving its player.
    Pose(PathBuf, Option<Replay>, Screenshot),
}

/// Runs the game until it quits. `runs` is sent each run as it ends.
pub fn open(
    data: &DataFolder,
    plan: Plan,
    display: Display,
    runs: Option<Sender<Replay>>,
    extend: impl FnOnce(&mut Executor),
) -> Result<(), Error> {
    heap::keep_from_growing();
    report::start();
    report::enter(Stage::OpeningWindow);
    let (event_loop, no_display) = match EventLoop::new() {
        Ok(event_loop) => (Some(event_loop), None),
        Err(error) => (None, Some(error)),
    };
    let is_seen = !matches!(plan, Plan::Pose(..));
    let window_attributes = attributes(display, is_seen);
    let parameters = GraphicsContextParams { window_attributes, ..Default::default() };
    let mut executor = Executor::from_params(event_loop, parameters);
    // Otherwise the engine makes up for a hitch with one long step. `Host` bounds the catching up.
    executor.set_throttle_threshold(f32::MAX);
    // It would watch the working folder, which may be anything.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(GamePlugin::default());
    executor.add_plugin(KitPlugin::without_input());
    data.mount(&executor.resource_manager);

    // What is wrong with the level is worth hearing even where it could not be shown.
    let prepared = prepare(&mut executor, plan, display);
    report::print_problems();
    let (opening, settings) = match (prepared, no_display) {
        (Ok(prepared), None) => prepared,
        (Ok(_), Some(error)) => return Err(Error::NoDisplay(error)),
        (Err(error), None) if is_seen => return Err(apology::show(executor, &error.into())),
        (Err(error), _) => return Err(error.into()),
    };
    let mut sitting = Sitting::new(opening, data.levels());
    (sitting.runs, sitting.settings) = (runs, Some(settings));
    let mut plugins = executor.plugins_mut().iter_mut();
    let game = plugins.find_map(|plugin| plugin.cast_mut::<GamePlugin>()).expect("added above");
    game.play(sitting);

    extend(&mut executor);
    report::enter(Stage::OpeningWindow);
    executor.run();
    Ok(())
}

/// Reads the plan's level and adds the window's plugins. Returns where to send them the settings.
fn prepare(
    executor: &mut Executor,
    plan: Plan,
    display: Display,
) -> Result<(Opening, Sender<Settings>), LevelError> {
    let loader = LevelLoader::from(&**executor);
    let load = |level: PathBuf| {
        report::enter(Stage::Loading(level.clone()));
        loader.load(&level)
    };
    let (opening, sight, screenshot) = match plan {
        Plan::Title => (Opening::Title, FirstSight::Title, None),
        Plan::Visit(level, ghost) => (Opening::Visit(load(level)?, ghost), FirstSight::Level, None),
        Plan::Watch(level, run) => (Opening::Watch(load(level)?, run), FirstSight::Level, None),
        Plan::Pose(level, run, screenshot) => {
            (Opening::Pose(load(level)?, run), FirstSight::Never, Some(screenshot))
        }
    };
    let (settings, changes) = mpsc::channel();
    executor.add_plugin(Host::new(display, changes, sight));
    screenshot.into_iter().for_each(|screenshot| executor.add_plugin(screenshot));
    Ok((opening, settings))
}

fn attributes(display: Display, is_seen: bool) -> WindowAttributes {
    let usual = cli::DEFAULT_WINDOW;
    let size: Size = match display.window {
        Some(pixels) => pixels.into(),
        // Scaled with the desktop, so that it is no postage stamp on a dense screen.
        None if is_seen => LogicalSize::new(usual.width, usual.height).into(),
        None => usual.into(),
    };
    // `Host` shows it when there is something to see. Only on Linux is a hidden window sure to be
    // drawn.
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
