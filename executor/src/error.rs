//! Why the program exits with an error.

use crate::{NoDataFolder, desktop, terminal};
use fyrox::error::EventLoopError;
use planetwalk_game::{LevelError, replay::ReplayError};
use std::path::PathBuf;

pub const BAD_INPUT: u8 = 2;

/// Bad input, or a machine that cannot show the game. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What went wrong has been printed already, and this is the exit status for it.
    #[error("failed with status {0}")]
    Reported(u8),
    #[error(transparent)]
    Level(#[from] LevelError),
    /// The engine panicked while reading this level.
    #[error(
        "{}: the file, or one that it uses, is damaged. Fix: restore it, or save it again from the editor.",
        .0.display()
    )]
    DamagedLevel(PathBuf),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(
        "{}: cannot find the level {level:?} that it was recorded in. Fix: put it among your levels, or give its path with --level.",
        replay.display()
    )]
    NoLevelForReplay { replay: PathBuf, level: String },
    #[error(transparent)]
    Data(#[from] NoDataFolder),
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
    #[error("the window is lost, because the desktop or the graphics driver has stopped.")]
    WindowLost,
    #[error(transparent)]
    Report(#[from] planetwalk_game::route::ReportError),
    #[error("{}: cannot write this ({reason}). Fix: give another path.", path.display())]
    Unwritable { path: PathBuf, reason: String },
    #[error("{}: {reason}. Fix: {fix}.", path.display())]
    BadInput { path: PathBuf, reason: String, fix: &'static str },
    /// The window closed, or the driver failed, before the screenshot was drawn.
    #[error(
        "no frame was drawn for the screenshot. Fix: try a smaller --window, and leave it open."
    )]
    NoFrame,
}

impl Error {
    /// Prints the error unless that has been done, and returns the exit status for it.
    pub fn report(&self) -> u8 {
        if let Self::Reported(status) = self {
            return *status;
        }
        terminal::report(self);
        desktop::alert(&self.to_string());
        BAD_INPUT
    }
}
