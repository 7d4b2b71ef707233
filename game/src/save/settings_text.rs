//! The text of `settings.toml`. It is the user's, so saving changes only the values that differ.

use super::{
    disk::VERSION,
    entries::{Entries, Entry},
    notice::{LineFault, excerpt},
    values,
};
use crate::{
    input::{Action, Binding, Device, Slot},
    settings::{Dial, Quality, Settings, plain},
};
use std::collections::HashMap;
use toml::Value;

const HEADING: &str = "# Planetwalk's settings. A line that is left out has its default.";
/// In place of a binding.
const NONE: &str = "none";

/// Where in the settings an entry's value goes.
#[derive(Clone, Copy)]
enum Field {
    Number(fn(&mut Settings) -> &mut Dial),
    Switch(fn(&mut Settings) -> &mut bool),
    Quality,
    Bindings(Action, Device),
}

/// Every field under its name, in the order of a new file.
fn fields() -> Vec<(String, Field)> {
    use Field::{Number, Switch};
    let single = [
        ("mouse_sensitivity", Number(|it| &mut it.mouse_sensitivity)),
        ("pad_sensitivity", Number(|it| &mut it.pad_sensitivity)),
        ("dead_zone", Number(|it| &mut it.dead_zone)),
        ("invert_look", Switch(|it| &mut it.invert_look)),
        ("field_of_view", Number(|it| &mut it.field_of_view)),
        ("righting_speed", Number(|it| &mut it.righting_speed)),
        ("turn_with_platforms", Switch(|it| &mut it.turn_with_platforms)),
        ("head_bob", Switch(|it| &mut it.head_bob)),
        ("centre_dot", Switch(|it| &mut it.centre_dot)),
        ("still_sky", Switch(|it| &mut it.still_sky)),
        ("ui_scale", Number(|it| &mut it.ui_scale)),
        ("full_screen", Switch(|it| &mut it.full_screen)),
        ("vsync", Switch(|it| &mut it.vsync)),
        ("quality", Field::Quality),
        ("timer", Switch(|it| &mut it.timer)),
        ("own_ghost", Switch(|it| &mut it.own_ghost)),
        ("par_ghost", Switch(|it| &mut it.par_ghost)),
        ("music_volume", Number(|it| &mut it.music_volume)),
        ("effects_volume", Number(|it| &mut it.effects_volume)),
        ("game_speed", Number(|it| &mut it.game_speed)),
    ];
    let bindings = [("keys", Device::Keyboard), ("pad", Device::Pad)].map(|(table, device)| {
        Action::ALL.map(|action| {
            let name = action.title().to_lowercase().replace(' ', "_");
            (format!("{table}.{name}"), Field::Bindings(action, device))
        })
    });
    let single = single.into_iter().map(|(name, field)| (name.to_owned(), field));
    single.chain(bindings.into_iter().flatten()).collect()
}

fn slots(device: Device) -> impl Iterator<Item = Slot> {
    Slot::ALL.into_iter().filter(move |slot| slot.device() == device)
}

impl Field {
    /// `None`, with nothing changed, if the value is not one that it can have.
    fn read(self, value: &Value, settings: &mut Settings) -> Option<()> {
        match self {
            Self::Number(dial) => {
                let (dial, number) = (dial(settings), values::number(value)? as f32);
                dial.set(dial.range().contains(&number).then_some(number)?);
            }
            Self::Switch(switch) => *switch(settings) = values::switch(value)?,
            Self::Quality => {
                let word = plain(value.as_str()?);
                settings.quality = Quality::ALL.into_iter().find(|it| plain(it.title()) == word)?;
            }
            Self::Bindings(action, device) => {
                let listed = values::list(value).iter().map(|name| binding(name, device));
                let listed: Vec<_> = listed.collect::<Option<_>>()?;
                (listed.len() <= slots(device).count()).then_some(())?;
                for (place, slot) in slots(device).enumerate() {
                    settings.bindings.set(action, slot, listed.get(place).copied().flatten());
                }
            }
        }
        Some(())
    }

    fn written(self, settings: &Settings) -> String {
        let settings = &mut settings.clone();
        match self {
            Self::Number(dial) => format!("{:?}", dial(settings).get()),
            Self::Switch(switch) => switch(settings).to_string(),
            Self::Quality => format!("{:?}", plain(settings.quality.title())),
            Self::Bindings(action, device) => {
                let name = |slot| settings.bindings.get(action, slot).and_then(Binding::name);
                let mut names: Vec<_> = slots(device).map(|it| name(it).unwrap_or(NONE)).collect();
                names.pop_if(|last| *last == NONE);
                match device {
                    Device::Keyboard => format!("{names:?}"),
                    Device::Pad => format!("{:?}", names.first().unwrap_or(&NONE)),
                }
            }
        }
    }

    /// What it can be.
    fn choices(self) -> String {
        match self {
            Self::Number(dial) => {
                let range = dial(&mut Settings::default()).range();
                format!("a number from {} to {}", range.start(), range.end())
            }
            Self::Switch(_) => "true or false".to_owned(),
            Self::Quality => "auto, low, medium or high".to_owned(),
            Self::Bindings(_, Device::Keyboard) => {
                r#"up to two keys or mouse buttons, such as ["Space", "Right Click"]"#.to_owned()
            }
            Self::Bindings(_, Device::Pad) => {
                r#"a control of the pad, such as "South" or "Left Trigger""#.to_owned()
            }
        }
    }
}

/// The inner `None` is an empty slot.
fn binding(name: &Value, device: Device) -> Option<Option<Binding>> {
    let name = name.as_str().map(str::to_owned).or(name.as_integer().map(|it| it.to_string()))?;
    if matches!(plain(&name).as_str(), NONE | "") {
        Some(None)
    } else {
        Binding::named(&name, device).map(Some)
    }
}

/// Finds fields by their names as people spell them.
struct Index {
    fields: Vec<(String, Field)>,
    places: HashMap<String, usize>,
}

impl Index {
    fn new() -> Self {
        let fields = fields();
        let places = fields.iter().enumerate().map(|(place, (name, _))| (plain(name), place));
        Self { places: places.collect(), fields }
    }

    /// A name means the same under any heading, since a line that is added at the end of a file
    /// lands under the last one.
    fn place_of(&self, entry: &Entry) -> Option<usize> {
        let name = plain(entry.name).replace("center", "centre");
        let name = if name == "fov" { "fieldofview" } else { &name };
        let headed = format!("{}.{name}", plain(entry.section));
        self.places.get(&headed).or(self.places.get(name)).copied()
    }
}

/// The settings in a text, with defaults for what it lacks or gets wrong.
pub(super) fn read(text: &str) -> (Settings, Vec<LineFault>) {
    let (Entries { all, mut faults, .. }, index) = (Entries::of(text), Index::new());
    let (mut settings, mut lines) = (Settings::default(), HashMap::new());
    for entry in &all {
        let value = excerpt(&text[entry.value_at.clone()]);
        let fault = match index.place_of(entry).map(|place| &index.fields[place]) {
            None if entry.is_version() => (values::count(&entry.value) != Some(VERSION))
                .then(|| format!("the version is {value}, but must be {VERSION}")),
            None => Some(format!("there is no setting {}, so it is ignored", excerpt(entry.name))),
            Some((name, field)) => match field.read(&entry.value, &mut settings) {
                None => Some(format!("`{name}` is {value}, but must be {}", field.choices())),
                Some(()) => (lines.insert(name, entry.line)).map(|earlier| {
                    format!("`{name}` is set again, which overrules line {earlier}")
                }),
            },
        };
        faults.extend(fault.map(|why| (entry.line, why)));
    }
    (settings, faults)
}

/// A whole file, with every setting and what it can be.
pub(super) fn fresh(settings: &Settings) -> String {
    let mut text = format!("{HEADING}\nversion = {VERSION}\n\n");
    for (name, field) in fields() {
        let line = format!("{name} = {}", field.written(settings));
        text += &match field {
            Field::Number(_) | Field::Quality => format!("{line:<26} # {}\n", field.choices()),
            Field::Bindings(Action::Forward, _) => {
                format!("\n# Each is {}.\n{line}\n", field.choices())
            }
            Field::Switch(_) | Field::Bindings(..) => format!("{line}\n"),
        };
    }
    text
}

/// The text with the changes from `before` to `after` made in it. All else stays as it is, and a
/// value that could not be read is not replaced but left as a comment.
pub(super) fn amend(text: &str, before: &Settings, after: &Settings) -> String {
    let (entries, index) = (Entries::of(text), Index::new());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut edits, mut added) = (Vec::new(), String::new());
    for (place, (name, field)) in index.fields.iter().enumerate() {
        let value = field.written(after);
        if value == field.written(before) {
            continue;
        }
        let own = entries.all.iter().filter(|entry| index.place_of(entry) == Some(place));
        let (sound, faulty): (Vec<_>, Vec<_>) =
            own.partition(|entry| field.read(&entry.value, &mut Settings::default()).is_some());
        let line = format!("{name} = {value}{newline}");
        let mut is_placed = !sound.is_empty();
        edits.extend(sound.last().map(|entry| (entry.value_at.clone(), value)));
        for entry in faulty {
            let old = text[entry.lines_at.clone()].lines().map(|old| format!("# {old}{newline}"));
            let new = format!("{} = {}{newline}", entry.name, field.written(after));
            let new = (!std::mem::replace(&mut is_placed, true)).then_some(new);
            edits.push((entry.lines_at.clone(), old.chain(new).collect()));
        }
        added.extend((!is_placed).then_some(line));
    }

    let mut amended = text.to_owned();
    let end_of_top = entries.first_heading_at.unwrap_or(text.len());
    if !added.is_empty() {
        let is_mid_line = end_of_top == text.len() && !text.ends_with('\n');
        edits.push((
            end_of_top..end_of_top,
            if is_mid_line { newline } else { "" }.to_owned() + &added,
        ));
    }
    edits.sort_by_key(|(place, _)| (place.start, place.end));
    for (place, new) in edits.into_iter().rev() {
        amended.replace_range(place, &new);
    }
    amended
}
