//! The menu's tools that add to a level.

mod level;
mod object;
mod world;

pub use level::new_level;
pub use object::{Object, is_player, platforms, players, rule_objects};
pub use world::{WORLDS, add_world, change_planets, reseed_planets};
