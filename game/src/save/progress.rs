//! What a player has done in each level.

use crate::{medals::Medal, replay::StateHash};
use planetwalk_level::StardustId;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

/// Identifies a level. It is only ever compared and hashed, never made into a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelKey(pub(super) String);

impl LevelKey {
    /// For one of the game's own levels.
    pub fn shipped(name: &str) -> Self {
        Self::new("game", name)
    }

    /// For a run of the whole campaign. No file's name has a slash.
    pub fn full_run() -> Self {
        Self::new("game", "/full run")
    }

    /// For a level in the user's folder.
    pub fn user(name: &str) -> Self {
        Self::new("user", name)
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let (origin, name) = text.split_once(':')?;
        ["game", "user"].contains(&origin).then(|| Self::new(origin, name))
    }

    /// A key has to stay on one line of the file. No file's name has a slash, so it stays unique.
    fn new(origin: &str, name: &str) -> Self {
        Self(format!("{origin}:{}", name.replace('\n', "/")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub ticks: u32,
    /// Whether an assist was on in any part of the run.
    pub is_assisted: bool,
}

/// What a player has done in one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct LevelRecord {
    /// The version of the level that the two best times were set in. A file of version 1 has none,
    /// until [`SavedProgress::adopt`].
    #[serde(rename = "level_version")]
    pub version: Option<StateHash>,
    /// The fewest ticks with no assist. A quicker assisted run does not erase it.
    #[serde(rename = "best_ticks")]
    pub unassisted: Option<u32>,
    #[serde(rename = "best_assisted_ticks")]
    pub assisted: Option<u32>,
    /// The best time in the version before that one.
    #[serde(rename = "earlier_ticks")]
    pub earlier: Option<u32>,
    /// The best that was won in any version.
    pub medal: Option<Medal>,
    /// All that has been found in any run.
    pub stardust: BTreeSet<StardustId>,
    /// Stardust as a file of version 1 has it, by its place in the level's file.
    #[serde(rename = "stardust_places", skip_serializing_if = "BTreeSet::is_empty")]
    pub places: BTreeSet<u32>,
    /// Skipped and not finished since. It is written last, so that a file never ends in a time.
    #[serde(rename = "skipped")]
    pub is_skipped: bool,
}

impl LevelRecord {
    /// In whichever version of the level was last finished.
    pub fn best(&self) -> Option<Time> {
        let time = |ticks: Option<u32>, is_assisted| Some(Time { ticks: ticks?, is_assisted });
        time(self.unassisted, false).into_iter().chain(time(self.assisted, true)).min()
    }

    pub fn best_in(&self, version: StateHash) -> Option<Time> {
        self.best().filter(|_| self.is_of(version))
    }

    /// The best time in the last version that was finished before this one.
    pub fn best_before(&self, version: StateHash) -> Option<u32> {
        self.best().filter(|_| !self.is_of(version)).map(|best| best.ticks).or(self.earlier)
    }

    pub fn is_finished(&self) -> bool {
        self.best().is_some() || self.earlier.is_some()
    }

    /// Takes what has no version to be of this one, whose stardust is `ids` in the file's order.
    pub(super) fn adopt(&mut self, version: StateHash, ids: &[StardustId]) {
        if self.is_of(version) {
            self.version = self.best().map(|_| version);
            let places = std::mem::take(&mut self.places).into_iter();
            self.stardust.extend(places.filter_map(|place| ids.get(place as usize)).cloned());
        }
    }

    fn is_of(&self, version: StateHash) -> bool {
        self.version.is_none_or(|own| own == version)
    }
}

/// What a player has done in every level. It only ever grows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedProgress(pub(super) BTreeMap<LevelKey, LevelRecord>);

impl SavedProgress {
    /// A level that has not been played has an empty record.
    pub fn level(&self, level: &LevelKey) -> &LevelRecord {
        static UNPLAYED: LazyLock<LevelRecord> = LazyLock::new(LevelRecord::default);
        self.0.get(level).unwrap_or(&UNPLAYED)
    }

    /// Records a finished run, and says whether it is now the [best](LevelRecord::best_in).
    pub fn finish(&mut self, level: &LevelKey, version: StateHash, time: Time) -> bool {
        let is_best = self.level(level).best_in(version).is_none_or(|best| time < best);
        let unassisted = (!time.is_assisted).then_some(time.ticks);
        let (assisted, version) = (time.is_assisted.then_some(time.ticks), Some(version));
        self.merge(level, LevelRecord { version, unassisted, assisted, ..LevelRecord::default() });
        is_best
    }

    pub fn award(&mut self, level: &LevelKey, medal: Medal) {
        self.merge(level, LevelRecord { medal: Some(medal), ..LevelRecord::default() });
    }

    pub fn collect(&mut self, level: &LevelKey, stardust: StardustId) {
        self.merge(level, LevelRecord { stardust: [stardust].into(), ..LevelRecord::default() });
    }

    pub fn skip(&mut self, level: &LevelKey) {
        self.merge(level, LevelRecord { is_skipped: true, ..LevelRecord::default() });
    }

    /// Ties a record from a file of version 1 to the level as it is first seen.
    pub fn adopt(&mut self, level: &LevelKey, version: StateHash, ids: &[StardustId]) {
        if let Some(record) = self.0.get_mut(level) {
            record.adopt(version, ids);
        }
    }

    /// Adds a game's progress to what its file holds now.
    pub(super) fn merge_over_file(&mut self, own: &Self) {
        for (level, record) in &own.0 {
            if let Some(saved) = self.0.get_mut(level) {
                // What had no version has been read by the game already, and may have one by now.
                saved.places.clear();
                if saved.version.is_none() && record.version.is_some() {
                    (saved.unassisted, saved.assisted) = (None, None);
                }
            }
            self.merge(level, record.clone());
        }
    }

    /// Keeps the better of each part. Times in another version of the level take the place of the
    /// old ones, the best of which is kept as the earlier time.
    pub(super) fn merge(&mut self, level: &LevelKey, new: LevelRecord) {
        let record = self.0.entry(level.clone()).or_default();
        if new.version.is_some_and(|version| !record.is_of(version)) {
            record.earlier = record.best().map(|best| best.ticks).or(record.earlier);
            (record.unassisted, record.assisted) = (None, None);
            record.places.clear();
        }
        record.version = new.version.or(record.version);
        record.unassisted = record.unassisted.into_iter().chain(new.unassisted).min();
        record.assisted = record.assisted.into_iter().chain(new.assisted).min();
        record.earlier = new.earlier.or(record.earlier);
        record.medal = record.medal.max(new.medal);
        record.stardust.extend(new.stardust);
        record.places.extend(new.places);
        record.is_skipped = (record.is_skipped || new.is_skipped) && !record.is_finished();
    }
}
