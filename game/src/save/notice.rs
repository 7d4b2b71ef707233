//! What the player is told about their files.

use crate::platform::SAVE_FIX;
use std::path::PathBuf;

/// Displays as a sentence or two that name the file, and the line if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveNotice {
    #[error("{0}, line {1}: {2}.")]
    Line(PathBuf, usize, String),
    #[error("{0}: {1} more lines have faults.")]
    MoreLines(PathBuf, usize),
    #[error(
        "{0}: it is damaged ({1}). It will be kept under another name when the game next saves."
    )]
    Damaged(PathBuf, String),
    #[error("{0}: it could not all be read, so it has been kept as {1}.")]
    Kept(PathBuf, String),
    #[error("{0}: cannot read it ({1}). It is left alone. Fix: check its permissions.")]
    Unreadable(PathBuf, String),
    #[error(
        "{0}: it is from a newer version of the game, so it is left alone and this version uses {1}. Fix: update the game."
    )]
    Newer(PathBuf, String),
    #[error("{0}: cannot save ({1}). Play goes on. Fix: {SAVE_FIX}.")]
    Unwritable(PathBuf, String),
    #[error("{0}: the system names no home folder, so nothing will be saved. Fix: set HOME.")]
    NoHome(&'static str),
    #[error("{0}")]
    UnreadableRun(String),
    #[error("saved {0}: {1}")]
    SavedRun(PathBuf, String),
}

impl SaveNotice {
    pub fn is_for_hud(&self) -> bool {
        !matches!(self, Self::SavedRun(..))
    }

    /// The game gets past wrong lines and damage by itself, so those stay out of the terminal.
    pub fn is_for_terminal(&self) -> bool {
        !matches!(self, Self::Line(..) | Self::MoreLines(..) | Self::Damaged(..) | Self::Kept(..))
    }
}
