//! Keyboard, mouse and gamepad: what each control does, and what the player is doing with them.

mod action;
mod binding;
mod bindings;
mod devices;
mod event;
mod keys;
mod labels;
mod menu;
mod pad;
mod signal;
mod sticks;
mod walking;

pub use self::{
    action::Action,
    binding::{Binding, Device, Wheel},
    bindings::{Bindings, Slot},
    devices::Devices,
    event::{InputEvent, Mode},
    menu::MenuInput,
    pad::{PadControl, Stick},
    signal::Signal,
};

#[cfg(test)]
mod tests;
