//! The text of `progress.toml`.

use super::{
    LevelKey, LevelRecord, SavedProgress,
    user_toml::{LineFault, UserToml, excerpt},
    values, version_1,
};
use crate::{medals::Medal, spelling::normalize};
use planetwalk_level::StardustId;
use serde::Serialize;
use std::collections::{HashMap, HashSet};
use toml_edit::Value;

pub const VERSION: u32 = 2;
/// The first version that lists stardust by id.
const STARDUST_IDS_SINCE: u32 = 2;
const HEADING: &str = "# What you have done in Planetwalk. A second has 60 ticks.";

#[derive(Serialize)]
struct ProgressToml<'a> {
    version: u32,
    /// Shows whether a file has been cut short between two levels.
    levels: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    level: Vec<LevelToml<'a>>,
}

#[derive(Serialize)]
struct LevelToml<'a> {
    key: &'a str,
    #[serde(flatten)]
    record: &'a LevelRecord,
}

/// A file to replace `old`, with the comments of `old` at its top.
pub fn write(progress: &SavedProgress, old: &str) -> String {
    let level = progress.0.iter().map(|(key, record)| LevelToml { key: &key.0, record }).collect();
    let file = ProgressToml { version: VERSION, levels: progress.0.len(), level };
    // A `#` in a level's key or a stardust's id starts no comment.
    let entries = UserToml::parse(old).entries.into_iter();
    let count = |value: &Value| Some(value.as_str()?.matches('#').count());
    let in_keys: HashMap<_, usize> = (entries)
        .filter_map(|it| Some((it.line, values::list(&it.value, count)?.into_iter().sum())))
        .collect();
    let comments = (1..).zip(old.lines()).filter_map(|(number, line)| {
        let (at, _) = line.match_indices('#').nth(in_keys.get(&number).copied().unwrap_or(0))?;
        Some(line[at..].trim_end())
    });
    let mut lines = vec![HEADING];
    lines.extend(comments.filter(|comment| normalize(comment) != normalize(HEADING)));
    let body = toml::to_string(&file).expect("TOML has all of these types");
    format!("{}\n{body}", lines.join("\n"))
}

/// Version 1 lists stardust by number.
fn is_numbers(list: &Value) -> bool {
    values::list(list, values::count).is_some()
}

/// All the progress that can be read from a file's text.
pub fn read(text: &str) -> (SavedProgress, Vec<LineFault>) {
    let UserToml { entries: all, mut faults, .. } = UserToml::parse(text);
    // A number that the text ends in may have lost its last digits.
    let cut_line = text.ends_with(|it: char| it.is_ascii_digit()).then(|| text.lines().count());
    let mut progress = SavedProgress::default();
    let mut add = |key: &LevelKey, mut record| {
        version_1::migrate(key, &mut record);
        progress.merge(key, record);
    };
    let (mut version, mut promised) = (None, None);
    for entries in all.chunk_by(|a, b| a.path[..a.path.len() - 1] == b.path[..b.path.len() - 1]) {
        let (mut key, mut record, mut seen) = (None, LevelRecord::default(), HashSet::new());
        for entry in entries {
            let (name, count) = (normalize(&entry.name(1)), values::count(&entry.value));
            let ticks = count.filter(|&ticks| ticks > 0 && Some(entry.line) != cut_line);
            let understood = match name.as_str() {
                // What follows a second key belongs to a level whose heading has been lost.
                "key" => {
                    if let Some(key) = key.take() {
                        add(&key, std::mem::take(&mut record));
                        seen.clear();
                    }
                    LevelKey::parse(&values::text(&entry.value)).map(|it| key = Some(it))
                }
                // A repeat may be all that is left of the next level, so it must not count for this
                // one.
                _ if !seen.insert(name.clone()) => None,
                "version" => {
                    count.filter(|it| (1..=VERSION).contains(it)).map(|it| version = Some(it))
                }
                "levels" => count.map(|count| promised = Some((entry.line, count as usize))),
                // An empty list of levels.
                "level" => values::list(&entry.value, |_| None::<()>).map(drop),
                "bestticks" => ticks.map(|ticks| record.unassisted = Some(ticks)),
                "bestassistedticks" => ticks.map(|ticks| record.assisted = Some(ticks)),
                "earlierticks" => ticks.map(|ticks| record.earlier = Some(ticks)),
                "levelversion" => {
                    let digits = Some(values::text(&entry.value)).filter(|it| it.len() == 16);
                    digits.and_then(|it| it.try_into().ok()).map(|it| record.version = Some(it))
                }
                "medal" => {
                    let name = normalize(&values::text(&entry.value));
                    let is_it = |medal: &Medal| normalize(&medal.to_string()) == name;
                    Medal::ALL.into_iter().find(is_it).map(|it| record.medal = Some(it))
                }
                "stardust" if version >= Some(STARDUST_IDS_SINCE) || !is_numbers(&entry.value) => {
                    let id = |id: &Value| Some(StardustId::new(id.as_str()?));
                    values::list(&entry.value, id).map(|it| record.stardust.extend(it))
                }
                "stardust" | "stardustplaces" => {
                    values::list(&entry.value, values::count).map(|it| record.places.extend(it))
                }
                "skipped" => values::switch(&entry.value).map(|is| record.is_skipped = is),
                _ => None,
            };
            if understood.is_none() {
                let line = excerpt(&format!("{} = {}", entry.name(1), values::text(&entry.value)));
                faults.push((entry.line, format!("{line} is not understood, so it is ignored")));
            }
        }
        match key {
            Some(key) => add(&key, record),
            None if record == LevelRecord::default() => {}
            None => faults.push((entries[0].line, "this level has no `key`".to_owned())),
        }
    }
    if version.is_none() || promised.is_none() {
        faults.push((1, "the file lacks its `version` or its count of `levels`".to_owned()));
    }
    let found = progress.0.len();
    if let Some((line, count)) = promised.filter(|&(_, count)| count > found) {
        faults.push((line, format!("there should be {count} levels, but {found} are there")));
    }
    (progress, faults)
}
