//! Fyrox scripts for walking on planets, riding platforms and parallax skies.
//!
//! Add [`KitPlugin`] to your executor and your editor, and attach the scripts to nodes.
//!
//! | for | see |
//! | --- | --- |
//! | characters | [`RigidbodyWalker`], [`CharacterJumper`] |
//! | gravity | [`GravityField`], [`GravityBody`] |
//! | platforms | [`MovingPlatform`], [`PathPlatform`], [`Spin`], [`Orbit`], [`OneWayPlatform`], [`LaunchPad`] |
//! | speed | [`Handling`], [`TetherAnchor`] |
//! | a world that reacts | [`Switch`], [`Powered`], [`Crumble`], [`Surface`] |
//! | skies and backdrops | [`ParallaxLayer`], [`Sky`] |
//! | a running character | [`Character`], [`CharacterMut`] |
//! | your own input | [`Command`], [`Latch`], [`Cursor`], [`ViewSettings`] |
//! | a running scene | [`true_pose`], [`drawn_pose`], [`gravity_at`], [`overlaps`], [`problems`], [`refresh`], [`SavedState`] |
//! | its switches | [`is_switch_on`], [`set_switch`], [`scene_events`], [`SavedSwitches`] |
//! | your own tests | [`Headless`] |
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
mod headless;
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
mod power;
mod tether_anchors;

// What they are built on.
mod change_tracking;
mod node_map;
mod nodes;
mod rotation_fold;
mod shared;
mod solver_groups;
mod tracking;

pub use self::{
    api::{
        Character, CharacterMut, Forecast, Hit, Moved, Puppet, RestoreError, SavedState,
        SavedSwitches, crumble_state, drawn_pose, exists, gravity_at, has_power, inspect,
        is_switch_on, overlaps, problems, refresh, scene_events, set_switch, timer_left, true_pose,
    },
    characters::CharacterEvent,
    cursor::Cursor,
    headless::Headless,
    input::Latch,
    parallax::{ParallaxLayer, ParallaxMode, Sky, SkyGradient},
    plugin::{KitPlugin, register_scripts},
    power::{CrumbleState, SceneEvent},
    problem::Problem,
    scripts::{
        CharacterJumper, Crumble, Driver, FieldShape, GravityBody, GravityField, Handling,
        KeepRotation, LaunchPad, MovingPlatform, OneWayPlatform, Orbit, PathEnd, PathPlatform,
        PowerEffect, PowerRule, Powered, RigidbodyWalker, Spin, Steering, Surface, Switch,
        SwitchMode, SwitchShape, TetherAnchor,
    },
    view_settings::ViewSettings,
};
pub use planetwalk_motion::{Angle, Axis, Command};

#[doc(hidden)]
pub use self::{
    api::{add_sources, prepare_frame},
    headless::{ResourceCycleBreaker, Stepper, TickDriver},
    nodes::{is_enabled, placement},
    parallax::{LayerRay, SpriteHit},
    problem::Fix,
};
