//! Planetwalk in a web page. `page/main.js` downloads this and calls [`start`].
#![cfg(target_family = "wasm")]

mod data;
mod host;
mod page;
mod view;

use self::host::Host;
use fyrox::{
    core::log::Log,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    platform::web::WindowAttributesExtWebSys,
    window::WindowAttributes,
};
use planetwalk_game::{GamePlugin, LaunchOptions, LevelLoader, StartMode, replay::Replay};
use planetwalk_kit::KitPlugin;
use planetwalk_level::storage;
use std::{panic, sync::mpsc};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Starts the game on a canvas, at the title screen.
///
/// With `checked_level`, it instead plays that level's par run as fast as it can, and tells the page
/// how the run ended.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    start_file: Vec<u8>,
    checked_level: Option<String>,
) -> Result<(), JsError> {
    panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
    // The log is the console, which the engine would fill with a line for each file.
    Log::set_log_info(false);
    let window_attributes =
        WindowAttributes::default().with_title("Planetwalk").with_canvas(Some(canvas.clone()));
    let parameters = GraphicsContextParams { window_attributes, ..Default::default() };
    let mut executor = Executor::from_params(Some(EventLoop::new()?), parameters);
    // Otherwise the engine makes up for a hitch with one long step. The game bounds the catching up.
    executor.set_throttle_threshold(f32::MAX);
    let ((events, their_events), (runs, their_runs)) = (mpsc::channel(), mpsc::channel());
    executor.add_plugin(GamePlugin::default());
    executor.add_plugin(KitPlugin::without_input());
    executor.add_plugin(Host::new(
        canvas,
        their_events,
        checked_level.is_some().then_some(their_runs),
    ));
    let levels = data::mount(&start_file, &executor.resource_manager)?;

    let (loader, mut start) = (LevelLoader::from(&*executor), None);
    if let Some(name) = checked_level {
        let path = levels.find(name.as_ref())?;
        let par = Replay::load(storage::beside(&path, "replay"))?;
        let level = loader.load_async(&path).await?;
        start = Some((level, StartMode::Watch(par, runs)));
    }
    let mut plugins = executor.plugins_mut().iter_mut();
    let game = plugins.find_map(|it| it.cast_mut::<GamePlugin>()).expect("added above");
    game.launch(LaunchOptions { levels, start, events }, loader);
    // This returns at once, and the browser calls the game from then on.
    executor.run();
    Ok(())
}
