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

// What a designer attaches, and what a programmer calls.
mod api;
mod cursor;
mod input;
mod parallax;
mod plugin;
mod problem;
mod scripts;
mod view_settings;

// One scene's state: the simulation, and what is drawn from it.
mod interpolation;
mod kit_scene;
mod root_slot;
mod simulation;

// The simulation's subsystems. Each owns its data, and has `read` and `remove` for a node.
mod bodies;
mod characters;
mod dynamic;
mod fields;
mod joints;
mod movers;
mod one_way;
mod pads;

// What they are built on.
mod anchor;
mod change_tracking;
mod node_map;
mod nodes;
mod rotation_fold;
mod shared;
mod solver_groups;

pub use self::{
    api::{
        Character, CharacterMut, Forecast, Hit, Moved, Puppet, gravity_at, inspect, problems,
        refresh, true_pose,
    },
    characters::CharacterEvent,
    cursor::Cursor,
    input::Latch,
    parallax::{ParallaxLayer, ParallaxMode, Sky, SkyGradient},
    plugin::{KitPlugin, register_scripts},
    problem::Problem,
    scripts::{
        CharacterJumper, Driver, FieldShape, GravityBody, GravityField, Handling, KeepRotation,
        LaunchPad, MovingPlatform, OneWayPlatform, Orbit, PathEnd, PathPlatform, RigidbodyWalker,
        Spin, Steering,
    },
    view_settings::ViewSettings,
};
pub use planetwalk_motion::{Angle, Axis, Command};

#[doc(hidden)]
pub use self::{
    api::prepare_frame,
    nodes::{is_enabled, placement},
    parallax::LayerRay,
    problem::Fix,
};
