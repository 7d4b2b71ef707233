//! The player's files: settings, progress and best runs.
//!
//! Loading never fails and never writes. Saving is done on another thread, so it never holds up a
//! frame, and replaces a file whole or not at all. What goes wrong becomes a [`Notice`].

mod disk;
mod entries;
mod notice;
mod progress;
mod progress_file;
mod progress_text;
mod scribe;
mod settings_file;
mod settings_text;
mod values;

pub use self::{
    notice::Notice,
    progress::{LevelKey, Progress, Record, Time},
    progress_file::ProgressFile,
    settings_file::SettingsFile,
};

use directories::ProjectDirs;

/// The game's folders among the user's own, unless the system knows of no home.
pub fn user_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "Planetwalk")
}
