//! What the player is told about their files.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// So many faulty lines of one file are named, and the rest counted.
const MOST_LINES_NAMED: usize = 5;

/// Something about a file that the player should know. It displays as a sentence or two that name
/// the file, and the line if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    path: PathBuf,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("{1}")]
    Line(usize, String),
    #[error("{0} more lines have faults")]
    MoreLines(usize),
    #[error("cannot read it ({0}). It is left alone. Fix: check its permissions")]
    Unreadable(String),
    #[error("it is damaged ({0}). It will be kept under another name when the game next saves")]
    Damaged(String),
    #[error("it could not all be read, so it has been kept as {0}")]
    Kept(String),
    #[error(
        "it is from a newer version of the game, so it is left alone and this version uses {0}. Fix: update the game"
    )]
    Newer(String),
    #[error("cannot save ({0}). Play goes on. Fix: make room, or let the folder be written")]
    Unwritable(String),
    #[error("the system names no home folder, so nothing will be saved. Fix: set HOME")]
    NoHome,
    #[error("{0}")]
    Replay(String),
}

/// A line's number, counting from 1, and what is wrong with it.
pub(super) type LineFault = (usize, String);

impl Notice {
    pub(super) fn new(path: &Path, fault: Fault) -> Self {
        Self { path: path.to_owned(), fault }
    }

    pub(super) fn of_lines(path: &Path, mut lines: Vec<LineFault>) -> Vec<Self> {
        lines.sort();
        let more = lines.len().saturating_sub(MOST_LINES_NAMED);
        let named = lines.into_iter().take(MOST_LINES_NAMED).map(|(at, why)| Fault::Line(at, why));
        let faults = named.chain((more > 0).then_some(Fault::MoreLines(more)));
        faults.map(|fault| Self::new(path, fault)).collect()
    }
}

/// With `{:#}` the file is named without its folder, for where there is little room.
impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.path.file_name().filter(|_| f.alternate());
        let file = name.map_or(self.path.as_path(), Path::new).display();
        match &self.fault {
            Fault::Line(line, why) => write!(f, "{file}, line {line}: {why}."),
            // The replay's own message names its file.
            Fault::Replay(message) => f.write_str(message),
            fault => write!(f, "{file}: {fault}."),
        }
    }
}

/// Some of the user's own text, short and printable enough to quote in a notice.
pub(super) fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars().map(|it| if it.is_control() { ' ' } else { it });
    let start: String = letters.by_ref().take(40).collect();
    format!("`{start}{}`", if letters.next().is_some() { "..." } else { "" })
}
