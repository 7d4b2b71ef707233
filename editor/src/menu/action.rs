//! What the Planetwalk menu offers, and what each item does.

use crate::{
    add::{self, Platform, Player, Rule, Thing, World},
    horizon,
    place::PlaceMode,
    play,
    sky::{self, Picture},
    stance,
    workbench::{Aim, Refusal, Workbench},
};
use fyrox::gui::message::KeyCode;
use fyroxed_base::{Editor, message::Message};
use planetwalk_game::{
    build::{
        Landmark,
        sky::{SkyArt, SkyLayer, SkyTheme},
    },
    planet::Look,
};
use strum::IntoEnumIterator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    NewLevel,
    AddWorld(World),
    Add(Thing),
    Dress(Look),
    Reseed,
    AddLayer(SkyLayer),
    AddSprite(SkyArt),
    Scatter(SkyTheme),
    ScatterCopies,
    SwapPicture(SkyArt),
    Place,
    StandUpright,
    LevelCamera,
    ResetCamera,
    PlayFromHere,
}

pub enum Entry {
    Item(String, Action),
    Group(&'static str, Vec<Entry>),
    Line,
}

/// The keys that work while the pointer is over the scene, with their names.
pub const SHORTCUTS: [(KeyCode, &str, Action); 4] = [
    (KeyCode::Digit7, "7", Action::Place),
    (KeyCode::KeyU, "U", Action::StandUpright),
    (KeyCode::KeyL, "L", Action::LevelCamera),
    (KeyCode::F6, "F6", Action::PlayFromHere),
];

fn item<'a>(name: impl Into<&'a str>, action: Action) -> Entry {
    let mut letters = name.into().chars();
    let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters);
    Entry::Item(name.collect(), action)
}

fn each<T: IntoEnumIterator + Copy + Into<&'static str>>(
    action: impl Fn(T) -> Action,
) -> Vec<Entry> {
    T::iter().map(|kind| item(kind, action(kind))).collect()
}

fn pictures(action: fn(SkyArt) -> Action) -> Vec<Entry> {
    let group = |theme: SkyTheme| {
        let items = theme.pictures().iter().map(|&art| item(art, action(art)));
        Entry::Group(theme.into(), items.collect())
    };
    SkyTheme::iter().map(group).collect()
}

pub fn entries() -> Vec<Entry> {
    use Entry::{Group, Line};
    let mut looks = each(Action::Dress);
    looks.extend([Line, item("Next seed", Action::Reseed)]);
    let mut scatters = each(Action::Scatter);
    scatters.extend([Line, item("Copies of the selection", Action::ScatterCopies)]);
    vec![
        item("New level", Action::NewLevel),
        Line,
        Group("Add planet", each(Action::AddWorld)),
        Group("Add platform", each(|it: Platform| Action::Add(Thing::Platform(it)))),
        Group("Add player", each(|it: Player| Action::Add(Thing::Player(it)))),
        Group("Add rule object", each(|it: Rule| Action::Add(Thing::Rule(it)))),
        Group("Add scenery", each(|it: Landmark| Action::Add(Thing::Scenery(it)))),
        Group("Planet look", looks),
        Line,
        Group("Add sky layer", each(Action::AddLayer)),
        Group("Add sprite", pictures(Action::AddSprite)),
        Group("Scatter sprites", scatters),
        Group("Swap picture", pictures(Action::SwapPicture)),
        Line,
        item("Place on surface", Action::Place),
        item("Stand upright", Action::StandUpright),
        item("Level camera", Action::LevelCamera),
        item("Reset camera tilt", Action::ResetCamera),
        Line,
        item("Play from here", Action::PlayFromHere),
    ]
}

impl Action {
    pub fn perform(self, editor: &mut Editor, aim: Aim) -> Result<(), Refusal> {
        let sender = editor.message_sender.clone();
        match self {
            Self::NewLevel => add::new_level(editor),
            Self::AddWorld(world) => add::add_world(&mut Workbench::of(editor, aim)?, world),
            Self::Add(thing) => add::add(&mut Workbench::of(editor, aim)?, thing),
            Self::Dress(look) => add::dress_planets(&Workbench::of(editor, aim)?, look),
            Self::Reseed => add::reseed_planets(&Workbench::of(editor, aim)?),
            Self::AddLayer(kind) => {
                Workbench::of(editor, aim).map(|mut bench| sky::add_layer(&mut bench, kind))
            }
            Self::AddSprite(art) => sky::add_sprite(&mut Workbench::of(editor, aim)?, art),
            Self::Scatter(theme) => sky::scatter(&mut Workbench::of(editor, aim)?, theme),
            Self::ScatterCopies => sky::scatter_copies(&mut Workbench::of(editor, aim)?),
            Self::SwapPicture(art) => {
                sky::swap_picture(&mut Workbench::of(editor, aim)?, Picture::Ours(art))
            }
            Self::Place => Workbench::of(editor, aim)
                .map(|_| sender.send(Message::SetInteractionMode(PlaceMode::ID))),
            Self::StandUpright => stance::stand_upright(&mut Workbench::of(editor, aim)?),
            Self::LevelCamera => horizon::level_to_gravity(editor),
            Self::ResetCamera => horizon::level_to_world(editor),
            Self::PlayFromHere => play::from_here(editor, aim),
        }
    }
}
