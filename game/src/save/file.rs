//! Reading and replacing a versioned text file without ever losing one.

use super::{
    SaveNotice,
    background_writer::WriteResult,
    user_toml::{Entry, LineFault, UserToml},
    values,
};
use crate::spelling::normalize;
use planetwalk_level::storage;
use std::{
    io::{self, ErrorKind::*},
    path::{Path, PathBuf},
};

/// Room for thousands of levels.
const MAX_BYTES: u64 = 1_000_000;
/// This many wrong lines of a file are named, and the rest are counted.
const MAX_LINES_NAMED: usize = 5;

type Parser<T> = fn(&str) -> (T, Vec<LineFault>);

enum Condition {
    Missing,
    Intact,
    /// Backed up before it is replaced.
    Damaged(String),
    /// Never replaced.
    Unreadable(String),
}

pub struct SaveFile {
    path: PathBuf,
    /// All that could be read.
    pub text: String,
    condition: Condition,
    /// The newer game's file that this one stands in for.
    newer: Option<PathBuf>,
}

impl SaveFile {
    /// A file that is newer than `version` is passed over for one beside it, so that both games
    /// keep their own.
    pub fn open(asked: &Path, version: u32) -> Self {
        let is_newer = |text: &str| version_of(text) > Some(version.into());
        let (text, condition) = read(asked);
        if !is_newer(&text) {
            return Self { path: asked.to_owned(), text, condition, newer: None };
        }
        let path = asked.with_extension(format!("v{version}.toml"));
        let own = Some(read(&path)).filter(|(text, _)| !is_newer(text));
        let (text, condition) = own.unwrap_or_else(|| damaged("its version does not fit its name"));
        Self { path, text, condition, newer: Some(asked.to_owned()) }
    }

    /// Parses the text, and adds what is wrong with the file and its lines to `notices`.
    pub fn parse<T>(self, parse: Parser<T>, notices: &mut Vec<SaveNotice>) -> T {
        let Self { path, text, condition, newer } = self;
        notices.extend(newer.map(|newer| SaveNotice::Newer(newer, file_name(&path))));
        let (parsed, mut faults) = parse(&text);
        // A file of which nothing could be read has no lines to report.
        faults.retain(|_| !text.is_empty() || matches!(condition, Condition::Intact));
        match condition {
            Condition::Damaged(why) => notices.push(SaveNotice::Damaged(path.clone(), why)),
            Condition::Unreadable(why) => notices.push(SaveNotice::Unreadable(path.clone(), why)),
            Condition::Intact | Condition::Missing => {}
        }
        faults.sort();
        let more = faults.split_off(faults.len().min(MAX_LINES_NAMED)).len();
        notices.extend(faults.into_iter().map(|(at, why)| SaveNotice::Line(path.clone(), at, why)));
        notices.extend((more > 0).then_some(SaveNotice::MoreLines(path, more)));
        parsed
    }

    /// If the file is damaged, or the new text `loses_lines` of it, a backup is made first.
    pub fn replace(&self, text: &str, loses_lines: bool) -> WriteResult {
        let backup = match &self.condition {
            Condition::Intact if self.text == text => Ok(None),
            Condition::Intact => write(&self.path, text, loses_lines),
            Condition::Missing => write(&self.path, text, false),
            Condition::Damaged(_) => write(&self.path, text, true),
            Condition::Unreadable(why) => Err(io::Error::other(why.clone())),
        };
        match backup {
            Ok(backup) => Ok(backup.map(|it| SaveNotice::Kept(self.path.clone(), file_name(&it)))),
            Err(error) => Err(SaveNotice::Unwritable(self.path.clone(), error.to_string())),
        }
    }
}

fn read(path: &Path) -> (String, Condition) {
    let bytes = match storage::read(path, MAX_BYTES).map_err(|error| (error.kind(), error)) {
        Ok(bytes) => bytes,
        Err((NotFound | NotADirectory, _)) => return (String::new(), Condition::Missing),
        Err((FileTooLarge, _)) => return damaged("it is over the limit of 1 MB"),
        Err((_, error)) => return (String::new(), Condition::Unreadable(error.to_string())),
    };
    // A line that is not text, such as a comment in an old encoding, is read as blank.
    let newline = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let as_text = |line| str::from_utf8(line).ok().filter(|it| !it.contains('\0'));
    let lines: Vec<_> = bytes.split(|&byte| byte == newline).map(as_text).collect();
    let condition = lines.iter().position(Option::is_none).map_or(Condition::Intact, |index| {
        Condition::Damaged(format!("line {} is not UTF-8 text", index + 1))
    });
    (lines.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>().join("\n"), condition)
}

/// Returns the backup, if one was asked for.
fn write(path: &Path, text: &str, needs_backup: bool) -> io::Result<Option<PathBuf>> {
    storage::create_folder(path.parent().unwrap_or(path))?;
    let names = (1..10_000).map(|number| path.with_extension(format!("kept-{number}.toml")));
    let backup = needs_backup.then(|| storage::back_up(path, names)).transpose()?;
    let written = storage::write(path, text);
    // Otherwise each failed save would leave another backup.
    if let (Err(_), Some(backup)) = (&written, &backup) {
        let _ = storage::remove(backup);
    }
    written.map(|()| backup)
}

fn damaged(why: &str) -> (String, Condition) {
    (String::new(), Condition::Damaged(why.to_owned()))
}

pub fn is_version(entry: &Entry) -> bool {
    normalize(&entry.name(1)) == "version"
}

fn version_of(text: &str) -> Option<f64> {
    let version = UserToml::parse(text).entries.into_iter().find(is_version);
    version.and_then(|entry| values::number(&entry.value))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
