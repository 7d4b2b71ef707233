//! TOML taken an entry at a time, so that one bad line costs that line only.

use super::notice::{LineFault, excerpt};
use crate::settings::plain;
use serde::Deserialize;
use std::ops::Range;
use toml::{Spanned, Value};

/// A list may be spread over this many lines.
const LONGEST_LIST: usize = 8;

/// One `name = value`.
#[derive(Debug)]
pub(super) struct Entry<'a> {
    /// Counting from 1.
    pub line: usize,
    /// What is between the brackets of the heading above it.
    pub section: &'a str,
    /// As it is written.
    pub name: &'a str,
    /// What is not TOML, such as `True` or `high`, is taken as a string.
    pub value: Value,
    /// Where the value is in the text, and where all of the entry's lines are.
    pub value_at: Range<usize>,
    pub lines_at: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Entries<'a> {
    pub all: Vec<Entry<'a>>,
    /// The lines that are no entry, heading or comment.
    pub faults: Vec<LineFault>,
    /// Each from its `#` on, wherever on a line that is.
    pub comments: Vec<&'a str>,
    /// Where the first heading's line starts.
    pub first_heading_at: Option<usize>,
}

impl<'a> Entries<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut entries = Self::default();
        let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
        let (mut line, mut section) = (1, "");
        while let Some(whole) = text[at..].split_inclusive('\n').next() {
            let (content, mut end) = (whole.trim(), at + whole.len());
            let uncommented = content.split('#').next().unwrap_or_default().trim_end();
            let mut outside_strings = whole;
            if content.starts_with('[') {
                entries.first_heading_at.get_or_insert(at);
                // Even a broken heading ends the section above it.
                section = uncommented.trim_matches(['[', ']']).trim();
                if !uncommented.ends_with(']') {
                    entries.faults.push((line, format!("{} lacks its `]`", excerpt(content))));
                } else if section.contains(['[', ']']) {
                    let why =
                        format!("{} must have only its heading on the line", excerpt(content));
                    entries.faults.push((line, why));
                }
            } else if let Some((name, _)) = uncommented.split_once('=') {
                let after_sign = at + whole.find('=').unwrap_or_default() + 1;
                let (value, value_at) = read_value(text, after_sign);
                end =
                    text[value_at.end..].find('\n').map_or(text.len(), |it| value_at.end + it + 1);
                // A list may have comments inside it, and none of ours has a `#` in its strings.
                outside_strings =
                    &text[if value.is_array() { after_sign } else { value_at.end }..end];
                let (name, lines_at) = (name.trim(), at..end);
                entries.all.push(Entry { line, section, name, value, value_at, lines_at });
            } else if !uncommented.is_empty() {
                let why = format!("{} is not of the form `name = value`", excerpt(content));
                entries.faults.push((line, why));
            }
            entries.comments.extend(outside_strings.lines().filter_map(comment_in));
            line += text[at..end].matches('\n').count();
            at = end;
        }
        entries
    }

    pub fn version(&self) -> Option<f64> {
        let entry = self.all.iter().find(|entry| entry.is_version())?;
        super::values::number(&entry.value)
    }
}

impl Entry<'_> {
    pub fn is_version(&self) -> bool {
        plain(self.name) == "version"
    }
}

fn comment_in(line: &str) -> Option<&str> {
    Some(line[line.find('#')?..].trim_end())
}

/// The value that starts at or after `start`, and where it is.
fn read_value(text: &str, start: usize) -> (Value, Range<usize>) {
    #[derive(Deserialize)]
    struct Only {
        v: Spanned<Value>,
    }
    const LEAD: &str = "v=";

    let first = text[start..].lines().next().unwrap_or_default();
    let most_lines = if first.trim_start().starts_with('[') { LONGEST_LIST } else { 1 };
    let mut end = start;
    for line in text[start..].split_inclusive('\n').take(most_lines) {
        end += line.len();
        if let Ok(Only { v }) = toml::from_str(&format!("{LEAD}{}", &text[start..end])) {
            let place = start + v.span().start - LEAD.len()..start + v.span().end - LEAD.len();
            return (v.into_inner(), place);
        }
    }
    let bare = first.split('#').next().unwrap_or_default().trim_end();
    let word = bare.trim_start();
    (Value::from(word), start + bare.len() - word.len()..start + bare.len())
}
