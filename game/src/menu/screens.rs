//! The screens, and what can be chosen on each.

use crate::{
    campaign::{LevelEntry, Section},
    controls::{Action, Slot},
    model::{Model, Outcome, Role, Transition},
    platform,
    settings::{Setting, SettingsTab, comfort_settings},
};
use strum::IntoEnumIterator;

pub const LEVELS_PER_ROW: usize = 4;
pub const WORLDS_PER_ROW: usize = 7;
/// The most rows of levels that are in view at once.
pub const MAX_LEVEL_ROWS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
    /// The settings that are offered at the first start.
    Comfort,
    Levels(Section),
    /// Offers a level that is still locked.
    Locked(LevelEntry),
    Settings(SettingsTab),
    Credits,
    Pause,
    Results(Outcome),
    Ending,
    /// Why a level would not load.
    LoadError([String; 2]),
}

/// Something that can have the focus.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Tabs,
    Button(Button),
    Level(LevelEntry),
    Setting(&'static Setting),
    Binding(Action, Slot),
}

/// Displays as its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub enum Button {
    Play,
    Continue,
    Levels,
    #[strum(to_string = "Full run")]
    FullRun,
    Settings,
    Credits,
    Quit,
    Resume,
    Restart,
    #[strum(to_string = "Skip this level")]
    Skip,
    #[strum(to_string = "Title screen")]
    Title,
    #[strum(to_string = "Next level")]
    Next,
    #[strum(to_string = "Try again")]
    Retry,
    Race,
    Watch,
    Done,
    #[strum(to_string = "Onward")]
    Ending,
    #[strum(to_string = "Play it anyway")]
    PlayAnyway,
    #[strum(to_string = "Reset this page")]
    Reset,
    Back,
}

impl Screen {
    /// What a gameplay control does on this screen.
    pub fn shortcut(&self, action: Action) -> Option<Transition> {
        match (self, action) {
            (Self::Pause, Action::Pause) => Some(Transition::Resume),
            (Self::Pause | Self::Results(_), Action::Restart) => Some(Transition::Restart),
            _ => None,
        }
    }

    /// This screen and the others in its row of tabs.
    pub fn tabs(&self) -> Vec<Self> {
        match self {
            Self::Levels(_) => {
                Section::iter().filter(|it| it.tab() == *it).map(Self::Levels).collect()
            }
            Self::Settings(_) => SettingsTab::iter().map(Self::Settings).collect(),
            _ => Vec::new(),
        }
    }

    /// The items as they are laid out. There is at least one.
    pub fn rows(&self, model: &Model) -> Vec<Vec<Item>> {
        use Button::*;
        let column = |buttons: &[_]| offered(buttons, model).map(|it| vec![it]).collect();
        let row = |buttons: &[_]| vec![offered(buttons, model).collect()];
        match self {
            Self::Title => column(&[Play, Continue, Levels, FullRun, Settings, Credits, Quit]),
            Self::Pause => column(&[Resume, Restart, Settings, Levels, Skip, Title, Quit]),
            Self::Results(_) => row(&[Next, Ending, Retry, Race, Watch, Levels]),
            Self::Ending => column(&[Credits, Levels, Title]),
            Self::Comfort => {
                let settings = comfort_settings().map(|it| vec![Item::Setting(it)]);
                row(&[Done]).into_iter().chain(settings).collect()
            }
            Self::Locked(level) if level.section == Section::Bonus => row(&[Back]),
            Self::Locked(_) => row(&[PlayAnyway, Back]),
            Self::Credits | Self::LoadError(_) => row(&[Back]),
            Self::Levels(section) => {
                let items =
                    |row: Vec<&LevelEntry>| row.into_iter().cloned().map(Item::Level).collect();
                [vec![Item::Tabs]]
                    .into_iter()
                    .chain(level_rows(*section, model).into_iter().map(items))
                    .collect()
            }
            Self::Settings(tab) => {
                let mut rows = vec![vec![Item::Tabs]];
                rows.extend(tab.settings().map(|it| vec![Item::Setting(it)]));
                if *tab == SettingsTab::Bindings {
                    let slots = |action| Slot::ALL.map(|slot| Item::Binding(action, slot)).to_vec();
                    rows.extend(Action::ALL.map(slots));
                }
                rows.push(vec![Item::Button(Reset)]);
                rows
            }
        }
    }
}

/// The levels of a tab as they are laid out. The campaign's path turns back at the end of each row,
/// and the bonus levels follow it.
pub fn level_rows(tab: Section, model: &Model) -> Vec<Vec<&LevelEntry>> {
    let rows = |section, width| -> Vec<Vec<_>> {
        Vec::from_iter(model.catalogue.on(section)).chunks(width).map(<[_]>::to_vec).collect()
    };
    if tab != Section::Campaign {
        return rows(tab, LEVELS_PER_ROW);
    }
    let mut path = rows(tab, WORLDS_PER_ROW);
    path.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    [path, rows(Section::Bonus, WORLDS_PER_ROW)].concat()
}

/// The buttons that would do something.
fn offered(buttons: &[Button], model: &Model) -> impl Iterator<Item = Item> {
    let is_offered = |button: &Button| match button {
        Button::Play => !model.has_begun() && !model.catalogue.entries.is_empty(),
        Button::Continue => model.has_begun(),
        Button::Levels | Button::Title => model.role() != Some(Role::Watched),
        Button::FullRun => {
            let (finished, all) = model.finished(Section::Campaign);
            finished == all && all > 1
        }
        Button::Race | Button::Watch => model.level().is_some_and(|level| level.par.is_some()),
        Button::Quit => platform::CAN_QUIT,
        Button::Skip => model.can_skip(),
        Button::Next => model.next_level().is_some(),
        Button::Ending => model.is_last_of_campaign(),
        _ => true,
    };
    buttons.iter().copied().filter(is_offered).map(Item::Button)
}
