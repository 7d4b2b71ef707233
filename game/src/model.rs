//! What the menus read and change, as plain values that need no window and no disk.

use crate::{
    campaign::{Catalogue, LevelEntry, Section},
    save::{LevelKey, SavedProgress, Time},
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
    /// Ends the flight over a finished level.
    ShowResults,
    /// Starts again beside the par run's ghost.
    RacePar,
    WatchPar,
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
    /// How much the run collected.
    pub stardust: usize,
}

/// A run of the whole campaign against one clock, which counts every try and no menu.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FullRun {
    /// Of the tries that have ended.
    pub ticks: u32,
    pub is_assisted: bool,
    pub is_finished: bool,
}

pub struct Model {
    pub settings: Settings,
    pub progress: SavedProgress,
    pub catalogue: Catalogue,
    /// The loaded level, which the app copies from its state.
    pub current: Option<(LevelEntry, Role)>,
    pub full_run: Option<FullRun>,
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
        let is_open = |it: &&LevelEntry| self.catalogue.stardust_lacking(it, &self.progress) == 0;
        self.catalogue.after(self.played()?).filter(is_open)
    }

    /// Adds a try that has ended to the full run, if there is one. The last goal ends that.
    pub fn count_try(&mut self, time: Time, has_reached_goal: bool) {
        let is_last = has_reached_goal && self.is_last_of_campaign();
        let Some(run) = self.full_run.as_mut().filter(|run| !run.is_finished) else { return };
        run.ticks = run.ticks.saturating_add(time.ticks);
        run.is_assisted |= time.is_assisted;
        run.is_finished = is_last;
        if is_last {
            let time = Time { ticks: run.ticks, is_assisted: run.is_assisted };
            self.progress.finish(&LevelKey::full_run(), self.catalogue.campaign_version(), time);
        }
    }

    pub fn best_full_run(&self) -> Option<Time> {
        self.progress.level(&LevelKey::full_run()).best_in(self.catalogue.campaign_version())
    }

    /// How many levels of a section have been finished, and how many there are.
    pub fn finished(&self, section: Section) -> (usize, usize) {
        let levels = || self.catalogue.on(section);
        (levels().filter(|it| self.progress.level(&it.key).is_finished()).count(), levels().count())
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
