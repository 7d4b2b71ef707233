//! What the devices tell the game, and what the game tells them.

use super::MenuInput;
use crate::controls::{Action, Binding, Slot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The devices navigate a menu, and the cursor is free.
    #[default]
    Menu,
    /// The devices drive the player, and the cursor is captured.
    Playing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    /// Only in [`Mode::Menu`].
    Menu(MenuInput),
    /// [`Action::Restart`] or [`Action::Pause`]. In a menu, only from a control that menus do not
    /// use.
    Action(Action),
    /// The press that a capture waited for, or `None` for Delete, which empties the slot.
    Captured(Action, Slot, Option<Binding>),
    /// The player pressed Esc, or something on the other device, or nothing for some seconds.
    CaptureCancelled,
    /// F11 or Alt+Enter.
    ToggleFullScreen,
    PadPlugged,
    /// The pad that was steering.
    PadUnplugged,
}
