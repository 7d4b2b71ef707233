//! The levels that the menus offer, and which of them are unlocked.

#[cfg(test)]
pub mod tests;

pub use crate::medals::{Medal, Par};

use crate::{
    LevelFolder, Listing,
    replay::{Replay, StateHash},
    save::{LevelKey, SavedProgress, Time},
};
use planetwalk_level::{
    pack,
    storage::{self, Stamp},
};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

/// How many unfinished levels are unlocked at once, so that one hard level stops nobody.
const UNLOCKED_AHEAD: usize = 3;

/// A kind of level. Each has a tab in the list, except that bonus levels are on the campaign's.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum_macros::Display,
    strum_macros::EnumIter,
)]
pub enum Section {
    Campaign,
    Bonus,
    Playground,
    #[strum(to_string = "Your levels")]
    Yours,
}

impl Section {
    /// The tab that lists this kind.
    pub fn tab(self) -> Self {
        if self == Self::Bonus { Self::Campaign } else { self }
    }
}

/// A level, as the menus know it.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelEntry {
    pub listing: Box<Listing>,
    pub section: Section,
    pub key: LevelKey,
    /// From a run in this very version of the level.
    pub par: Option<Par>,
    source: Box<Source>,
}

/// What tells whether an entry is out of date.
#[derive(Clone, Debug, Default, PartialEq)]
struct Source {
    par_file: PathBuf,
    /// Of the level's file and the par's, from just before they were read.
    stamps: [Option<Stamp>; 2],
}

impl LevelEntry {
    /// Reads a level's file, and its par run for the length.
    fn read(path: PathBuf, is_users: bool) -> Self {
        let mut entry = Self::without_par(path, is_users);
        entry.read_par();
        entry
    }

    fn without_par(path: PathBuf, is_users: bool) -> Self {
        let par_file =
            if pack::is_pack(&path) { path.clone() } else { storage::beside(&path, "replay") };
        let stamps = [&path, &par_file].map(|file| storage::stamp(file));
        Self::new(Listing::of_file(path), is_users, Source { par_file, stamps })
    }

    /// Reads the finished run that lies beside the level's file or in its pack, and notes its length.
    /// `None` if the level has changed since.
    pub fn read_par(&mut self) -> Option<Replay> {
        let run = Replay::load(&self.source.par_file).ok();
        let run =
            run.filter(|run| run.is_finished() && run.level().contents == self.listing.version);
        let chosen = self.listing.medals;
        self.par = run.as_ref().map(|run| Par { ticks: run.timed_ticks(), chosen });
        run
    }

    /// A user's level whose file is left to [`Self::refreshed`].
    pub fn unread(path: PathBuf) -> Self {
        Self::new(Listing::unread(path), true, Source::default())
    }

    fn new(listing: Listing, is_users: bool, source: Source) -> Self {
        // A designer may have both a scene and its pack.
        let name = match pack::is_pack(&listing.path) {
            true => &format!("{}.{}", listing.name, pack::EXTENSION),
            false => &listing.name,
        };
        let (section, key) = match is_users {
            true => (Section::Yours, LevelKey::user(name)),
            false if listing.is_playground => (Section::Playground, LevelKey::shipped(name)),
            false if listing.stardust_needed.is_some() => (Section::Bonus, LevelKey::shipped(name)),
            false => (Section::Campaign, LevelKey::shipped(name)),
        };
        Self { listing: Box::new(listing), section, key, par: None, source: Box::new(source) }
    }

    /// Reads the files again if they have changed.
    pub fn refreshed(self) -> Self {
        match [&self.listing.path, &self.source.par_file].map(|file| storage::stamp(file))
            == self.source.stamps
        {
            true => self,
            false => Self::read(self.listing.path, self.section == Section::Yours),
        }
    }

    /// The player's best time in this version of the level.
    pub fn best(&self, progress: &SavedProgress) -> Option<Time> {
        progress.level(&self.key).best_in(self.listing.version)
    }

    /// The best medal that the player has won in any version, or that their best time wins now.
    pub fn medal(&self, progress: &SavedProgress) -> Option<Medal> {
        let now = self.par.zip(self.best(progress)).and_then(|(par, best)| par.medal(best.ticks));
        now.max(progress.level(&self.key).medal)
    }

    /// For each piece of the level's stardust, whether the player has ever found it.
    pub fn found(&self, progress: &SavedProgress) -> impl Iterator<Item = bool> {
        let found = &progress.level(&self.key).stardust;
        self.listing.stardust_ids.iter().map(|(_, id)| found.contains(id))
    }

    pub fn stardust_found(&self, progress: &SavedProgress) -> usize {
        self.found(progress).filter(|&is_found| is_found).count()
    }

    /// Ties any progress of version 1 to the level as it is now, and records the medal that is due.
    pub fn settle(&self, progress: &mut SavedProgress) {
        let ids: Vec<_> = self.listing.stardust_ids.iter().map(|(_, id)| id.clone()).collect();
        progress.adopt(&self.key, self.listing.version, &ids);
        if let Some(medal) = self.medal(progress) {
            progress.award(&self.key, medal);
        }
    }

    /// Whether the level is finished or skipped.
    pub fn is_passed(&self, progress: &SavedProgress) -> bool {
        let record = progress.level(&self.key);
        record.is_finished() || record.is_skipped
    }
}

/// Every level, in the order of play.
#[derive(Clone)]
pub struct Catalogue {
    pub shipped: LevelFolder,
    /// `None` in a browser, for a screenshot, and where there is no home folder.
    pub users: Option<LevelFolder>,
    pub entries: Vec<LevelEntry>,
    /// Whether the user's levels are among the entries yet.
    pub has_read_users: bool,
}

impl Catalogue {
    /// Reads the game's own levels, which is enough to know their order. Their par runs are left to
    /// [`Self::with_pars`], and the user's levels, which may be many, to [`Self::rescanned`].
    pub fn new(shipped: LevelFolder) -> Self {
        let entries = in_order(shipped.files().map(|path| LevelEntry::without_par(path, false)));
        Self { shipped, has_read_users: true, users: None, entries }
    }

    pub fn with_users(self, users: Option<LevelFolder>) -> Self {
        Self { has_read_users: users.is_none(), users, ..self }
    }

    pub fn with_pars(mut self) -> Self {
        for entry in &mut self.entries {
            entry.read_par();
        }
        self
    }

    /// Lists both folders, and reads the files that are new or changed. Too slow for a frame.
    pub fn rescanned(self) -> Self {
        let mut known: HashMap<_, _> =
            self.entries.into_iter().map(|entry| (entry.listing.path.clone(), entry)).collect();
        let own = self.shipped.files().map(|path| (path, false));
        let users = self.users.iter().flat_map(LevelFolder::files).map(|path| (path, true));
        let entry = |(path, is_users): (PathBuf, bool)| {
            known
                .remove(&path)
                .map_or_else(|| LevelEntry::read(path, is_users), LevelEntry::refreshed)
        };
        let entries = in_order(own.chain(users).map(entry));
        Self { entries, has_read_users: true, ..self }
    }

    /// The entry of a level that may be in neither folder. Its par run may be unread.
    pub fn entry_for(&self, path: &Path) -> LevelEntry {
        let listed = self.entries.iter().find(|entry| entry.listing.path == path).cloned();
        listed.unwrap_or_else(|| LevelEntry::without_par(path.into(), true))
    }

    pub fn on(&self, section: Section) -> impl Iterator<Item = &LevelEntry> {
        self.entries.iter().filter(move |entry| entry.section == section)
    }

    /// A level's number in the campaign, from 1.
    pub fn number(&self, level: &LevelEntry) -> Option<usize> {
        let is_it = |entry: &LevelEntry| entry.listing.path == level.listing.path;
        Some(self.on(Section::Campaign).position(is_it)? + 1)
    }

    /// The level that follows in the same section.
    pub fn after(&self, level: &LevelEntry) -> Option<&LevelEntry> {
        self.on(level.section).skip_while(|entry| entry.key != level.key).nth(1)
    }

    /// Where the title screen leads: the first level that is neither finished nor skipped, or else
    /// the first that was skipped, or else the very first.
    pub fn to_continue(&self, progress: &SavedProgress) -> Option<&LevelEntry> {
        let is_unfinished = |entry: &&LevelEntry| !progress.level(&entry.key).is_finished();
        (self.ahead(progress).next())
            .or_else(|| self.on(Section::Campaign).find(is_unfinished))
            .or(self.entries.first())
    }

    pub fn is_locked(&self, level: &LevelEntry, progress: &SavedProgress) -> bool {
        self.stardust_lacking(level, progress) > 0
            || self.ahead(progress).skip(UNLOCKED_AHEAD).any(|entry| entry.key == level.key)
    }

    /// How many more pieces must be found in the campaign to open a bonus level.
    pub fn stardust_lacking(&self, level: &LevelEntry, progress: &SavedProgress) -> usize {
        let needed = level.listing.stardust_needed.filter(|_| level.section == Section::Bonus);
        let found = || self.on(Section::Campaign).map(|it| it.stardust_found(progress)).sum();
        needed.map_or(0, |needed| (needed as usize).saturating_sub(found()))
    }

    /// Changes with any level of the campaign, as a level's own version does with its file.
    pub fn campaign_version(&self) -> StateHash {
        let mut version = StateHash::default();
        version.add_bytes(
            self.on(Section::Campaign).flat_map(|it| it.listing.version.to_string().into_bytes()),
        );
        version
    }

    fn ahead(&self, progress: &SavedProgress) -> impl Iterator<Item = &LevelEntry> {
        self.on(Section::Campaign).filter(|entry| !entry.is_passed(progress))
    }
}

fn in_order(entries: impl Iterator<Item = LevelEntry>) -> Vec<LevelEntry> {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by(|a, b| a.section.cmp(&b.section).then(a.listing.order_of_play(&b.listing)));
    entries
}
