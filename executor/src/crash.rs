//! What a panic means. The engine panics at some damaged files and when there is no OpenGL, and
//! those get a one-line error. Any other panic, and every one in our own code, is a crash.

use crate::{Error, desktop, terminal};
use fyrox::core::{log::Log, parking_lot::Mutex};
use std::{
    backtrace::Backtrace,
    panic::{self, Location},
    path::{Path, PathBuf},
    process, thread,
};

const CRASH_STATUS: u8 = 101;

/// Libraries' threads that panic when their device is unplugged. The game goes on without them.
const DEVICE_THREADS: [&str; 3] = ["gilrs", "DirectSoundFeedThread", "AlsaDataSender"];

/// The error that a library's panic stands for now. The hook is global, so this is too.
static EXPECTED: Mutex<Option<Error>> = Mutex::new(None);

/// The hook ends the process, since a panic on a loading thread would leave the game waiting.
pub fn install_hook(log_file: Option<PathBuf>) {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        Log::err(panic.to_string());
        let is_device = thread::current().name().is_some_and(|it| DEVICE_THREADS.contains(&it));
        if planetwalk_level::is_panic_caught() || is_device {
            return;
        }
        Log::err(Backtrace::force_capture().to_string());
        // The lock is held until the exit, so that a second thread's panic prints nothing.
        let expected = EXPECTED.lock();
        if let Some(error) = expected.as_ref().filter(|_| !panic.location().is_some_and(is_ours)) {
            process::exit(error.report().into());
        }
        if panic.location().is_some_and(is_lost_window) {
            return;
        }
        default_hook(panic);
        if let Some(path) = &log_file {
            let message = format!("the game crashed. See {}", path.display());
            terminal::report(&message);
            desktop::alert(&message);
        }
        process::exit(CRASH_STATUS.into());
    }));
}

/// Reports a library's panic during `work` as `error`, unless [`expect_none`] is called first.
pub fn expecting<T>(error: Error, work: impl FnOnce() -> T) -> T {
    *EXPECTED.lock() = Some(error);
    let result = work();
    expect_none();
    result
}

pub fn expect_none() {
    *EXPECTED.lock() = None;
}

/// The engine's executor unwraps the errors of its event loop and of showing a frame.
fn is_lost_window(location: &Location) -> bool {
    Path::new(location.file()).ends_with("src/engine/executor.rs")
}

/// Whether a panic is in the source of this workspace.
fn is_ours(location: &Location) -> bool {
    let root = Path::new(file!()).ancestors().nth(3).unwrap_or(Path::new(""));
    ["executor", "game", "tests"]
        .iter()
        .any(|it| Path::new(location.file()).starts_with(root.join(it)))
}
