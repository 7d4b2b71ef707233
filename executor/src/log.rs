//! Sends the engine's log to a file, so that the terminal gets only what a person can act on.

use crate::crash;
use fyrox::core::log::Log;
use planetwalk_level::storage;
use std::{fs::File, path::PathBuf};

/// Takes over the engine's log and the panic hook.
pub fn start() {
    Log::enable_writing_to_stdout(false);
    crash::install_hook(open_log_file());
    planetwalk_game::silence_alsa();
}

/// Where there is no folder to write in, the game goes on without a log.
fn open_log_file() -> Option<PathBuf> {
    let folder = storage::user_folders()?.state;
    storage::create_folder(&folder).ok()?;
    let path = folder.join("planetwalk.log");
    Log::set_file(Some(File::create(&path).ok()?));
    Some(path)
}
