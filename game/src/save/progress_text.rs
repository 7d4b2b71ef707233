//! The text of `progress.toml`.

use super::{
    LevelKey, Progress, Record,
    disk::VERSION,
    entries::{Entries, Entry},
    notice::{LineFault, excerpt},
    values,
};
use crate::settings::plain;
use serde::Serialize;
use std::collections::{BTreeSet, HashSet};

const HEADING: &str = "# What you have done in Planetwalk. A second has 60 ticks.";

#[derive(Serialize)]
struct File<'a> {
    version: u32,
    /// Tells a file that has been cut short between two levels.
    levels: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    level: Vec<Level<'a>>,
}

#[derive(Serialize)]
struct Level<'a> {
    key: &'a str,
    best_ticks: Option<u32>,
    best_assisted_ticks: Option<u32>,
    stardust: &'a BTreeSet<u32>,
    /// Last, so that a time is never what the file ends in.
    skipped: bool,
}

/// A file to replace `old`, whose comments it keeps at its top.
pub(super) fn written(progress: &Progress, old: &str) -> String {
    let level = progress.0.iter().map(|(key, record)| Level {
        key: &key.0,
        best_ticks: record.unassisted,
        best_assisted_ticks: record.assisted,
        stardust: &record.stardust,
        skipped: record.is_skipped,
    });
    let file = File { version: VERSION, levels: progress.0.len(), level: level.collect() };
    let mut comments = vec![HEADING];
    comments.extend(Entries::of(old).comments.iter().filter(|it| plain(it) != plain(HEADING)));
    let body = toml::to_string(&file).expect("TOML has all of these types");
    format!("{}\n{body}", comments.join("\n"))
}

/// All the progress that can be made out in a file's text.
pub(super) fn read(text: &str) -> (Progress, Vec<LineFault>) {
    let Entries { all, mut faults, .. } = Entries::of(text);
    let mut progress = Progress::default();
    let (mut version, mut promised) = (None, None);
    // Headings that read the same are told apart by where they are in the text.
    for entries in all.chunk_by(|a, b| std::ptr::eq(a.section, b.section)) {
        let (mut key, mut record, mut given) = (None, Record::default(), HashSet::new());
        for entry in entries {
            let count = values::count(&entry.value);
            // A number that the text ends in may have lost its last digits.
            let ticks = count.filter(|&ticks| ticks > 0 && entry.value_at.end < text.len());
            let name = plain(entry.name);
            let is_repeat = name != "key" && !given.insert(name.clone());
            let outcome = match name.as_str() {
                // It may be all that is left of the next level, and must not pass for this one's.
                _ if is_repeat => None,
                "version" => count.filter(|&it| it == VERSION).map(|it| version = Some(it)),
                "levels" => count.map(|count| promised = Some((entry.line, count as usize))),
                // What follows a second key belongs to a level whose heading has been lost.
                "key" => {
                    if let Some(key) = key.take() {
                        progress.add(&key, std::mem::take(&mut record));
                        given.clear();
                    }
                    entry.value.as_str().and_then(LevelKey::parse).map(|it| key = Some(it))
                }
                "bestticks" => ticks.map(|ticks| record.unassisted = Some(ticks)),
                "bestassistedticks" => ticks.map(|ticks| record.assisted = Some(ticks)),
                "stardust" => (values::list(&entry.value).iter().map(values::count))
                    .collect::<Option<_>>()
                    .map(|found| record.stardust = found),
                "skipped" => values::switch(&entry.value).map(|is| record.is_skipped = is),
                _ => None,
            };
            faults.extend(outcome.is_none().then(|| not_understood(text, entry)));
        }
        match key {
            Some(key) => progress.add(&key, record),
            None if record == Record::default() => {}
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

fn not_understood(text: &str, entry: &Entry) -> LineFault {
    let line = excerpt(&text[entry.lines_at.clone()]);
    (entry.line, format!("{line} is not understood, so it is ignored"))
}
