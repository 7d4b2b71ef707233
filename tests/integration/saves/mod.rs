//! The player's files, as they are typed, damaged and saved.

mod edits;
mod progress;
mod settings;

use planetwalk_game::{
    save::{SavedProgress, Saves},
    settings::Settings,
};
use planetwalk_level::storage::UserFolders;
use std::{
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

/// A throwaway folder with one file of interest in it.
struct Home {
    folder: TempDir,
    file: PathBuf,
}

impl Home {
    fn without(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        Self { file: folder.path().join(name), folder }
    }

    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let home = Self::without(name);
        fs::write(&home.file, contents).unwrap();
        home
    }

    /// Waits for the saves, and returns a line for each notice, without this folder's path.
    fn said(&self, saves: &mut Saves) -> String {
        saves.flush();
        let lines: String = saves.update().iter().map(|notice| format!("{notice}\n")).collect();
        lines.replace(&self.folder.path().join("").display().to_string(), "")
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    fn bytes_of(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Loads a user's files, which are all in one folder.
fn open(folder: impl AsRef<Path>) -> (Saves, Settings, SavedProgress) {
    let [config, data, state] = [(); 3].map(|()| folder.as_ref().to_owned());
    Saves::load(Some(UserFolders { config, data, state }))
}

/// As Windows and its users save a text.
fn retyped(text: &str) -> [String; 7] {
    [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(" = ", "=").trim_end().to_owned(),
        text.replace('\n', " \t\n\n  "),
        text.replace("true", "True").replace("false", "FALSE").replace(".0\n", "\n"),
        text.replace('"', "'"),
    ]
}

/// The same few hundred damaged copies of a text on every run.
fn mutants(text: &str) -> impl Iterator<Item = Vec<u8>> {
    const PIECES: [&str; 14] =
        ["[", "]", "\"", "=", "#", "\n", "\r", "\0", "é", "-", "9999999999", "nan", "{", "\"\"\""];
    let mut random = fastrand::Rng::with_seed(1);
    (0..300).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..=bytes.len());
            let span = at..(at + random.usize(..40)).min(bytes.len());
            match random.u8(..6) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(span)),
                2 => bytes.extend_from_within(span),
                3 => bytes.insert(at, random.u8(..)),
                _ => drop(bytes.splice(at..at, random.choice(PIECES).unwrap().bytes())),
            }
        }
        bytes
    })
}
