//! What a player has done in each level.

use std::collections::{BTreeMap, BTreeSet};

/// Which level a record is of. It is only ever compared and hashed, never made into a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelKey(pub(super) String);

impl LevelKey {
    /// For the game's own level of this name.
    pub fn shipped(name: &str) -> Self {
        Self::new("game", name)
    }

    /// For the level of this name in the user's folder.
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

/// How long a run took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    /// From the start to the goal.
    pub ticks: u32,
    /// Whether an assist was on in any part of it.
    pub is_assisted: bool,
}

/// What a player has done in one level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The fewest ticks with no assist. A quicker assisted run does not erase it.
    pub unassisted: Option<u32>,
    /// The fewest with one.
    pub assisted: Option<u32>,
    /// All that has been found in any run, by its place among the level's stardust.
    pub stardust: BTreeSet<u32>,
    /// Whether the level has been passed over, and not finished since.
    pub is_skipped: bool,
}

impl Record {
    /// The quickest run.
    pub fn best(&self) -> Option<Time> {
        let time = |ticks: Option<u32>, is_assisted| Some(Time { ticks: ticks?, is_assisted });
        time(self.unassisted, false).into_iter().chain(time(self.assisted, true)).min()
    }

    /// Whether its goal has been reached.
    pub fn is_finished(&self) -> bool {
        self.best().is_some()
    }
}

/// What a player has done in every level. It only ever grows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress(pub(super) BTreeMap<LevelKey, Record>);

impl Progress {
    /// A level that has not been played has an empty record.
    pub fn level(&self, level: &LevelKey) -> &Record {
        static UNPLAYED: Record = Record {
            unassisted: None,
            assisted: None,
            stardust: BTreeSet::new(),
            is_skipped: false,
        };
        self.0.get(level).unwrap_or(&UNPLAYED)
    }

    /// Notes a finished run, and says whether it is now the [best](Record::best).
    pub fn finish(&mut self, level: &LevelKey, time: Time) -> bool {
        let is_best = self.level(level).best().is_none_or(|best| time < best);
        let (unassisted, assisted) =
            ((!time.is_assisted).then_some(time.ticks), time.is_assisted.then_some(time.ticks));
        self.add(level, Record { unassisted, assisted, ..Record::default() });
        is_best
    }

    /// Notes that the stardust in this place among a level's has been found.
    pub fn collect(&mut self, level: &LevelKey, stardust: u32) {
        self.add(level, Record { stardust: [stardust].into(), ..Record::default() });
    }

    /// Notes that a level has been passed over.
    pub fn skip(&mut self, level: &LevelKey) {
        self.add(level, Record { is_skipped: true, ..Record::default() });
    }

    /// Keeps the better of each part.
    pub(super) fn add(&mut self, level: &LevelKey, new: Record) {
        let record = self.0.entry(level.clone()).or_default();
        record.unassisted = record.unassisted.into_iter().chain(new.unassisted).min();
        record.assisted = record.assisted.into_iter().chain(new.assisted).min();
        record.stardust.extend(new.stardust);
        record.is_skipped = (record.is_skipped || new.is_skipped) && !record.is_finished();
    }
}
