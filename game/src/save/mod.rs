//! The player's files: settings, progress, best runs and finished runs.
//!
//! Loading never fails and never writes. Saving happens in the background, and replaces a file
//! whole or not at all. What goes wrong becomes a [`SaveNotice`].

mod background_writer;
mod file;
mod layout;
mod notice;
mod progress;
mod progress_text;
mod runs;
mod settings_text;
mod user_toml;
mod values;
mod version_1;

pub use self::{
    notice::SaveNotice,
    progress::{LevelKey, LevelRecord, SavedProgress, Time},
    runs::finished_runs,
};
pub use crate::medals::Medal;

use self::{background_writer::BackgroundWriter, file::SaveFile};
use crate::{controls::Layout, platform, replay::Replay, settings::Settings};
use fyrox::core::parking_lot::Mutex;
use planetwalk_level::storage::{self, UserFolders};
use std::{collections::HashMap, sync::Arc};

const SETTINGS_FILE: &str = "settings.toml";
const PROGRESS_FILE: &str = "progress.toml";
const LAYOUT_FILE: &str = "keyboard.toml";

pub type BestRun = Result<Option<Replay>, SaveNotice>;

/// Dropping this waits for the last save. The default has no folders, and saves nothing.
#[derive(Default)]
pub struct Saves {
    folders: Option<UserFolders>,
    writer: BackgroundWriter,
    /// As of the last save that worked. Only what differs from them is written.
    saved_settings: Arc<Mutex<Settings>>,
    saved_progress: SavedProgress,
    saved_layout: Layout,
    /// The best runs that were set since the start, which may not be on disk yet.
    new_best_runs: HashMap<LevelKey, Replay>,
    /// Whether there is a place for the settings, and no file there yet.
    pub is_first_start: bool,
}

impl Saves {
    /// Reads all that can be read. A setting that is missing or wrong has its default.
    pub fn load(folders: Option<UserFolders>) -> (Self, Settings, SavedProgress) {
        let mut saves = Self::default();
        let (notices, mut settings) = (&mut saves.writer.notices, Settings::default());
        if let Some(folders) = &folders {
            saves.is_first_start = !storage::is_file(&folders.config.join(SETTINGS_FILE));
            settings = SaveFile::open(&folders.config.join(SETTINGS_FILE), settings_text::VERSION)
                .parse(settings_text::read, notices);
            saves.saved_progress =
                SaveFile::open(&folders.data.join(PROGRESS_FILE), progress_text::VERSION)
                    .parse(progress_text::read, notices);
            runs::find_versions(folders, &mut saves.saved_progress);
            saves.saved_layout = layout::read(&folders.state.join(LAYOUT_FILE));
        } else {
            notices.extend([SETTINGS_FILE, PROGRESS_FILE].map(SaveNotice::NoHome));
        }
        saves.folders = folders;
        *saves.saved_settings.lock() = settings.clone();
        let progress = saves.saved_progress.clone();
        (saves, settings, progress)
    }

    /// Writes what has changed. The rest of the file stays, even what was typed while the game ran.
    pub fn save_settings(&mut self, settings: &Settings) {
        let Some(folders) = &self.folders else { return };
        let (saved, settings) = (self.saved_settings.clone(), settings.clone());
        self.writer.queue(folders.config.join(SETTINGS_FILE), move |path| {
            let (file, mut saved) = (SaveFile::open(path, settings_text::VERSION), saved.lock());
            let text = settings_text::write(&file.text, &saved, &settings);
            file.replace(&text, false).inspect(|_| saved.clone_from(&settings))
        });
    }

    /// Does nothing if the progress is unchanged. What another running game has saved is kept as
    /// well.
    pub fn save_progress(&mut self, progress: &SavedProgress) {
        let has_changed = self.saved_progress != *progress;
        let Some(folders) = self.folders.as_ref().filter(|_| has_changed) else { return };
        let progress = progress.clone();
        self.saved_progress = progress.clone();
        self.writer.queue(folders.data.join(PROGRESS_FILE), move |path| {
            let file = SaveFile::open(path, progress_text::VERSION);
            let (mut merged, faults) = progress_text::read(&file.text);
            merged.merge_over_file(&progress);
            file.replace(&progress_text::write(&merged, &file.text), !faults.is_empty())
        });
    }

    /// The keyboard's layout, as far as it has been learnt.
    pub fn layout(&self) -> &Layout {
        &self.saved_layout
    }

    /// Does nothing if the layout is unchanged.
    pub fn save_layout(&mut self, new: &Layout) {
        if let Some(folders) = self.folders.as_ref().filter(|_| self.saved_layout != *new) {
            let new = new.clone();
            self.saved_layout = new.clone();
            self.writer
                .queue(folders.state.join(LAYOUT_FILE), move |path| layout::write(path, &new));
        }
    }

    pub fn save_best_run(&mut self, level: &LevelKey, run: Replay) {
        self.new_best_runs.insert(level.clone(), run.clone());
        if let Some(folders) = &self.folders {
            let (path, level) = (runs::best_path(folders, level, run.timed_ticks()), level.clone());
            self.writer.queue(path, move |path| runs::write_best(path, &level, &run));
        }
    }

    /// Keeps any finished run among the user's replays.
    pub fn save_finished_run(&mut self, run: Replay) {
        if let Some(folders) = self.folders.as_ref().filter(|_| platform::HAS_USER_FOLDERS) {
            let path = runs::finished_path(folders, &run);
            self.writer.queue(path, move |path| runs::write_finished(path, &run));
        }
    }

    /// The run that set a level's best time, if it was saved. The future does the reading.
    pub fn best_run(&self, level: &LevelKey) -> impl Future<Output = BestRun> + use<> {
        let new = self.new_best_runs.get(level).cloned();
        let saved = self.folders.as_ref().zip(self.saved_progress.level(level).best());
        let path = saved.map(|(folders, best)| runs::best_path(folders, level, best.ticks));
        async move { path.filter(|_| new.is_none()).map_or(Ok(new), |path| runs::read(&path)) }
    }

    /// Starts the saves that are waiting, and returns the notices since the last call. Call every
    /// tick.
    pub fn update(&mut self) -> Vec<SaveNotice> {
        self.writer.update();
        std::mem::take(&mut self.writer.notices)
    }

    /// Waits until every save so far has been tried, or tried again if it failed.
    pub fn flush(&mut self) {
        self.writer.flush();
    }
}
