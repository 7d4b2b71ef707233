//! The screens, and what can be chosen on each.

use crate::{
    campaign::{LevelEntry, Section},
    controls::{Action, Slot},
    model::{Model, Outcome, Role, Transition},
    settings::{Setting, SettingsTab},
};
use strum::IntoEnumIterator;

pub const LEVELS_PER_ROW: usize = 4;
/// The most rows of levels that are in view at once.
pub const MAX_LEVEL_ROWS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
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
            Self::Levels(_) => Section::iter().map(Self::Levels).collect(),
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
            Self::Title => column(&[Play, Continue, Levels, Settings, Credits, Quit]),
            Self::Pause => column(&[Resume, Restart, Settings, Levels, Skip, Title, Quit]),
            Self::Results(_) => row(&[Next, Ending, Retry, Levels]),
            Self::Ending => column(&[Credits, Levels, Title]),
            Self::Locked(_) => row(&[PlayAnyway, Back]),
            Self::Credits | Self::LoadError(_) => row(&[Back]),
            Self::Levels(section) => {
                let levels: Vec<_> =
                    model.catalogue.on(*section).cloned().map(Item::Level).collect();
                let rows = levels.chunks(LEVELS_PER_ROW).map(<[_]>::to_vec);
                [vec![Item::Tabs]].into_iter().chain(rows).collect()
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

/// The buttons that would do something.
fn offered(buttons: &[Button], model: &Model) -> impl Iterator<Item = Item> {
    let is_offered = |button: &Button| match button {
        Button::Play => !model.has_begun() && !model.catalogue.entries.is_empty(),
        Button::Continue => model.has_begun(),
        Button::Levels | Button::Title => model.role() != Some(Role::Watched),
        Button::Skip => model.can_skip(),
        Button::Next => model.next_level().is_some(),
        Button::Ending => model.is_last_of_campaign(),
        _ => true,
    };
    buttons.iter().copied().filter(is_offered).map(Item::Button)
}
