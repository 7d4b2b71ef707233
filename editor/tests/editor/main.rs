//! Every test of the editor, in one program because each program takes long to link.
//!
//! They click the real editor's menus and drag its mouse through a [`fixture::Fixture`], with no
//! window and each on its own copy of `data`.

mod fixture;
mod scenes;
mod ui_driver;
mod wiring;

mod command_line;
mod connect;
mod find_route;
mod gizmos;
mod holding;
mod inspector;
mod jump_preview;
mod kit_alone;
mod menu;
mod mistakes;
mod opening;
mod own_art;
mod pasting;
mod placing;
mod planets;
mod playing;
mod pointing;
mod shortcuts;
mod skies;
