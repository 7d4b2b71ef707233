//! The text of `settings.toml`. It is the user's, so saving changes only the values that differ.

use super::{
    file::is_version,
    user_toml::{Entry, LineFault, UserToml, excerpt},
    values,
};
use crate::{
    controls::{Action, Binding, Device, Slot},
    settings::{Quality, SETTINGS, Setting, SettingValue, Settings},
    spelling::normalize,
};
use std::{collections::HashMap, sync::LazyLock};
use toml_edit::Value;

pub const VERSION: u32 = 1;
const HEADING: &str = "# Planetwalk's settings. A line that is left out has its default.";
/// Stands for an empty slot.
const UNBOUND: &str = "none";
/// Not every file of this version has these, and one that lacks them may use their defaults.
const LATER_ACTIONS: [Action; 3] = [Action::Slide, Action::Tether, Action::Respawn];

/// What a key of the file sets.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Setting(&'static Setting),
    Bindings(Device, Action),
}

impl Field {
    /// In the order of a new file.
    fn all() -> impl Iterator<Item = Self> {
        let bindings = |device| Action::ALL.map(|action| Self::Bindings(device, action));
        let settings = SETTINGS.iter().map(Self::Setting);
        settings.chain(bindings(Device::Keyboard)).chain(bindings(Device::Pad))
    }

    /// A name means the same under any heading, since a line that is added at the end of a file
    /// lands under the last one.
    fn of(entry: &Entry) -> Option<Self> {
        static BY_KEY: LazyLock<HashMap<String, Field>> =
            LazyLock::new(|| Field::all().map(|field| (normalize(&field.key()), field)).collect());
        let name = |keys| {
            normalize(&entry.name(keys)).replace("center", "centre").replace("fov", "fieldofview")
        };
        BY_KEY.get(&name(2)).or(BY_KEY.get(&name(1))).copied()
    }

    fn key(self) -> String {
        match self {
            Self::Setting(setting) => setting.key.to_owned(),
            Self::Bindings(Device::Keyboard, action) => format!("keys.{}", action.key()),
            Self::Bindings(Device::Pad, action) => format!("pad.{}", action.key()),
        }
    }

    /// Returns `None`, with nothing changed, if the field cannot have this value.
    fn read(self, written: &Value, settings: &mut Settings) -> Option<()> {
        match self {
            Self::Setting(setting) => {
                let mut value = (setting.get)(settings);
                match &mut value {
                    SettingValue::Switch(is_on) => *is_on = values::switch(written)?,
                    SettingValue::Slider(slider) => {
                        let number = values::number(written)? as f32;
                        slider.set(slider.range().contains(&number).then_some(number)?);
                    }
                    SettingValue::Quality(quality) => {
                        let word = normalize(&values::text(written));
                        *quality = Quality::ALL.into_iter().find(|it| it.key() == word)?;
                    }
                }
                (setting.set)(settings, value);
            }
            Self::Bindings(device, action) => {
                let listed = values::list(written, |name| match normalize(&values::text(name)) {
                    name if name == UNBOUND || name.is_empty() => Some(None),
                    name => Binding::named(&name, device).map(Some),
                });
                let listed = listed.filter(|listed| listed.len() <= slots(device).count())?;
                for (index, slot) in slots(device).enumerate() {
                    settings.bindings.set(action, slot, listed.get(index).copied().flatten());
                }
            }
        }
        Some(())
    }

    fn write(self, settings: &Settings) -> String {
        match self {
            Self::Setting(setting) => match (setting.get)(settings) {
                SettingValue::Switch(is_on) => is_on.to_string(),
                SettingValue::Slider(slider) => format!("{:?}", slider.get()),
                SettingValue::Quality(quality) => format!("{:?}", quality.key()),
            },
            Self::Bindings(device, action) => {
                let name = |slot| settings.bindings.get(action, slot).and_then(Binding::name);
                let mut names: Vec<_> =
                    slots(device).map(|it| name(it).unwrap_or(UNBOUND)).collect();
                names.pop_if(|last| *last == UNBOUND);
                match device {
                    Device::Keyboard => format!("{names:?}"),
                    Device::Pad => format!("{:?}", names.first().unwrap_or(&UNBOUND)),
                }
            }
        }
    }

    /// The values that the field can have, in words.
    fn choices(self) -> String {
        match self {
            Self::Setting(setting) => match (setting.get)(&Settings::default()) {
                SettingValue::Switch(_) => "true or false".to_owned(),
                SettingValue::Slider(it) => {
                    format!("a number from {} to {}", it.range().start(), it.range().end())
                }
                SettingValue::Quality(_) => "auto, low, medium or high".to_owned(),
            },
            Self::Bindings(Device::Keyboard, _) => {
                r#"up to two keys or mouse buttons, such as ["Space", "Right Click"]"#.to_owned()
            }
            Self::Bindings(Device::Pad, _) => {
                r#"a control of the pad, such as "South" or "Left Trigger""#.to_owned()
            }
        }
    }
}

fn slots(device: Device) -> impl Iterator<Item = Slot> {
    Slot::ALL.into_iter().filter(move |slot| slot.device() == device)
}

/// The settings in a text, with defaults for what it lacks or gets wrong.
pub fn read(text: &str) -> (Settings, Vec<LineFault>) {
    let UserToml { entries, mut faults, .. } = UserToml::parse(text);
    let (mut settings, mut lines) = (Settings::default(), HashMap::new());
    for entry in &entries {
        let value = excerpt(&values::text(&entry.value));
        let fault = match Field::of(entry).map(|field| (field, field.key())) {
            None if is_version(entry) => (values::count(&entry.value) != Some(VERSION))
                .then(|| format!("the version is {value}, but must be {VERSION}")),
            None => {
                Some(format!("there is no setting {}, so it is ignored", excerpt(&entry.name(2))))
            }
            Some((field, key)) => match field.read(&entry.value, &mut settings) {
                None => Some(format!("`{key}` is {value}, but must be {}", field.choices())),
                Some(()) => (lines.insert(key.clone(), entry.line))
                    .map(|earlier| format!("`{key}` is set again, which overrules line {earlier}")),
            },
        };
        faults.extend(fault.map(|why| (entry.line, why)));
    }
    for device in [Device::Keyboard, Device::Pad] {
        let is_set = |&action: &Action| lines.contains_key(&Field::Bindings(device, action).key());
        for action in LATER_ACTIONS.into_iter().filter(|action| !is_set(action)) {
            settings.bindings.resolve_conflicts(action, device);
        }
    }
    (settings, faults)
}

/// The text with the changes from `before` to `after` made in it. A wrong value that is replaced
/// is left as a comment at the end.
pub fn write(text: &str, before: &Settings, after: &Settings) -> String {
    if text.trim().is_empty() {
        return new_file(after);
    } else if before == after {
        return text.to_owned();
    }
    let mut toml = UserToml::parse(text);
    // What such an action gets when it is left out depends on the other bindings.
    let is_implied = |field: Field| {
        let is_read = |it: &Entry| {
            Field::of(it) == Some(field)
                && field.read(&it.value, &mut Settings::default()).is_some()
        };
        matches!(field, Field::Bindings(_, action) if LATER_ACTIONS.contains(&action))
            && before.bindings != after.bindings
            && !toml.entries.iter().any(is_read)
    };
    let is_due = |&field: &Field| field.write(before) != field.write(after) || is_implied(field);
    for field in Field::all().filter(is_due).collect::<Vec<_>>() {
        let value: Value = field.write(after).parse().expect("a field writes TOML");
        let own: Vec<_> =
            toml.entries.iter().filter(|it| Field::of(it) == Some(field)).cloned().collect();
        if own.is_empty() {
            toml.add(&field.key(), value.clone());
        }
        for entry in own {
            toml.set(&entry, value.clone());
            if field.read(&entry.value, &mut Settings::default()).is_none() {
                toml.add_comment(&format!("{} = {}", entry.name(2), values::text(&entry.value)));
            }
        }
    }
    toml.write(text)
}

/// A whole file, with every setting and the values that it can have.
fn new_file(settings: &Settings) -> String {
    let mut text = format!("{HEADING}\nversion = {VERSION}\n\n");
    for field in Field::all() {
        let line = format!("{} = {}", field.key(), field.write(settings));
        text += &match field {
            Field::Setting(it) if !matches!((it.get)(settings), SettingValue::Switch(_)) => {
                format!("{line:<26} # {}\n", field.choices())
            }
            Field::Bindings(_, Action::Forward) => {
                format!("\n# Each is {}.\n{line}\n", field.choices())
            }
            _ => format!("{line}\n"),
        };
    }
    text
}
