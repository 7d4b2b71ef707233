//! A TOML file as a flat list of entries. `toml` parses each value on its own, so that a wrong
//! line is skipped and the rest of the file is used.

use super::values;
use crate::spelling::normalize;
use std::ops::Range;
use toml::{Spanned, de::DeValue};

/// A value that never ends costs a search of the whole file, so only this many are searched for.
const MAX_UNCLOSED: u32 = 20;

/// A line's number, counting from 1, and what is wrong with it.
pub type LineFault = (usize, String);

/// One `name = value`, on its own line or in an inline table. Positions are bytes of the file.
#[derive(Clone, Default)]
pub struct Entry<'a> {
    pub line: usize,
    pub heading: String,
    /// Where its heading is, or its table in a list of inline tables.
    pub table_at: usize,
    /// Dotted, with the names of any inline tables that it is in.
    pub name: String,
    /// Where its own name is, if it is in an inline table.
    pub inline_at: Option<usize>,
    /// As it is written.
    pub value: &'a str,
    pub value_at: Range<usize>,
    /// All the lines of its statement.
    pub lines_at: Range<usize>,
}

impl Entry<'_> {
    pub fn is_version(&self) -> bool {
        normalize(&self.name) == "version"
    }
}

#[derive(Default)]
pub struct Entries<'a> {
    pub all: Vec<Entry<'a>>,
    /// The lines that are no entry, heading or comment.
    pub faults: Vec<LineFault>,
    pub first_heading_at: Option<usize>,
    unclosed: u32,
}

impl<'a> Entries<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (mut entries, mut entry) = (Self::default(), Entry { line: 1, ..Entry::default() });
        let mut at = text.len() - text.trim_start_matches('\u{feff}').len();
        while at < text.len() {
            let line = rest_of_line(text, at);
            let (code, mut end) = (before_comment(line), at + line.len());
            let mut fault =
                |why| entries.faults.push((entry.line, format!("{} {why}", excerpt(line))));
            if code.trim_start().starts_with('[') {
                entries.first_heading_at.get_or_insert(at);
                // Even a broken heading ends the table above it.
                entry.table_at = at;
                entry.heading = unquote(code.trim().trim_matches(['[', ']']));
                if !code.ends_with(']') {
                    fault("lacks its `]`");
                } else if entry.heading.contains(['[', ']']) {
                    fault("must have only its heading on the line");
                }
            } else if let Some((name, value)) = code.split_once('=') {
                let start = at + code.len() - value.trim_start().len();
                entry.name = unquote(name);
                entry.value = value_text(&text[start..], &mut entries.unclosed);
                entry.value_at = start..start + entry.value.len();
                end = entry.value_at.end + rest_of_line(text, entry.value_at.end).len();
                entry.lines_at = at..end;
                match DeValue::parse(entry.value) {
                    Ok(value) => entries.flatten(entry.clone(), &value),
                    Err(_) => entries.all.push(entry.clone()),
                }
            } else if !code.is_empty() {
                fault("is not of the form `name = value`");
            }
            entry.line += text[at..end].matches('\n').count();
            at = end;
        }
        entries
    }

    /// Adds an entry for each value inside any inline tables. `part` is parsed from `whole.value`.
    fn flatten(&mut self, mut whole: Entry<'a>, part: &Spanned<DeValue>) {
        let (start, span) = (whole.value_at.start, part.span());
        match part.get_ref() {
            DeValue::Table(table) => {
                for (key, value) in table {
                    let name = format!("{}.{}", whole.name, key.get_ref());
                    let inline_at = Some(start + key.span().start);
                    self.flatten(Entry { name, inline_at, ..whole.clone() }, value);
                }
            }
            DeValue::Array(list)
                if list.iter().all(|it| it.get_ref().is_table()) && !list.is_empty() =>
            {
                for table in list {
                    whole.table_at = start + table.span().start;
                    self.flatten(whole.clone(), table);
                }
            }
            _ => {
                let value_at = start + span.start..start + span.end;
                self.all.push(Entry { value: &whole.value[span], value_at, ..whole });
            }
        }
    }
}

/// The TOML value that `text` starts with, over any number of lines. Failing that, the rest of the line.
fn value_text<'a>(text: &'a str, unclosed: &mut u32) -> &'a str {
    let value_within = |length: usize| {
        let (value, _) = DeValue::parse_recoverable(&text[..text.floor_char_boundary(length)]);
        let value = text.get(..value.span().end)?;
        let is_alone = before_comment(rest_of_line(text, value.len())).is_empty();
        (is_alone && DeValue::parse(value).is_ok()).then_some(value)
    };
    let line = rest_of_line(text, 0);
    let mut value = value_within(line.len());
    if value.is_none() && text.starts_with(['[', '{', '"', '\'']) && *unclosed < MAX_UNCLOSED {
        // Doubling keeps the cost in proportion to the value, and not to the file.
        value = (7..=20).find_map(|power| value_within(1 << power));
        *unclosed += u32::from(value.is_none());
    }
    value.unwrap_or(before_comment(line))
}

fn rest_of_line(text: &str, start: usize) -> &str {
    text[start..].split_inclusive('\n').next().unwrap_or_default()
}

fn before_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_end()
}

fn unquote(dotted: &str) -> String {
    dotted.split('.').map(|part| values::text(part.trim())).collect::<Vec<_>>().join(".")
}

/// Some of the user's own text, short and printable enough to quote in a notice.
pub fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars().map(|it| if it.is_control() { ' ' } else { it });
    let start: String = letters.by_ref().take(40).collect();
    format!("`{start}{}`", if letters.next().is_some() { "..." } else { "" })
}
