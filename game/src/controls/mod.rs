//! The actions, the keys and buttons that can be bound to them, and their names in the settings
//! file.

mod action;
mod binding;
mod bindings;
mod layout;
mod names;
mod pad;

pub use self::{
    action::Action,
    binding::{Binding, Device, Wheel},
    bindings::{Bindings, Slot},
    layout::Layout,
    pad::PadControl,
};
