//! Planetwalk, the game: what a level is made of, and how to build, check and play one from code.
//!
//! | to | use |
//! | --- | --- |
//! | make a scene a level | the scripts in [`rules`] and [`planet`] |
//! | make art show the state of a switch | the scripts in [`indicators`] |
//! | add what the editor's menu adds | [`build`] |
//! | find and read levels | [`LevelFolder`], and a [`LevelLoader`] from an engine with [`GamePlugin`] and the kit's plugin |
//! | find their mistakes | [`LevelLoader::check`], or [`check::level`] for a scene in memory |
//! | play one with no window | [`Trial`], with the commands of a [`replay`] or your own |
//! | prove that one can be finished | [`route::find`] |
//!
//! What is not shown here serves the game's own program, editor and tests, and may change.

#[doc(hidden)]
pub mod controls;
#[doc(hidden)]
pub mod graphics;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod settings;

mod app;
mod campaign;
#[doc(hidden)]
pub mod effects;
mod medals;
mod menu;
mod model;
mod platform;
mod plugin;
mod sound;
mod spelling;
mod thumbnails;
mod ui;

pub use self::plugin::GamePlugin;
#[doc(hidden)]
pub use self::{
    app::{AppEvent, LaunchOptions, ShippedLevels, StartMode},
    sound::silence_alsa,
    ui::ErrorWindow,
};
pub use planetwalk_level::{
    Level, LevelError, LevelFolder, LevelLoader, Listing, Trial, build, check, indicators, planet,
    replay, route, rules, scenery,
};
