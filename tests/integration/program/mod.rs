//! The `planetwalk` program, as a player meets it.

mod check;
mod command_line;
mod falling;
mod game;
mod menus;
pub mod project;
mod replays;
mod routes;
mod screenshot;
#[cfg(target_os = "linux")]
mod sound;
pub mod stock;
mod untrusted;
mod window;
