//! `settings.toml` on disk.

use super::{
    Notice,
    disk::Found,
    notice::Fault,
    scribe::{Outcome, Scribe},
    settings_text, user_folders,
};
use crate::settings::Settings;
use std::path::Path;

const NAME: &str = "settings.toml";

/// Where the settings are kept. Dropping it waits for the last save.
#[derive(Debug)]
pub struct SettingsFile(Scribe<Settings>);

impl SettingsFile {
    /// The user's own.
    pub fn load() -> (Self, Settings) {
        match user_folders() {
            Some(folders) => Self::load_in(folders.config_dir()),
            None => {
                let notice = Notice::new(Path::new(NAME), Fault::NoHome);
                (Self(Scribe::start(vec![notice], |_| Vec::new())), Settings::default())
            }
        }
    }

    /// The one in this folder. What it lacks or gets wrong has its default.
    pub fn load_in(folder: &Path) -> (Self, Settings) {
        let path = folder.join(NAME);
        let found = Found::at(&path);
        let (settings, faults) = settings_text::read(found.contents.text());
        let notices = [found.notices(), Notice::of_lines(&found.path, faults)].concat();
        let mut saved = settings.clone();
        let scribe = Scribe::start(notices, move |mut wanted: Vec<Settings>| {
            wanted.pop().map(|newest| write(&path, &mut saved, newest)).into_iter().collect()
        });
        (Self(scribe), settings)
    }

    /// Has what differs from the last save written, and returns at once. All else in the file
    /// stays, even what was typed into it while the game ran.
    pub fn save(&self, settings: &Settings) {
        self.0.write(settings.clone());
    }

    /// Waits until every save so far has been tried.
    pub fn flush(&self) {
        self.0.flush();
    }

    /// What there is to tell of loading and saving, since the last call.
    pub fn notices(&self) -> Vec<Notice> {
        self.0.notices()
    }
}

fn write(path: &Path, saved: &mut Settings, wanted: Settings) -> Outcome {
    let found = Found::at(path);
    let text = match found.contents.text() {
        blank if blank.trim().is_empty() => settings_text::fresh(&wanted),
        old => settings_text::amend(old, saved, &wanted),
    };
    found.replace(&text, false).inspect(|_| *saved = wanted)
}
