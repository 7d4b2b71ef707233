//! Every test of the editor, in one program because each takes long to link.

mod command_line;
mod desk;
mod inspector;
mod opening;
mod proving;
