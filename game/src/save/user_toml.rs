//! A TOML file that a person may have typed. `toml_edit` reads and edits it. A line that it refuses
//! is swapped for a valid stand-in, and swapped back when the file is written.

use toml_edit::{Document, DocumentMut, Item, Table, Value};

/// Each refused line has the file parsed again. After this many bytes, the rest is left unread.
const MAX_BYTES_PARSED: usize = 20_000_000;

/// A line's number, counting from 1, and what is wrong with it.
pub type LineFault = (usize, String);

/// One value, at any depth of tables.
#[derive(Clone)]
pub struct Entry {
    pub line: usize,
    /// The keys and list indices from the root.
    pub path: Vec<String>,
    pub value: Value,
}

impl Entry {
    /// The last `count` keys as they were typed, with dots between them.
    pub fn name(&self, count: usize) -> String {
        let keys = self.path[self.path.len().saturating_sub(count)..].iter();
        keys.filter_map(|key| key.split('#').next()).collect::<Vec<_>>().join(".")
    }
}

#[derive(Default)]
pub struct UserToml {
    /// In the order of the file.
    pub entries: Vec<Entry>,
    pub faults: Vec<LineFault>,
    document: DocumentMut,
    /// Each refused line's number, its stand-in, and the line as it was typed.
    swapped: Vec<(usize, String, String)>,
}

impl UserToml {
    pub fn parse(text: &str) -> Self {
        let mut lines: Vec<_> =
            text.trim_start_matches('\u{feff}').lines().map(String::from).collect();
        let (mut toml, mut end, mut parsed) = (Self::default(), lines.len(), 0);
        // The longest valid start of the file ends just before the first wrong line.
        let document = loop {
            let start = lines[..end].join("\n") + "\n";
            parsed += start.len();
            match Document::parse(start) {
                Ok(document) if end == lines.len() => break document,
                Ok(_) if parsed > MAX_BYTES_PARSED => {
                    toml.faults.push((end + 1, "too much is wrong, so the rest is ignored".into()));
                    let rest = lines.drain(end..).collect::<Vec<_>>().join("\n");
                    lines.push(toml.swap(end + 1, &rest, format!("[\"#{end}\"]")));
                }
                Ok(_) => {
                    let stand_in = toml.stand_in(end + 1, &lines[end]);
                    lines[end] = toml.swap(end + 1, &lines[end], stand_in);
                }
                Err(_) if parsed > MAX_BYTES_PARSED => {
                    end /= 2;
                    continue;
                }
                Err(error) => {
                    let mut left = error.span().unwrap_or_default().start;
                    let is_before = |line: &&String| {
                        left.checked_sub(line.len() + 1).map(|it| left = it).is_some()
                    };
                    end = lines[..end - 1].iter().take_while(is_before).count();
                    continue;
                }
            }
            end = lines.len();
        };
        let mut found = Vec::new();
        flatten(document.as_item(), Vec::new(), &mut found);
        found.sort_by_key(|(_, value)| value.span().map(|span| span.start));
        let line_ends: Vec<_> = document.raw().match_indices('\n').map(|(at, _)| at).collect();
        for (path, value) in found {
            let at = value.span().unwrap_or_default().start;
            toml.entries.push(Entry {
                line: 1 + line_ends.partition_point(|&end| end < at),
                path,
                value,
            });
        }
        Self { document: document.into_mut(), ..toml }
    }

    /// A valid line with the meaning of a refused one. Its number keeps its name from repeating.
    fn stand_in(&mut self, number: usize, line: &str) -> String {
        let code = line.split('#').next().unwrap_or_default().trim();
        let key = |name: &str| toml_edit::Key::new(format!("{}#{number}", name.trim()));
        let mut fault = |why| self.faults.push((number, format!("{} {why}", excerpt(line))));
        if code.starts_with('[') {
            let name = code.trim_matches(['[', ']']);
            if !code.ends_with(']') {
                fault("lacks its `]`");
            } else if name.contains(['[', ']']) {
                fault("must have only its heading on the line");
            }
            format!("[{}]", key(name))
        } else if let Some((name, value)) = code.split_once('=') {
            let value = value.trim();
            format!("{} = {}", key(name), value.parse().unwrap_or_else(|_| Value::from(value)))
        } else {
            if !code.is_empty() {
                fault("is not of the form `name = value`");
            }
            format!("#{}", key("refused"))
        }
    }

    fn swap(&mut self, number: usize, typed: &str, stand_in: String) -> String {
        self.swapped.push((number, stand_in.clone(), typed.to_owned()));
        stand_in
    }

    /// Changes an entry's value, and keeps its name and comment as they were typed.
    pub fn set(&mut self, entry: &Entry, mut value: Value) {
        if let Some((.., typed)) = self.swapped.iter_mut().find(|it| it.0 == entry.line) {
            let (code, comment) = typed.split_at(typed.find('#').unwrap_or(typed.len()));
            let name = code.split('=').next().unwrap_or_default();
            *typed = format!("{name}= {value} {comment}").trim_end().to_owned();
            return;
        }
        let item = entry.path.iter().try_fold(self.document.as_item_mut(), |item, step| {
            if item.is_table_like() {
                item.get_mut(step)
            } else {
                item.get_mut(step.parse::<usize>().ok()?)
            }
        });
        if let Some(old) = item.and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
    }

    /// Adds `name` or `table.name`, to the table as the file has it or else with a dotted key.
    pub fn add(&mut self, key: &str, value: Value) {
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        match key.split_once('.').and_then(|(table, name)| {
            Some((self.document.entry(table).or_insert(dotted.into()).as_table_like_mut()?, name))
        }) {
            Some((table, name)) => table.insert(name, value.into()),
            None => self.document.insert(key, value.into()),
        };
    }

    pub fn add_comment(&mut self, text: &str) {
        let old = self.document.trailing().as_str().unwrap_or_default();
        self.document.set_trailing(format!("{old}# {}\n", text.replace(char::is_control, " ")));
    }

    /// The edited file, with the byte order mark and the line ends of the `old` text.
    pub fn write(&self, old: &str) -> String {
        let swap_back = |text: String, (_, stand_in, typed): &(_, String, String)| {
            text.replacen(stand_in, typed, 1)
        };
        let text = self.swapped.iter().rfold(self.document.to_string(), swap_back);
        let text = if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        if old.starts_with('\u{feff}') { format!("\u{feff}{text}") } else { text }
    }
}

/// Lists the values in tables and in lists of tables, each with its path.
fn flatten(item: &Item, path: Vec<String>, found: &mut Vec<(Vec<String>, Value)>) {
    let under = |step: String| [&path[..], &[step]].concat();
    if let Some(table) = item.as_table_like() {
        table.iter().for_each(|(key, item)| flatten(item, under(key.to_owned()), found));
    } else if item.get(0).is_some_and(Item::is_table_like) {
        for (index, table) in (0..).map_while(|index| item.get(index)).enumerate() {
            flatten(table, under(index.to_string()), found);
        }
    } else {
        found.extend(item.as_value().map(|value| (path, value.clone())));
    }
}

/// Some of the user's own text, short and printable enough to quote in a notice.
pub fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars().map(|it| if it.is_control() { ' ' } else { it });
    let start: String = letters.by_ref().take(40).collect();
    format!("`{start}{}`", if letters.next().is_some() { "..." } else { "" })
}
