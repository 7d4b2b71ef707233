//! The editor's camera: a scene's first view, and which way is up.

mod first_view;
mod up;
mod up_file;

pub use first_view::choose_view;
pub use up::{level_to_gravity, level_to_world};
