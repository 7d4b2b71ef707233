//! The menu's tools that add to a level.

mod level;
mod object;
mod world;

pub use level::new_level;
pub use object::{
    Object, is_player, platforms, players, powered_objects, rule_objects, surfaces, switches,
};
pub use world::{WORLDS, add_world, change_planets, reseed_planets};
