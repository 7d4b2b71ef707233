//! Keeps the player's files in step with the game.

use crate::{
    replay::Replay,
    save::{LevelKey, Progress, ProgressFile, SettingsFile},
    settings::Settings,
};
use fyrox::core::log::Log;

#[derive(Debug)]
pub(super) struct Saves {
    settings: SettingsFile,
    progress: ProgressFile,
    /// As it was last saved.
    kept: Progress,
}

impl Saves {
    pub fn load() -> (Self, Settings, Progress) {
        let ((settings, chosen), (progress, kept)) = (SettingsFile::load(), ProgressFile::load());
        (Self { settings, progress, kept: kept.clone() }, chosen, kept)
    }

    pub fn keep_settings(&self, settings: &Settings) {
        self.settings.save(settings);
    }

    /// Writes nothing unless it has changed.
    pub fn keep_progress(&mut self, progress: &Progress) {
        if self.kept != *progress {
            self.kept.clone_from(progress);
            self.progress.save(progress);
        }
    }

    pub fn keep_best_run(&mut self, level: &LevelKey, run: Replay) {
        self.progress.save_best_run(level, run);
    }

    pub fn best_run(&mut self, level: &LevelKey, progress: &Progress) -> Option<Replay> {
        self.progress.best_run(level, progress)
    }

    /// What there is to tell the player since the last call. It is logged as well.
    pub fn notices(&mut self) -> impl Iterator<Item = String> + use<> {
        let notices = self.settings.notices().into_iter().chain(self.progress.notices());
        notices.map(|notice| notice.to_string()).inspect(|text| Log::warn(text))
    }
}
