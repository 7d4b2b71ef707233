//! The menu's tools that add to a level.

mod level;
mod object;
mod own_model;
mod settings;
mod stardust;
mod world;

pub use level::{free_level_path, new_level};
pub use object::{
    Object, commit_model, is_player, platforms, players, powered_objects, rule_objects, surfaces,
    switches,
};
pub use own_model::{add_own_planet, add_own_prop};
pub use settings::{set_music, show_publishing};
pub use stardust::Trail;
pub use world::{WORLDS, add_world, change_planets, reseed_planets};
