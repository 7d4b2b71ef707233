//! What a panic means. The engine panics at some damaged files and when there is no OpenGL, and
//! those get a one-line error. Any other panic, and every one in our own code, is a crash.

use crate::{Error, terminal};
use fyrox::core::{log::Log, parking_lot::Mutex};
use std::{
    backtrace::Backtrace,
    panic::{self, Location},
    path::{Path, PathBuf},
    process,
};

const CRASH_STATUS: u8 = 101;

/// The error that a library's panic stands for now. The hook is global, so this is too.
static EXPECTED: Mutex<Option<Error>> = Mutex::new(None);

/// The hook ends the process, since a panic on a loading thread would leave the game waiting.
pub fn install_hook(log_file: Option<PathBuf>) {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        Log::err(panic.to_string());
        if planetwalk_level::is_panic_caught() {
            return;
        }
        Log::err(Backtrace::force_capture().to_string());
        // The lock is held until the exit, so that a second thread's panic prints nothing.
        let expected = EXPECTED.lock();
        if let Some(error) = expected.as_ref().filter(|_| !panic.location().is_some_and(is_ours)) {
            process::exit(error.report().into());
        }
        default_hook(panic);
        if let Some(path) = &log_file {
            terminal::report(format_args!("the game crashed. See {}", path.display()));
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

/// Whether a panic is in the source of this workspace.
fn is_ours(location: &Location) -> bool {
    let root = Path::new(file!()).ancestors().nth(3).unwrap_or(Path::new(""));
    ["executor", "game", "tests"]
        .iter()
        .any(|it| Path::new(location.file()).starts_with(root.join(it)))
}
