//! Parses a scene's text into its tree of `Name[fields]{sections}`, and leaves the fields until
//! they are asked for. The engine's reader, which reads them all, is too slow for a list of levels.

use crate::validate::Limit;
use std::{iter, str::FromStr};

pub(super) struct Entry<'a> {
    /// From the section's name to its closing brace.
    text: &'a str,
    descendants: usize,
}

/// A section's entry, followed by those of its descendants in the order of the file.
#[derive(Clone, Copy)]
pub(super) struct Section<'a>(pub &'a [Entry<'a>]);

/// The entries of the root [`Section`]. None if it never ends, or has too many.
pub(super) fn parse(text: &str) -> Option<Vec<Entry<'_>>> {
    let (mut entries, mut open) = (Vec::new(), Vec::new());
    let (mut after_brace, mut is_in_string) = (0, false);
    for at in memchr::memchr3_iter(b'{', b'}', b'"', text.as_bytes()) {
        match text.as_bytes()[at] {
            b'"' => is_in_string = !is_in_string || text[..at].ends_with('\\'),
            _ if is_in_string => {}
            b'{' if entries.len() as u64 >= Limit::ENTRIES.0 => return None,
            b'{' => {
                open.push((entries.len(), after_brace));
                entries.push(Entry { text: "", descendants: 0 });
                after_brace = at + 1;
            }
            _ => {
                let (index, start) = open.pop()?;
                let descendants = entries.len() - index - 1;
                entries[index] =
                    Entry { text: text[start..at + 1].trim_ascii_start(), descendants };
                after_brace = at + 1;
                if open.is_empty() {
                    return Some(entries);
                }
            }
        }
    }
    None
}

impl<'a> Section<'a> {
    pub fn text(self) -> &'a str {
        self.0[0].text
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.0[1..];
        iter::from_fn(move || rest.split_off(..rest.first()?.descendants + 1).map(Self))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| is_named(child.text(), name, b'['))
    }

    /// The text of a section's first field, if that is a `Name<str:"text">`.
    pub fn name_field(self) -> Option<String> {
        let rest = split(self.text(), b'[')?.1.strip_prefix("Name<str:\"")?;
        let is_end = |&at: &usize| !rest[..at].ends_with('\\');
        let end = memchr::memchr_iter(b'"', rest.as_bytes()).find(is_end)?;
        Some(rest[..end].replace("\\\"", "\""))
    }

    /// The value of a `Name<type:value>`, in a section that has no strings among its fields.
    pub fn field<T: FromStr>(self, name: &str) -> Option<T> {
        let (_, mut fields) = split(self.text(), b'[')?;
        while !is_named(fields, name, b'<') {
            fields = split(fields, b'>').filter(|_| fields.as_bytes()[0] != b']')?.1;
        }
        split(split(fields, b':')?.1, b'>')?.0.parse().ok()
    }
}

fn is_named(text: &str, name: &str, bracket: u8) -> bool {
    text.as_bytes().get(name.len()) == Some(&bracket) && text.starts_with(name)
}

/// Like `str::split_once`, which is much slower in a development build.
fn split(text: &str, at: u8) -> Option<(&str, &str)> {
    memchr::memchr(at, text.as_bytes()).map(|index| (&text[..index], &text[index + 1..]))
}
