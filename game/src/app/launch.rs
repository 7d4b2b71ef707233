//! What the program gives the game, and what it hears back.
#![allow(missing_docs, reason = "these are hidden from the published pages")]

use crate::{Level, LevelError, LevelFolder, replay::Replay, save::SaveNotice, settings::Settings};
use planetwalk_kit::Problem;
use std::sync::mpsc::Sender;

#[derive(Debug)]
pub struct LaunchOptions {
    /// The game's own levels.
    pub levels: LevelFolder,
    /// The level to start in. With none, the game starts at the title screen.
    pub start: Option<(Level, StartMode)>,
    pub events: Sender<AppEvent>,
}

impl LaunchOptions {
    pub(super) fn is_screenshot(&self) -> bool {
        matches!(self.start, Some((_, StartMode::Screenshot(_))))
    }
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
