//! The levels that the menus offer, and which of them are unlocked.

mod medals;
#[cfg(test)]
pub mod tests;

pub use medals::{Medal, Par};

use crate::{
    LevelFolder, Listing,
    replay::Replay,
    save::{LevelKey, SavedProgress},
};
use std::path::Path;

/// How many unfinished levels are unlocked at once, so that one hard level stops nobody.
const UNLOCKED_AHEAD: usize = 3;

/// A tab of the list of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display, strum_macros::EnumIter)]
pub enum Section {
    Campaign,
    Playground,
    #[strum(to_string = "Your levels")]
    Yours,
}

/// A level, as the menus know it.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelEntry {
    pub listing: Listing,
    pub section: Section,
    pub key: LevelKey,
    pub par: Option<Par>,
}

impl LevelEntry {
    /// Reads the level's par run, for its length.
    pub fn read(listing: Listing, section: Section) -> Self {
        let key = match section {
            Section::Yours => LevelKey::user(&listing.name),
            _ => LevelKey::shipped(&listing.name),
        };
        let mut entry = Self { listing, section, key, par: None };
        entry.par = entry.read_par_run().map(|run| Par(run.ticks()));
        entry
    }

    /// Reads the finished run that lies beside the level's file.
    pub fn read_par_run(&self) -> Option<Replay> {
        let run = Replay::load(self.listing.path.with_extension("replay")).ok();
        run.filter(Replay::is_finished)
    }

    /// The medal that the player's best time wins.
    pub fn medal(&self, progress: &SavedProgress) -> Option<Medal> {
        self.par?.medal(progress.level(&self.key).best()?.ticks)
    }

    /// How much of the level's stardust the player has ever found.
    pub fn stardust_found(&self, progress: &SavedProgress) -> usize {
        let found = progress.level(&self.key).stardust.iter();
        found.filter(|&&index| (index as usize) < self.listing.stardust).count()
    }

    /// Whether the level is finished or skipped.
    pub fn is_passed(&self, progress: &SavedProgress) -> bool {
        let record = progress.level(&self.key);
        record.is_finished() || record.is_skipped
    }
}

/// Every level, in the order of play.
pub struct Catalogue {
    pub shipped: LevelFolder,
    /// None where there is no home folder.
    pub users: Option<LevelFolder>,
    pub entries: Vec<LevelEntry>,
}

impl Catalogue {
    /// Reads every level's file, which is too slow for a frame.
    pub fn read(shipped: LevelFolder, users: Option<LevelFolder>) -> Self {
        let own = shipped.listings().into_iter().map(|listing| {
            let section =
                if listing.is_playground { Section::Playground } else { Section::Campaign };
            LevelEntry::read(listing, section)
        });
        let others = users.iter().flat_map(LevelFolder::listings);
        let entries = own.chain(others.map(|it| LevelEntry::read(it, Section::Yours))).collect();
        Self { shipped, users, entries }
    }

    /// The entry of a level that may be in neither folder.
    pub fn entry_for(&self, path: &Path) -> LevelEntry {
        let listed = self.entries.iter().find(|entry| entry.listing.path == path).cloned();
        listed.unwrap_or_else(|| LevelEntry::read(Listing::of_file(path.into()), Section::Yours))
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
        self.ahead(progress).skip(UNLOCKED_AHEAD).any(|entry| entry.key == level.key)
    }

    fn ahead(&self, progress: &SavedProgress) -> impl Iterator<Item = &LevelEntry> {
        self.on(Section::Campaign).filter(|entry| !entry.is_passed(progress))
    }
}
