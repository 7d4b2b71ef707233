//! Sends the engine's log to a file, so that the terminal gets only what a person can act on.

use crate::crash;
use fyrox::core::log::Log;
use planetwalk_level::storage;
use std::{fs::File, path::PathBuf};

/// Takes over the engine's log and the panic hook.
pub fn start() {
    Log::enable_writing_to_stdout(false);
    crash::install_hook(open_log_file());
    #[cfg(target_os = "linux")]
    silence_alsa();
}

/// Where there is no folder to write in, the game goes on without a log.
fn open_log_file() -> Option<PathBuf> {
    let folder = storage::user_folders()?.state;
    storage::create_folder(&folder).ok()?;
    let path = folder.join("planetwalk.log");
    Log::set_file(Some(File::create(&path).ok()?));
    Some(path)
}

/// With no sound card, ALSA prints a screenful while the engine looks for one on this thread.
/// The engine logs the outcome.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    use std::ffi::{c_char, c_int, c_void};
    type Text = *const c_char;
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);

    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_local(handler: Handler) -> Option<Handler>;
    }
    extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}

    // SAFETY: the declarations match alsa/error.h, and the handler reads none of its arguments.
    unsafe { snd_lib_error_set_local(ignore) };
}
