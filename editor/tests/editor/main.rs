//! Every test of the editor, in one program because each takes long to link: `cargo test -p editor`.
//!
//! They click the real editor's menus and drag its mouse through a [`desk::Desk`], with no window and
//! each on its own copy of `data`.

mod command_line;
mod desk;
mod hands;
mod inspector;
mod menu;
mod opening;
mod placing;
mod planets;
mod playing;
mod proving;
mod skies;
