//! One key, button or stick direction.

use super::{PadControl, names};
use crate::spelling::normalize;
use fyrox::{event::MouseButton, keyboard::KeyCode};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Includes the mouse.
    #[default]
    Keyboard,
    Pad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wheel {
    Up,
    Down,
}

/// Something that can be pressed. A notch of the wheel is a tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// By its place on the keyboard, whatever is printed on it.
    Key(KeyCode),
    Mouse(MouseButton),
    Wheel(Wheel),
    Pad(PadControl),
}

impl Binding {
    pub fn device(self) -> Device {
        if matches!(self, Self::Pad(_)) { Device::Pad } else { Device::Keyboard }
    }

    /// The name in the settings file. A control that has none cannot be bound.
    pub fn name(self) -> Option<&'static str> {
        names::all().find(|(binding, _)| *binding == self).map(|(_, name)| name)
    }

    /// Finds a control by any spelling of its name, or by the engine's name for a key.
    pub fn named(name: &str, device: Device) -> Option<Self> {
        let wanted = normalize(name);
        let is_meant = |(binding, name): &(Self, &str)| {
            normalize(name) == wanted
                || matches!(binding, Self::Key(code) if normalize(&format!("{code:?}")) == wanted)
        };
        let mut candidates = names::all().filter(|(binding, _)| binding.device() == device);
        candidates.find(is_meant).map(|(binding, _)| binding)
    }
}
