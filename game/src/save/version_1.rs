//! Giving progress of version 1 what it lacks: the level's version, its medal and the stardust's ids.

use super::{LevelKey, LevelRecord};
use crate::{medals::Par, replay::StateHash};
use planetwalk_level::StardustId;
use serde::Deserialize;
use std::{collections::BTreeMap, sync::LazyLock};

/// One of the game's levels, as it was while progress had version 1.
#[derive(Deserialize)]
struct OldLevel {
    level_version: StateHash,
    par_ticks: u32,
    stardust: Vec<String>,
}

static LEVELS: LazyLock<BTreeMap<String, OldLevel>> = LazyLock::new(|| {
    toml::from_str(include_str!("version_1_levels.toml")).expect("a table of levels")
});

/// Does nothing to a record that has a version, or that is not of one of the game's levels.
pub fn migrate(key: &LevelKey, record: &mut LevelRecord) {
    let old = LEVELS.iter().find(|(name, _)| LevelKey::shipped(name) == *key);
    if let Some((_, old)) = old.filter(|_| record.version.is_none()) {
        let ids: Vec<_> = old.stardust.iter().map(|id| StardustId::new(id)).collect();
        record.adopt(old.level_version, &ids);
        let won = record.best().and_then(|best| Par::of(old.par_ticks).medal(best.ticks));
        record.medal = record.medal.max(won);
    }
}
