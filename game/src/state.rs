//! All that the screens show of the game, as plain values that need no window.

use crate::{
    campaign::{Catalogue, Entry, Shelf},
    save::{Progress, Time},
    settings::Settings,
};

/// Why a level is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is the view behind the title screen.
    Backdrop,
    /// It was chosen in a menu, so what the player does in it is kept.
    Played,
    /// It was named on the command line, and progress is left alone.
    Visited,
    /// A replay drives its player, or nothing does.
    Watched,
}

/// A run that has reached the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub time: Time,
    /// The best time before it.
    pub earlier: Option<Time>,
    pub is_new_best: bool,
}

#[derive(Debug)]
pub(crate) struct State {
    pub settings: Settings,
    pub progress: Progress,
    pub catalogue: Catalogue,
    pub on_show: Option<(Entry, Role)>,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn new(settings: Settings, progress: Progress, catalogue: Catalogue) -> Self {
        Self { settings, progress, catalogue, on_show: None, outcome: None }
    }

    pub fn level(&self) -> Option<&Entry> {
        self.on_show.as_ref().map(|(level, _)| level)
    }

    pub fn role(&self) -> Option<Role> {
        self.on_show.as_ref().map(|(_, role)| *role)
    }

    /// The level on show, if what happens in it counts.
    pub fn played(&self) -> Option<&Entry> {
        self.level().filter(|_| self.role() == Some(Role::Played))
    }

    pub fn next_level(&self) -> Option<&Entry> {
        self.catalogue.after(self.played()?)
    }

    /// Whether the player has finished or skipped any level of the campaign.
    pub fn has_begun(&self) -> bool {
        self.catalogue.on(Shelf::Campaign).any(|level| level.is_behind(&self.progress))
    }

    pub fn is_unfinished_campaign_level(&self) -> bool {
        self.played().is_some_and(|level| {
            level.shelf == Shelf::Campaign && !self.progress.level(&level.key).is_finished()
        })
    }

    /// Whether the level being played is the campaign's last.
    pub fn is_at_the_end(&self) -> bool {
        self.played().is_some_and(|it| it.shelf == Shelf::Campaign) && self.next_level().is_none()
    }
}
