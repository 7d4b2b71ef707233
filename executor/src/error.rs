//! Why the program gives up.

use crate::NoDataFolder;
use fyrox::error::EventLoopError;
use planetwalk_game::{LevelError, replay::ReplayError};
use std::path::PathBuf;

/// Bad input, or a machine that cannot show the game. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What went wrong has been told already, and this is the exit status for it.
    #[error("failed with status {0}")]
    Told(u8),

    /// The level is missing or cannot be played.
    #[error(transparent)]
    Level(#[from] LevelError),

    /// The engine gave up in the middle of reading this level.
    #[error(
        "{}: the file, or one that it uses, is damaged. Fix: restore it, or save it again from the editor.",
        .0.display()
    )]
    DamagedLevel(PathBuf),

    /// The replay cannot be read or written.
    #[error(transparent)]
    Replay(#[from] ReplayError),

    /// A replay's level is neither where it was nor among the game's.
    #[error(
        "{}: cannot find the level {level:?} that it was recorded in. Fix: give its path with --level.",
        replay.display()
    )]
    NoLevelForReplay { replay: PathBuf, level: String },

    /// The data folder is not where it was said to be.
    #[error(transparent)]
    Data(#[from] NoDataFolder),

    /// There is no window system to connect to.
    #[error(
        "cannot open a window, because there is no display. Fix: start the game from a desktop \
         (on Linux, DISPLAY or WAYLAND_DISPLAY must name one), or under xvfb-run."
    )]
    NoDisplay(#[source] EventLoopError),

    /// The window system or the graphics driver refused. The log has its reason.
    #[error(
        "cannot open a window with OpenGL 3.3. Fix: install or update the graphics driver \
         (on Linux, Mesa and libxkbcommon-x11)."
    )]
    NoGraphics,

    /// A route's report cannot be written.
    #[error(transparent)]
    Report(#[from] planetwalk_game::route::ReportError),

    /// A file that a command is to write has no place to go.
    #[error("{}: cannot write this ({reason}). Fix: give another path.", path.display())]
    Unwritable { path: PathBuf, reason: String },

    /// The window closed, or the driver failed, before the screenshot was drawn.
    #[error(
        "no frame was drawn for the screenshot. Fix: try a smaller --window, and leave it open."
    )]
    NoFrame,
}
