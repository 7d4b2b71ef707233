//! Who hears what: the engine's log goes to a file, and the terminal gets only what a person can
//! act on. The editor shows the game's standard error in its own log.

use crate::Error;
use fyrox::core::{
    log::{Log, LogMessage},
    parking_lot::Mutex,
};
use std::{
    backtrace::Backtrace,
    collections::HashSet,
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    panic,
    path::PathBuf,
    process,
    sync::mpsc::{self, Receiver},
};

const BAD_INPUT: u8 = 2;
const CRASH: u8 = 101;

/// In every `Problem` and `LevelError`, and in nothing that the engine logs.
const MEND: &str = ". Fix: ";

/// What the program is busy with, which says what a panic means. The engine panics on some damaged
/// files and when there is no OpenGL, and on a loading thread that would leave the game waiting.
#[derive(Clone)]
pub enum Stage {
    Loading(PathBuf),
    OpeningWindow,
    Playing,
}

struct Problems {
    log: Receiver<LogMessage>,
    /// A restart finds the same problems again.
    printed: HashSet<String>,
}

// The engine's log and the panic hook belong to the whole process, so these do too.
static STAGE: Mutex<Stage> = Mutex::new(Stage::Playing);
static PROBLEMS: Mutex<Option<Problems>> = Mutex::new(None);

/// Takes over the engine's log and the panic hook.
pub fn start() {
    Log::enable_writing_to_stdout(false);
    let log_file = open_log_file();
    let (listener, log) = mpsc::channel();
    Log::add_listener(listener);
    let printed = HashSet::new();
    *PROBLEMS.lock() = Some(Problems { log, printed });
    #[cfg(target_os = "linux")]
    silence_alsa();

    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        Log::err(panic.to_string());
        if planetwalk_level::is_panic_caught() {
            return;
        }
        Log::err(Backtrace::force_capture().to_string());
        let status = match explain_panic() {
            Some(error) => failure(&error),
            None => {
                default_hook(panic);
                if let Some(path) = &log_file {
                    print(format_args!("the game crashed. See {}", path.display()));
                }
                CRASH
            }
        };
        process::exit(status.into());
    }));
}

pub fn enter(stage: Stage) {
    *STAGE.lock() = stage;
}

/// For a command that prints a level's mistakes itself.
pub fn ignore_logged_problems() {
    *PROBLEMS.lock() = None;
}

/// Prints the level's set-up mistakes that were logged since the last call.
pub fn print_problems() {
    let Some(Problems { log, printed }) = &mut *PROBLEMS.lock() else {
        return;
    };
    for message in log.try_iter() {
        let text = message.content.trim_end();
        if text.contains(MEND) && printed.insert(text.to_owned()) {
            print(text);
        }
    }
}

/// Prints the error, and returns the exit status for it.
pub fn failure(error: &Error) -> u8 {
    if let Error::Told(status) = error {
        return *status;
    }
    print(error);
    BAD_INPUT
}

/// What a panic means at this stage, unless it is a crash.
fn explain_panic() -> Option<Error> {
    match STAGE.lock().clone() {
        Stage::Loading(level) => Some(Error::DamagedLevel(level)),
        Stage::OpeningWindow => Some(Error::NoGraphics),
        Stage::Playing => None,
    }
}

/// Unlike `eprintln!`, this outlives the editor that was reading it.
pub fn print(message: impl Display) {
    let _ = writeln!(io::stderr(), "planetwalk: {message}");
}

/// Where there is no folder to write in, the game goes on without a log.
fn open_log_file() -> Option<PathBuf> {
    let folders = planetwalk_game::save::user_folders()?;
    let folder = folders.state_dir().unwrap_or(folders.data_local_dir());
    fs::create_dir_all(folder).ok()?;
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
