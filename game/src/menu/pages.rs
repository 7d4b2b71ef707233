//! The screens, and what can be chosen on each.

use super::{Setting, Topic};
use crate::{
    campaign::{Entry, Shelf},
    input::{Action, Slot},
    state::{Role, State},
};

/// Levels are listed in rows of this many.
pub(crate) const LEVELS_ACROSS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Screen {
    Title,
    Levels(Shelf),
    /// Offers a level that is not open yet.
    Locked(Entry),
    Settings(Topic),
    Credits,
    Pause,
    Results,
    Ending,
    /// Why a level would not load.
    Fault(String),
}

/// Something that can have the focus.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    /// The row of a screen's pages.
    Tabs,
    Button(Button),
    Level(Entry),
    Setting(Setting),
    Binding(Action, Slot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Continue,
    Levels,
    Settings,
    Credits,
    Quit,
    Resume,
    Restart,
    Skip,
    Title,
    Next,
    Retry,
    Ending,
    PlayAnyway,
    Reset,
    Back,
}

impl Button {
    pub fn label(self, state: &State) -> &'static str {
        match self {
            Self::Continue if state.has_begun() => "Continue",
            Self::Continue => "Play",
            Self::Levels => "Levels",
            Self::Settings => "Settings",
            Self::Credits => "Credits",
            Self::Quit => "Quit",
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::Skip => "Skip this level",
            Self::Title => "Title screen",
            Self::Next => "Next level",
            Self::Retry => "Try again",
            Self::Ending => "Onward",
            Self::PlayAnyway => "Play it anyway",
            Self::Reset => "Reset this page",
            Self::Back => "Back",
        }
    }
}

impl Screen {
    /// Itself and the pages beside it.
    pub fn tabs(&self) -> Vec<Self> {
        match self {
            Self::Levels(_) => Shelf::ALL.map(Self::Levels).into(),
            Self::Settings(_) => Topic::ALL.map(Self::Settings).into(),
            _ => Vec::new(),
        }
    }

    /// Its items, as they lie on the screen. There is at least one.
    pub fn rows(&self, state: &State) -> Vec<Vec<Item>> {
        use Button::*;
        let column = |buttons: &[_]| offered(buttons, state).map(|it| vec![it]).collect();
        let row = |buttons: &[_]| vec![offered(buttons, state).collect()];
        match self {
            Self::Title => column(&[Continue, Levels, Settings, Credits, Quit]),
            Self::Pause => column(&[Resume, Restart, Settings, Levels, Skip, Title, Quit]),
            Self::Results => row(&[Next, Ending, Retry, Levels]),
            Self::Ending => column(&[Credits, Levels, Title]),
            Self::Locked(_) => row(&[PlayAnyway, Back]),
            Self::Credits | Self::Fault(_) => row(&[Back]),
            Self::Levels(shelf) => {
                let levels: Vec<_> = state.catalogue.on(*shelf).cloned().map(Item::Level).collect();
                let rows = levels.chunks(LEVELS_ACROSS).map(<[_]>::to_vec);
                [vec![Item::Tabs]].into_iter().chain(rows).collect()
            }
            Self::Settings(topic) => {
                let mut rows = vec![vec![Item::Tabs]];
                rows.extend(topic.settings().iter().map(|&it| vec![Item::Setting(it)]));
                if *topic == Topic::Bindings {
                    let slots = |action| Slot::ALL.map(|slot| Item::Binding(action, slot)).to_vec();
                    rows.extend(Action::ALL.map(slots));
                }
                rows.push(vec![Item::Button(Reset)]);
                rows
            }
        }
    }
}

/// Those of the buttons that would do something.
fn offered(buttons: &[Button], state: &State) -> impl Iterator<Item = Item> {
    let is_offered = |button: &Button| match button {
        Button::Continue => !state.catalogue.entries.is_empty(),
        Button::Levels | Button::Title => state.role() != Some(Role::Watched),
        Button::Skip => state.is_unfinished_campaign_level(),
        Button::Next => state.next_level().is_some(),
        Button::Ending => state.is_at_the_end(),
        _ => true,
    };
    buttons.iter().copied().filter(is_offered).map(Item::Button)
}
