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
#[error("{} {}", self.paragraphs()[0], self.paragraphs()[1])]
pub struct LevelError {
    path: PathBuf,
    reason: Reason,
}

impl LevelError {
    /// The cause and the fix.
    #[doc(hidden)]
    pub fn paragraphs(&self) -> [String; 2] {
        [
            format!("{}: {}.", self.path.display(), self.reason),
            format!("Fix: {}.", self.reason.fix()),
        ]
    }

    /// The same error, about the file that this one was made from.
    #[doc(hidden)]
    pub fn about(self, path: &Path) -> Self {
        self.reason.in_file(path)
    }

    /// The level's lesser mistakes that may be behind this one.
    #[doc(hidden)]
    pub fn problems(&self) -> &[Problem] {
        if let Reason::NoPlayer(problems) = &self.reason { problems } else { &[] }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Reason {
    #[error("no such level")]
    Missing(Vec<String>),
    #[error("no such level, and {} holds none", .0.display())]
    NoLevels(PathBuf),
    #[error("the file is gone")]
    Gone,
    #[error("the file starts with a byte order mark, which the game reads and the editor cannot")]
    ByteOrderMark,
    #[error("the file has been saved as UTF-16")]
    Utf16,
    #[error("this is not a file")]
    NotAFile,
    #[error("this is a folder")]
    Folder,
    #[error("a level's name must end in .rgs or .planetwalk")]
    Extension,
    #[error("cannot read it ({0})")]
    Unreadable(io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("this is not a Fyrox scene")]
    Foreign,
    #[error("the file is cut short")]
    Truncated,
    #[error("the file is damaged ({0:.200})")]
    Damaged(String),
    #[error("{0}")]
    OverLimit(Limit),
    #[error("Node \"{:.80}\": {}", .0.name, .0.what)]
    Fatal(Box<Problem>),
    #[error("the level has no player")]
    NoPlayer(Vec<Problem>),
    #[error("this is not a whole level pack ({0:.200})")]
    NotAPack(String),
    #[error("the pack is of version {0}, which is newer than this game knows")]
    NewerPack(u64),
    #[error("a pack may not hold {0}")]
    NotForPacks(Unpackable),
    /// What is wrong with one of a pack's files.
    #[error("{0:.200}: {1}")]
    InPack(String, Box<Self>),
}

/// What the engine or the graphics driver would be given unchecked.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Unpackable {
    #[error("a shader of its own")]
    Shader,
    #[error("a tile map")]
    TileMap,
    #[error("a light map")]
    LightMap,
    #[error("this kind of resource")]
    Resource,
}

impl Reason {
    fn fix(&self) -> String {
        const GIVE_PATH: &str = "give the path of an .rgs or .planetwalk file";
        String::from(match self {
            Self::Missing(names) => {
                return format!("{GIVE_PATH}, or one of these names: {}", names.join(", "));
            }
            Self::NoLevels(_) | Self::NotAFile | Self::Folder => GIVE_PATH,
            Self::Gone => "put it back, or choose another level",
            Self::ByteOrderMark | Self::Utf16 => "in a text editor, save it as UTF-8 without a BOM",
            Self::Extension | Self::Foreign => "give a scene that the editor saved",
            Self::Unreadable(_) => "check its permissions",
            Self::Empty | Self::Truncated | Self::Damaged(_) => {
                "restore it, or save it again from the editor"
            }
            Self::OverLimit(_) => "make it smaller, or split it in two",
            Self::NotAPack(_) => "copy the file again, or publish the level again",
            Self::NewerPack(_) => "update the game",
            Self::NotForPacks(Unpackable::Resource) => {
                "use only glTF and GLB models, PNG, JPEG, TGA and BMP textures, Ogg and WAV sounds, \
                 and prefabs, materials and surfaces"
            }
            Self::NotForPacks(_) => "take it out of the level, and publish again",
            Self::InPack(_, reason) => match **reason {
                Self::OverLimit(_) | Self::NotForPacks(_) | Self::Fatal(_) => return reason.fix(),
                _ => "export that file again, and publish the level again",
            },
            Self::Fatal(problem) => &problem.mend,
            Self::NoPlayer(_) => {
                "in the editor, add a rigid body with a RigidbodyWalker or CharacterJumper script \
                 that the player controls"
            }
        })
    }

    pub fn in_file(self, path: &Path) -> LevelError {
        LevelError { path: path.to_owned(), reason: self }
    }

    pub fn in_pack(self, file: &Path) -> Self {
        Self::InPack(file.to_string_lossy().replace(char::is_control, " "), Box::new(self))
    }

    pub fn not_a_pack(reason: impl ToString) -> Self {
        Self::NotAPack(reason.to_string().replace(char::is_control, " "))
    }

    /// Why a file that may be as large as `limit` could not be read.
    pub fn unreadable(error: io::Error, limit: Limit) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::Gone,
            ErrorKind::IsADirectory => Self::Folder,
            ErrorKind::Unsupported => Self::NotAFile,
            ErrorKind::FileTooLarge => Self::OverLimit(limit),
            _ => Self::Unreadable(error),
        }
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
