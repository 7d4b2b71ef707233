//! The levels that the menus offer, and which of them are open to the player.

mod medals;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use medals::{Medal, Par};

use crate::{
    LevelFolder, Listing,
    replay::Replay,
    save::{LevelKey, Progress},
};

/// How many unfinished levels are open at once, so that one hard level stops nobody.
const OPEN_AT_ONCE: usize = 3;

/// A part of the list of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub(crate) enum Shelf {
    Campaign,
    Playground,
    #[strum(to_string = "Your levels")]
    Yours,
}

impl Shelf {
    pub const ALL: [Self; 3] = [Self::Campaign, Self::Playground, Self::Yours];
}

/// A level, as the menus know it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub listing: Listing,
    pub shelf: Shelf,
    pub key: LevelKey,
    pub par: Option<Par>,
}

impl Entry {
    pub fn new(listing: Listing, shelf: Shelf) -> Self {
        let key = match shelf {
            Shelf::Yours => LevelKey::user(&listing.name),
            _ => LevelKey::shipped(&listing.name),
        };
        let mut entry = Self { listing, shelf, key, par: None };
        entry.par = entry.par_run().map(|run| Par(run.ticks()));
        entry
    }

    /// The finished run that lies beside the level's file.
    pub fn par_run(&self) -> Option<Replay> {
        let run = Replay::load(self.listing.path.with_extension("replay")).ok();
        run.filter(Replay::is_finished)
    }

    /// The medal that the player's best time wins.
    pub fn medal(&self, progress: &Progress) -> Option<Medal> {
        self.par?.medal(progress.level(&self.key).best()?.ticks)
    }

    /// How much of its stardust the player has ever found.
    pub fn stardust_found(&self, progress: &Progress) -> usize {
        let found = progress.level(&self.key).stardust.iter();
        found.filter(|&&index| (index as usize) < self.listing.stardust).count()
    }

    /// Whether it is finished or skipped.
    pub fn is_behind(&self, progress: &Progress) -> bool {
        let record = progress.level(&self.key);
        record.is_finished() || record.is_skipped
    }
}

/// Every level, in the order of play.
#[derive(Debug)]
pub(crate) struct Catalogue {
    shipped: LevelFolder,
    /// None where there is no home folder.
    pub users: Option<LevelFolder>,
    pub entries: Vec<Entry>,
}

impl Catalogue {
    pub fn read(shipped: LevelFolder, users: Option<LevelFolder>) -> Self {
        let mut catalogue = Self { shipped, users, entries: Vec::new() };
        catalogue.read_again();
        catalogue
    }

    /// Takes in the files that have been saved or removed since.
    pub fn read_again(&mut self) {
        let shipped = self.shipped.listings().into_iter().map(|listing| {
            let shelf = if listing.is_playground { Shelf::Playground } else { Shelf::Campaign };
            Entry::new(listing, shelf)
        });
        let users = self.users.iter().flat_map(LevelFolder::listings);
        self.entries = shipped.chain(users.map(|it| Entry::new(it, Shelf::Yours))).collect();
    }

    pub fn on(&self, shelf: Shelf) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.shelf == shelf)
    }

    /// A campaign level's place in it, from 1.
    pub fn number(&self, level: &Entry) -> Option<usize> {
        let is_it = |entry: &Entry| entry.listing.path == level.listing.path;
        Some(self.on(Shelf::Campaign).position(is_it)? + 1)
    }

    /// The level that follows on the same shelf.
    pub fn after(&self, level: &Entry) -> Option<&Entry> {
        self.on(level.shelf).skip_while(|entry| entry.key != level.key).nth(1)
    }

    /// Where the title screen leads: the first level that is neither finished nor skipped, or else
    /// the first that was skipped, or else the very first.
    pub fn to_continue(&self, progress: &Progress) -> Option<&Entry> {
        let is_unfinished = |entry: &&Entry| !progress.level(&entry.key).is_finished();
        (self.ahead(progress).next())
            .or_else(|| self.on(Shelf::Campaign).find(is_unfinished))
            .or(self.entries.first())
    }

    pub fn is_locked(&self, level: &Entry, progress: &Progress) -> bool {
        self.ahead(progress).skip(OPEN_AT_ONCE).any(|entry| entry.key == level.key)
    }

    fn ahead(&self, progress: &Progress) -> impl Iterator<Item = &Entry> {
        self.on(Shelf::Campaign).filter(|entry| !entry.is_behind(progress))
    }
}
