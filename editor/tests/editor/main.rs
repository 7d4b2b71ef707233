//! Every test of the editor, in one program because each takes long to link.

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
