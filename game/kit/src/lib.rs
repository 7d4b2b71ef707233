//! Fyrox scripts for walking on planets, riding platforms and parallax skies.
//!
//! Add [`KitPlugin`] to your executor and your editor, and attach the scripts to nodes. Code talks
//! to a running character through [`Character`] and [`CharacterMut`].
//!
//! Scripts may gain fields, so end a literal with `..Default::default()`. Items that are hidden from
//! these pages serve Planetwalk's own game and editor, and may change in any version.

mod character;
mod cursor;
mod fields;
mod forecast;
mod input;
mod node_map;
mod nodes;
mod pads;
mod parallax;
mod physics;
mod plugin;
mod problem;
mod rails;
mod scene;
mod scripts;
mod stage;
mod view_settings;

pub use self::{
    character::{Character, CharacterEvent, CharacterMut, Hit, Moved},
    cursor::Cursor,
    forecast::{Forecast, Puppet, inspect},
    input::Latch,
    parallax::{ParallaxLayer, ParallaxMode, Sky, SkyGradient},
    plugin::KitPlugin,
    problem::{Fix, Problem},
    scene::{gravity_at, prepare_frame, problems, refresh, true_pose},
    scripts::*,
    view_settings::ViewSettings,
};
pub use planetwalk_motion::{Angle, Axis, Command};

#[doc(hidden)]
pub use self::parallax::LayerRay;
