//! Planetwalk in a web page. `page/main.js` downloads this and calls [`start`].
#![cfg(target_family = "wasm")]

mod host;
mod page;
mod view;

use self::host::Host;
use fyrox::{
    core::{js_sys::Uint8Array, log::Log},
    event_loop::EventLoop,
    platform::web::WindowAttributesExtWebSys,
    window::WindowAttributes,
};
use planetwalk_game::{
    GamePlugin, LaunchOptions, LevelFolder, LevelLoader, ShippedLevels, StartMode, replay::Replay,
};
use planetwalk_level::{
    read_only_io::{DataFiles, ReadOnlyIo},
    storage,
};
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
    let mut executor = GamePlugin::executor(Some(EventLoop::new()?), window_attributes);
    let ((events, their_events), (runs, their_runs)) = (mpsc::channel(), mpsc::channel());
    executor.add_plugin(Host::new(
        canvas,
        their_events,
        checked_level.is_some().then_some(their_runs),
    ));
    storage::carry(&start_file, |address| {
        Box::pin(async { Uint8Array::from(page::download(address).await).to_vec() })
    })?;
    ReadOnlyIo(DataFiles(storage::CARRIED.into())).mount(&executor.resource_manager);
    let levels = LevelFolder::in_data(storage::CARRIED.as_ref());

    let (loader, mut start) = (LevelLoader::from(&*executor), None);
    if let Some(name) = checked_level {
        let path = levels.find(name.as_ref())?;
        let par = Replay::load(storage::beside(&path, "replay"))?;
        let level = loader.load_async(&path).await?;
        start = Some((level, StartMode::Watch(par, runs)));
    }
    GamePlugin::launch(
        &mut executor,
        LaunchOptions { levels: ShippedLevels::list(levels), start, events },
    );
    // This returns at once, and the browser calls the game from then on.
    executor.run();
    Ok(())
}
