//! What a player has done in each level.

use std::collections::{BTreeMap, BTreeSet};

/// Identifies a level. It is only ever compared and hashed, never made into a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelKey(pub(super) String);

impl LevelKey {
    /// For one of the game's own levels.
    pub fn shipped(name: &str) -> Self {
        Self::new("game", name)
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
    /// The fewest ticks with no assist. A quicker assisted run does not erase it.
    #[serde(rename = "best_ticks")]
    pub unassisted: Option<u32>,
    #[serde(rename = "best_assisted_ticks")]
    pub assisted: Option<u32>,
    /// All that has been found in any run, by its index in the level.
    pub stardust: BTreeSet<u32>,
    /// Skipped and not finished since. It is written last, so that a file never ends in a time.
    #[serde(rename = "skipped")]
    pub is_skipped: bool,
}

impl LevelRecord {
    pub fn best(&self) -> Option<Time> {
        let time = |ticks: Option<u32>, is_assisted| Some(Time { ticks: ticks?, is_assisted });
        time(self.unassisted, false).into_iter().chain(time(self.assisted, true)).min()
    }

    pub fn is_finished(&self) -> bool {
        self.best().is_some()
    }
}

/// What a player has done in every level. It only ever grows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedProgress(pub(super) BTreeMap<LevelKey, LevelRecord>);

impl SavedProgress {
    /// A level that has not been played has an empty record.
    pub fn level(&self, level: &LevelKey) -> &LevelRecord {
        static UNPLAYED: LevelRecord = LevelRecord {
            unassisted: None,
            assisted: None,
            stardust: BTreeSet::new(),
            is_skipped: false,
        };
        self.0.get(level).unwrap_or(&UNPLAYED)
    }

    /// Records a finished run, and says whether it is now the [best](LevelRecord::best).
    pub fn finish(&mut self, level: &LevelKey, time: Time) -> bool {
        let is_best = self.level(level).best().is_none_or(|best| time < best);
        let unassisted = (!time.is_assisted).then_some(time.ticks);
        let assisted = time.is_assisted.then_some(time.ticks);
        self.merge(level, LevelRecord { unassisted, assisted, ..LevelRecord::default() });
        is_best
    }

    /// Records stardust by its index in the level.
    pub fn collect(&mut self, level: &LevelKey, stardust: u32) {
        self.merge(level, LevelRecord { stardust: [stardust].into(), ..LevelRecord::default() });
    }

    pub fn skip(&mut self, level: &LevelKey) {
        self.merge(level, LevelRecord { is_skipped: true, ..LevelRecord::default() });
    }

    /// Keeps the better of each part.
    pub(super) fn merge(&mut self, level: &LevelKey, new: LevelRecord) {
        let record = self.0.entry(level.clone()).or_default();
        record.unassisted = record.unassisted.into_iter().chain(new.unassisted).min();
        record.assisted = record.assisted.into_iter().chain(new.assisted).min();
        record.stardust.extend(new.stardust);
        record.is_skipped = (record.is_skipped || new.is_skipped) && !record.is_finished();
    }
}
