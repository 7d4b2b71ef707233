//! What the program gives the game, and what it hears back.
#![allow(missing_docs, reason = "these are hidden from the published pages")]

use crate::{
    Level, LevelError, LevelFolder, campaign::Catalogue, replay::Replay, save::SaveNotice,
    settings::Settings,
};
use planetwalk_kit::Problem;
use planetwalk_level::tasks::Task;
use std::sync::mpsc::Sender;

/// The game's own levels, which are listed in the background while the engine starts.
pub struct ShippedLevels(pub(super) Task<Catalogue>);

impl ShippedLevels {
    pub fn list(folder: LevelFolder) -> Self {
        Self(Task::spawn(async || Catalogue::new(folder)))
    }
}

pub struct LaunchOptions {
    pub levels: ShippedLevels,
    /// The level to start in. With none, the game starts at the title screen.
    pub start: Option<(Level, StartMode)>,
    pub events: Sender<AppEvent>,
}

#[derive(Debug)]
pub enum StartMode {
    /// Beside a replay's ghost, if there is one. Progress is left alone.
    Play(Option<Replay>),
    /// The run that the replay produces is sent when it ends, and the game quits a moment later.
    Watch(Replay, Sender<Replay>),
    /// With no input or sound, and none of the user's files. A replay may drive the player.
    Screenshot(Option<Replay>),
}

#[derive(Debug)]
pub enum AppEvent {
    /// Sent at the start and at each change, for the settings that concern the window.
    Settings(Box<Settings>),
    /// A mistake in a level that still plays. A restart sends it again.
    Problem(Problem),
    LoadFailed(LevelError),
    Save(SaveNotice),
}
