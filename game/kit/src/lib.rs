//! Fyrox scripts for walking on planets, riding platforms and parallax skies.
//!
//! Add [`KitPlugin`] to your executor and your editor, and attach the scripts to nodes.
//!
//! | for | see |
//! | --- | --- |
//! | characters | [`RigidbodyWalker`], [`CharacterJumper`] |
//! | gravity | [`GravityField`], [`GravityBody`] |
//! | platforms | [`MovingPlatform`], [`PathPlatform`], [`Spin`], [`Orbit`], [`OneWayPlatform`], [`LaunchPad`] |
//! | skies and backdrops | [`ParallaxLayer`], [`Sky`] |
//! | a running character | [`Character`], [`CharacterMut`] |
//! | your own input | [`Command`], [`Latch`], [`Cursor`], [`ViewSettings`] |
//! | a running scene | [`true_pose`], [`gravity_at`], [`problems`], [`refresh`] |
//! | a scene's future and its mistakes | [`Forecast`], [`inspect`] |
//!
//! Units are metres, seconds and degrees. A node faces +Z, its up is +Y and its right is -X.
//!
//! Scripts, [`Handling`] and [`Command`] may gain fields, so end a literal with
//! `..Default::default()`. Items that are hidden from these pages serve Planetwalk's own game and
//! editor, and may change in any version.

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
    problem::Problem,
    scene::{gravity_at, problems, refresh, true_pose},
    scripts::{
        CharacterJumper, Driver, FieldShape, GravityBody, GravityField, Handling, KeepRotation,
        LaunchPad, MovingPlatform, OneWayPlatform, Orbit, PathEnd, PathPlatform, RigidbodyWalker,
        Spin, Steering, register_scripts,
    },
    view_settings::ViewSettings,
};
pub use planetwalk_motion::{Angle, Axis, Command};

#[doc(hidden)]
pub use self::{
    nodes::{is_enabled, placement},
    parallax::LayerRay,
    problem::Fix,
    scene::prepare_frame,
};
