//! What the game reads while its window opens: the player's files, the list of levels, and the
//! level behind the title.

use super::{AppEvent, LaunchOptions, StartMode, loaded_level::PreparedLevel, loading::Backdrop};
use crate::{
    Level, LevelFolder, LevelLoader,
    campaign::Catalogue,
    platform,
    save::{SavedProgress, Saves},
    settings::Settings,
};
use fyrox::scene::Scene;
use planetwalk_level::{storage, tasks::Task};
use std::{
    fmt,
    sync::mpsc::{self, Receiver, Sender},
};

pub struct Startup {
    pub(super) start: Option<(Level, StartMode)>,
    pub(super) events: Sender<AppEvent>,
    pub(super) is_screenshot: bool,
    pub(super) saves: Saves,
    pub(super) settings: Settings,
    pub(super) progress: SavedProgress,
    /// The task that loads the backdrop sends this first. It has no par runs yet.
    pub(super) catalogue: Receiver<Catalogue>,
    pub(super) backdrop: Backdrop,
    /// A copy of the backdrop's scene, to draw unseen while its task builds the bodies.
    pub(super) backdrop_copy: Receiver<Scene>,
}

impl Startup {
    pub fn begin(options: LaunchOptions, loader: LevelLoader) -> Self {
        let LaunchOptions { levels, start, events } = options;
        let is_screenshot = matches!(start, Some((_, StartMode::Screenshot(_))));
        let folders = storage::user_folders().filter(|_| !is_screenshot);
        let users = folders.as_ref().filter(|_| platform::HAS_USER_FOLDERS);
        let users = users.map(|folders| LevelFolder::in_data(&folders.data));
        let (saves, settings, progress) =
            if is_screenshot { Default::default() } else { Saves::load(folders) };

        let (has_title, saved) = (start.is_none(), progress.clone());
        let ((sender, catalogue), (copies, backdrop_copy)) = (mpsc::channel(), mpsc::channel());
        let backdrop = Backdrop::Loading(Task::spawn(async move || {
            let catalogue = levels.0.join().with_users(users);
            let mut entries = if has_title { catalogue.entries.clone() } else { Vec::new() };
            // The level that the title leads to, or failing that any that loads.
            entries.sort_by_cached_key(|entry| Some(entry) != catalogue.to_continue(&saved));
            sender.send(catalogue).ok()?;
            for entry in entries {
                let send_copy =
                    |level: &Level| drop(copies.send(level.scene().clone_one_to_one().0));
                if let Ok(level) =
                    PreparedLevel::load(&loader, &entry.listing.path, send_copy).await
                {
                    return Some((entry, level));
                }
            }
            None
        }));
        Self {
            start,
            events,
            is_screenshot,
            saves,
            settings,
            progress,
            catalogue,
            backdrop,
            backdrop_copy,
        }
    }
}

/// The engine requires this of a plugin.
impl fmt::Debug for Startup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Startup").finish_non_exhaustive()
    }
}
