//! Why the editor does not open.

use planetwalk_game::LevelError;
use std::{io, path::PathBuf};

/// Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot find the project. Start the editor with `./run edit`, or from the checkout")]
    NoProject,

    #[error(transparent)]
    Level(#[from] LevelError),

    #[error("{}: this is not a scene file. Give a level's name, or the path of an .rgs file", .0.display())]
    NotAScene(PathBuf),

    #[error("{}: the editor opens only files in the project. Copy it into {}", path.display(), levels.display())]
    Outside { path: PathBuf, levels: PathBuf },

    #[error("{}: cannot read it: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: io::Error },

    #[error(
        "cannot open a window, because there is no display. Start the editor from a desktop \
         (on Linux, DISPLAY or WAYLAND_DISPLAY must name one)"
    )]
    NoDisplay,

    #[error("cannot open a window with OpenGL 3.3. Install or update the graphics driver")]
    NoGraphics,
}
