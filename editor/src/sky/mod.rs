//! Tools for skies: adding layers and sprites, scattering and dragging them, and changing pictures.

mod add;
mod drag;
mod nodes;
mod panorama;
mod picture;

pub use add::{add_layer, add_sprite, drop_texture, scatter, scatter_copies};
pub use drag::SpriteDrag;
pub use nodes::is_in_sky;
pub use panorama::set_panorama;
pub use picture::{Picture, swap_picture};
