//! What the menus read and change, as plain values that need no window and no disk.

use crate::{
    campaign::{Catalogue, LevelEntry, Section},
    save::{SavedProgress, Time},
    settings::Settings,
};
use std::path::PathBuf;

/// A change of the app's state. `State::after` says what each does in each state.
#[derive(Clone, Debug, PartialEq)]
pub enum Transition {
    Play(LevelEntry),
    /// A file was dropped on the window.
    OpenDropped(PathBuf),
    FinishLoading,
    Pause,
    Resume,
    Restart,
    ReachGoal(Outcome),
    ShowTitle,
}

/// Why a level is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The view behind the title screen.
    Backdrop,
    /// Chosen in a menu, so progress is kept.
    Played,
    /// Named on the command line, so progress is left alone.
    Visited,
    /// A replay drives the player, or nothing does.
    Watched,
}

/// A run that has reached the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub time: Time,
    pub previous_best: Option<Time>,
    pub is_new_best: bool,
}

pub struct Model {
    pub settings: Settings,
    pub progress: SavedProgress,
    pub catalogue: Catalogue,
    /// The loaded level, which the app copies from its state.
    pub current: Option<(LevelEntry, Role)>,
}

impl Model {
    pub fn level(&self) -> Option<&LevelEntry> {
        self.current.as_ref().map(|(level, _)| level)
    }

    /// Call when the catalogue has been read.
    pub fn settle_progress(&mut self) {
        self.catalogue.entries.iter().for_each(|level| level.settle(&mut self.progress));
    }

    pub fn role(&self) -> Option<Role> {
        self.current.as_ref().map(|(_, role)| *role)
    }

    /// The current level, if progress in it is kept.
    pub fn played(&self) -> Option<&LevelEntry> {
        self.level().filter(|_| self.role() == Some(Role::Played))
    }

    pub fn next_level(&self) -> Option<&LevelEntry> {
        self.catalogue.after(self.played()?)
    }

    /// Whether the player has finished or skipped any level of the campaign.
    pub fn has_begun(&self) -> bool {
        self.catalogue.on(Section::Campaign).any(|level| level.is_passed(&self.progress))
    }

    pub fn can_skip(&self) -> bool {
        self.played().is_some_and(|level| {
            level.section == Section::Campaign && !self.progress.level(&level.key).is_finished()
        })
    }

    pub fn is_last_of_campaign(&self) -> bool {
        self.played().is_some_and(|it| it.section == Section::Campaign)
            && self.next_level().is_none()
    }

    /// The stardust that has been found in a section, and how much there is.
    pub fn stardust(&self, section: Section) -> (usize, usize) {
        let levels = || self.catalogue.on(section);
        let found = levels().map(|level| level.stardust_found(&self.progress)).sum();
        (found, levels().map(|level| level.listing.stardust).sum())
    }
}
