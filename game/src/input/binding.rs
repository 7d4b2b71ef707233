//! One key, button or direction, and its name.

use super::{PadControl, keys::KEYS};
use crate::settings::plain;
use fyrox::{event::MouseButton, keyboard::KeyCode};

/// What a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    /// Any gamepad.
    Pad,
}

/// A way to roll the mouse's wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wheel {
    /// Away from the player.
    Up,
    /// Toward them.
    Down,
}

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// By its place on the keyboard, whatever is printed on it.
    Key(KeyCode),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A notch of the wheel is a tap.
    Wheel(Wheel),
    /// A button of a pad, or a direction of one of its sticks.
    Pad(PadControl),
}

const MOUSE: [(Binding, &str); 7] = [
    (Binding::Mouse(MouseButton::Left), "Left Click"),
    (Binding::Mouse(MouseButton::Right), "Right Click"),
    (Binding::Mouse(MouseButton::Middle), "Middle Click"),
    (Binding::Mouse(MouseButton::Back), "Mouse 4"),
    (Binding::Mouse(MouseButton::Forward), "Mouse 5"),
    (Binding::Wheel(Wheel::Up), "Wheel Up"),
    (Binding::Wheel(Wheel::Down), "Wheel Down"),
];

impl Binding {
    /// What it is on.
    pub fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Pad } else { Device::Keyboard }
    }

    /// What the settings file calls it. One that has no name cannot be bound.
    pub fn name(self) -> Option<&'static str> {
        Self::all().find(|(binding, _)| *binding == self).map(|(_, name)| name)
    }

    /// The one of this name, in any letter case. The engine's names for keys do as well.
    pub fn named(name: &str, device: Device) -> Option<Self> {
        let wanted = plain(name);
        let is_meant = |(binding, name): &(Self, &str)| {
            plain(name) == wanted
                || matches!(binding, Self::Key(code) if plain(&format!("{code:?}")) == wanted)
        };
        let mut candidates = Self::all().filter(|(binding, _)| binding.device() == device);
        candidates.find(is_meant).map(|(binding, _)| binding)
    }

    fn all() -> impl Iterator<Item = (Self, &'static str)> {
        let keys = KEYS.iter().map(|&(code, name)| (Self::Key(code), name));
        let pad = PadControl::NAMED.map(|(control, name)| (Self::Pad(control), name));
        keys.chain(MOUSE).chain(pad)
    }
}
