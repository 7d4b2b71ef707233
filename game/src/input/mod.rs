//! Reading the keyboard, the mouse and gamepads, and turning them into commands and menu input.

mod devices;
mod event;
mod gameplay;
mod labels;
mod menu;
mod pad;
mod signal;
mod sticks;
#[cfg(test)]
mod tests;

pub use self::{
    devices::Devices,
    event::{InputEvent, Mode},
    menu::MenuInput,
    signal::Signal,
    sticks::Stick,
};
