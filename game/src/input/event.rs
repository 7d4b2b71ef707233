//! What the devices tell the game, and what it tells them.

use super::{Action, Binding, MenuInput, Slot};

/// What the devices are being used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// They make moves in a menu, and the cursor is free.
    #[default]
    Menu,
    /// They steer the player, and the cursor is held.
    Playing,
}

/// Something for the game to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    /// Only in [`Mode::Menu`].
    Menu(MenuInput),
    /// [`Action::Restart`] or [`Action::Pause`]. In a menu, only from a control that it has no use for.
    Action(Action),
    /// What [`Devices::capture`](super::Devices::capture) waited for. It is the caller's to put in the settings.
    Captured {
        /// As asked.
        action: Action,
        /// As asked.
        slot: Slot,
        /// None if the player pressed Delete, to empty the slot.
        binding: Option<Binding>,
    },
    /// The player pressed Esc, or something on the other device, or nothing for some seconds.
    CaptureCancelled,
    /// Another window has the keyboard.
    FocusLost,
    /// A pad has been plugged in.
    PadPlugged,
    /// A pad has gone, and all that was held on it is let go.
    PadUnplugged,
}
