//! The `planetwalk` program, as a player meets it.

mod check;
mod command_line;
mod falling;
mod game;
mod manners;
mod menus;
pub mod own_art;
mod own_levels;
mod own_models;
pub mod packs;
pub mod project;
mod prove;
mod publish;
mod replays;
mod routes;
#[cfg(target_os = "linux")]
mod same_bits;
mod screenshot;
#[cfg(target_os = "linux")]
mod sound;
pub mod stock;
mod untrusted;
mod window;

use self::{
    game::Game,
    project::*,
    replays::{course, replay_headless},
};
use executor::DataFolder;
use fyrox::{
    core::{algebra::Vector3, log::Log},
    graph::SceneGraph,
    scene::{Scene, collider::ColliderShape, rigidbody::RigidBodyType},
};
use planetwalk_game::{
    Listing, Trial,
    replay::Replay,
    rules::{Goal, Hint},
    save::SavedProgress,
};
use planetwalk_kit::RigidbodyWalker;
use planetwalk_tests::desktop::{Desktop, Process, eventually};
use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};
