//! What a player can choose. [`SettingsFile`](crate::save::SettingsFile) keeps it.

mod dial;

pub use self::dial::Dial;

use self::dial::Unit;
use crate::input::Bindings;
use fyrox::scene::graph::Graph;
use planetwalk_kit::ViewSettings;

/// Every setting. They reach the simulation only through the player's commands, so a replay plays
/// the same under any of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// At 1, a mouse count turns by the level's own amount.
    pub mouse_sensitivity: Dial,
    /// What the speed of looking by stick or by key is multiplied by.
    pub pad_sensitivity: Dial,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: Dial,
    /// Whether pushing the mouse or the stick away looks down.
    pub invert_look: bool,
    /// Degrees from the picture's left edge to its right.
    pub field_of_view: Dial,
    /// How fast the view comes upright when gravity changes.
    pub righting_speed: Dial,
    /// Whether turning ground turns the view.
    pub turn_with_platforms: bool,
    /// Whether the view dips at each step.
    pub head_bob: bool,
    /// Whether a dot marks the middle of the picture.
    pub centre_dot: bool,
    /// Whether the sky stops drifting.
    pub still_sky: bool,
    /// The size of text and menus, on top of what suits the window.
    pub ui_scale: Dial,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether frames wait for the screen.
    pub vsync: bool,
    /// How much is spent on drawing.
    pub quality: Quality,
    /// Whether the time shows during a run.
    pub timer: bool,
    /// Whether the player's best run goes beside them.
    pub own_ghost: bool,
    /// Whether the par run does.
    pub par_ghost: bool,
    /// The loudness of the music.
    pub music_volume: Dial,
    /// The loudness of all else.
    pub effects_volume: Dial,
    /// An assist: how fast the game's time passes.
    pub game_speed: Dial,
    /// What each key and button does.
    pub bindings: Bindings,
}

/// How much is spent on drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Chosen by timing a frame.
    #[default]
    Auto,
    /// For machines with no graphics card.
    Low,
    /// For built-in graphics.
    Medium,
    /// Everything on.
    High,
}

impl Quality {
    /// In the order of a menu.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Low, Self::Medium, Self::High];

    /// What a menu calls it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Auto => "Auto",
            Self::Low => "Low",
            Self::Medium => "Medium",
            Self::High => "High",
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mouse_sensitivity: Dial::new(1.0, 0.05..=4.0, 0.05, Unit::Times),
            pad_sensitivity: Dial::new(1.0, 0.25..=3.0, 0.05, Unit::Times),
            dead_zone: Dial::new(0.15, 0.0..=0.5, 0.01, Unit::Percent),
            invert_look: false,
            field_of_view: Dial::new(100.0, 60.0..=120.0, 1.0, Unit::Degrees),
            righting_speed: Dial::new(1.0, 0.25..=2.0, 0.05, Unit::Percent),
            turn_with_platforms: true,
            head_bob: false,
            centre_dot: true,
            still_sky: false,
            ui_scale: Dial::new(1.0, 0.75..=1.5, 0.05, Unit::Percent),
            full_screen: false,
            vsync: true,
            quality: Quality::Auto,
            timer: false,
            own_ghost: true,
            par_ghost: false,
            music_volume: Dial::new(0.75, 0.0..=1.0, 0.05, Unit::Percent),
            effects_volume: Dial::new(0.8, 0.0..=1.0, 0.05, Unit::Percent),
            game_speed: Dial::new(1.0, 0.5..=1.0, 0.1, Unit::Percent),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    /// Whether a time that is set under these is marked as assisted.
    pub fn is_assisted(&self) -> bool {
        self.game_speed.get() < 1.0
    }

    /// Has a running level show and steer its player as these say. It is cheap to call every frame.
    pub fn apply_view(&self, graph: &mut Graph) {
        let mut view = ViewSettings::default();
        view.mouse_sensitivity = self.mouse_sensitivity.get();
        view.invert_look = self.invert_look;
        view.field_of_view = Some(self.field_of_view.get());
        view.righting_speed = self.righting_speed.get();
        view.turn_with_platforms = self.turn_with_platforms;
        view.head_bob = self.head_bob;
        view.still_sky = self.still_sky;
        view.apply(graph);
    }
}

/// A name without the letter case, spaces and punctuation in which people's spellings differ.
pub(crate) fn plain(name: &str) -> String {
    let is_kept = |letter: &char| !letter.is_whitespace() && !"_-\"'".contains(*letter);
    name.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}
