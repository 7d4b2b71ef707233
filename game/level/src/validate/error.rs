//! Why a level cannot be played.

use super::Limit;
use fyrox::core::visitor::error::VisitError;
use planetwalk_kit::Problem;
use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// Why a level cannot be played. Each message names the file and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}.", path.display())]
pub struct LevelError {
    path: PathBuf,
    reason: Reason,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Reason {
    #[error("no such level. Fix: give the path of an .rgs file, or one of these names: {}", .0.join(", "))]
    Missing(Vec<String>),
    #[error("no such level, and {} holds none. Fix: give the path of an .rgs file", .0.display())]
    NoLevels(PathBuf),
    #[error("this is not a file. Fix: give the path of an .rgs file")]
    NotAFile,
    #[error("this is a folder. Fix: give the path of an .rgs file")]
    Folder,
    #[error("a level's name must end in .rgs. Fix: give a scene that the editor saved")]
    Extension,
    #[error("cannot read it ({0}). Fix: check its permissions")]
    Unreadable(io::Error),
    #[error("the file is empty. Fix: restore it, or save it again from the editor")]
    Empty,
    #[error("this is not a Fyrox scene. Fix: give a scene that the editor saved")]
    Foreign,
    #[error("the file is cut short. Fix: restore it, or save it again from the editor")]
    Truncated,
    #[error("the file is damaged ({0:.200}). Fix: restore it, or save it again from the editor")]
    Damaged(String),
    #[error("{0}. Fix: make it smaller, or split it in two")]
    OverLimit(Limit),
    #[error("Node \"{:.80}\": {}. Fix: {}", .0.name, .0.what, .0.mend)]
    Fatal(Box<Problem>),
    #[error(
        "the level has no player. Fix: in the editor, add a rigid body with a RigidbodyWalker or \
         CharacterJumper script that the player controls"
    )]
    NoPlayer,
}

impl Reason {
    pub fn in_file(self, path: &Path) -> LevelError {
        LevelError { path: path.to_owned(), reason: self }
    }

    pub fn damaged(reason: &str) -> Self {
        // The reason may quote the file.
        Self::Damaged(reason.replace(char::is_control, " "))
    }
}

impl From<VisitError> for Reason {
    fn from(error: VisitError) -> Self {
        let reason = match error {
            VisitError::NotSupportedFormat => return Self::Foreign,
            VisitError::Io(io) if io.kind() == ErrorKind::UnexpectedEof => return Self::Truncated,
            VisitError::User(reason) => reason,
            other => other.to_string(),
        };
        Self::damaged(&reason)
    }
}
