//! What the game reads while its window opens: the player's files, the list of levels, and the
//! level behind the title.

use super::{LaunchOptions, loading::Backdrop};
use crate::{
    LevelFolder, LevelLoader,
    campaign::Catalogue,
    platform,
    save::{SavedProgress, Saves},
    settings::Settings,
};
use planetwalk_level::{storage, tasks::Task};
use std::{
    fmt,
    sync::mpsc::{self, Receiver},
};

pub struct Startup {
    pub(super) options: LaunchOptions,
    pub(super) saves: Saves,
    pub(super) settings: Settings,
    pub(super) progress: SavedProgress,
    /// The task that loads the backdrop sends this first.
    pub(super) catalogue: Receiver<Catalogue>,
    pub(super) backdrop: Backdrop,
}

impl Startup {
    pub fn begin(options: LaunchOptions, loader: LevelLoader) -> Self {
        let is_screenshot = options.is_screenshot();
        let folders = storage::user_folders().filter(|_| !is_screenshot);
        let users = folders.as_ref().filter(|_| platform::HAS_USER_FOLDERS);
        let users = users.map(|folders| LevelFolder::in_data(&folders.data));
        let (saves, settings, progress) =
            if is_screenshot { Default::default() } else { Saves::load(folders) };

        let (shipped, has_title, saved) =
            (options.levels.clone(), options.start.is_none(), progress.clone());
        let (sender, catalogue) = mpsc::channel();
        let backdrop = Backdrop::Loading(Task::spawn(async move || {
            let catalogue = Catalogue::new(shipped, users);
            let mut entries = if has_title { catalogue.entries.clone() } else { Vec::new() };
            // The level that the title leads to, or failing that any that loads.
            entries.sort_by_cached_key(|entry| Some(entry) != catalogue.to_continue(&saved));
            sender.send(catalogue).ok()?;
            for entry in entries {
                if let Ok(level) = loader.load_async(&entry.listing.path).await {
                    return Some((entry, level.into()));
                }
            }
            None
        }));
        Self { options, saves, settings, progress, catalogue, backdrop }
    }
}

/// The engine requires this of a plugin.
impl fmt::Debug for Startup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Startup").finish_non_exhaustive()
    }
}
