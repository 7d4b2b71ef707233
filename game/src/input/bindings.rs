//! What each action is bound to.

use super::{Action, Binding, Device, PadControl};
use fyrox::keyboard::KeyCode;

/// One of the places that an action has for a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A key or a button of the mouse.
    Key,
    /// A second one.
    OtherKey,
    /// A control of the pad.
    Pad,
}

impl Slot {
    /// In the order of a menu's columns.
    pub const ALL: [Self; 3] = [Self::Key, Self::OtherKey, Self::Pad];

    /// Whose bindings it holds.
    pub fn device(self) -> Device {
        if self == Self::Pad { Device::Pad } else { Device::Keyboard }
    }
}

/// The bindings of every action. One that is given to two actions does both, and is a conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<Binding>; Slot::ALL.len()]; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        use {KeyCode::*, PadControl as Pad};
        Self(Action::ALL.map(|action| {
            let (key, other, pad) = match action {
                Action::Forward => (KeyW, Some(ArrowUp), Pad::LeftStickUp),
                Action::Back => (KeyS, Some(ArrowDown), Pad::LeftStickDown),
                Action::Left => (KeyA, Some(ArrowLeft), Pad::LeftStickLeft),
                Action::Right => (KeyD, Some(ArrowRight), Pad::LeftStickRight),
                Action::Jump => (Space, None, Pad::South),
                Action::Drop => (KeyQ, Some(ControlLeft), Pad::East),
                Action::Sprint => (ShiftLeft, Some(ShiftRight), Pad::LeftTrigger),
                Action::Restart => (KeyR, None, Pad::North),
                Action::Pause => (Escape, Some(KeyP), Pad::Start),
                Action::LookUp => (KeyI, None, Pad::RightStickUp),
                Action::LookDown => (KeyK, None, Pad::RightStickDown),
                Action::LookLeft => (KeyJ, None, Pad::RightStickLeft),
                Action::LookRight => (KeyL, None, Pad::RightStickRight),
            };
            [Some(Binding::Key(key)), other.map(Binding::Key), Some(Binding::Pad(pad))]
        }))
    }
}

impl Bindings {
    /// What is in a slot.
    pub fn get(&self, action: Action, slot: Slot) -> Option<Binding> {
        self.0[action as usize][slot as usize]
    }

    /// Fills or empties a slot. A binding of the other device, or with no name, is ignored.
    pub fn set(&mut self, action: Action, slot: Slot, binding: Option<Binding>) {
        if binding.is_none_or(|it| it.device() == slot.device() && it.name().is_some()) {
            self.0[action as usize][slot as usize] = binding;
        }
    }

    /// The other actions that have the binding in this slot.
    pub fn conflicts(&self, action: Action, slot: Slot) -> Vec<Action> {
        let sharing = self.get(action, slot).into_iter().flat_map(|it| self.actions_of(it));
        sharing.filter(|&other| other != action).collect()
    }

    /// All that an action is bound to.
    pub fn of(&self, action: Action) -> impl Iterator<Item = Binding> + use<> {
        self.0[action as usize].into_iter().flatten()
    }

    pub(super) fn actions_of(&self, binding: Binding) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.of(action).any(|it| it == binding))
    }
}
