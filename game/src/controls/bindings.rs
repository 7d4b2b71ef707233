//! What each action is bound to.

use super::{Action, Binding, Device, PadControl};
use fyrox::keyboard::KeyCode;

/// What an action is given if all of its defaults on a device are taken.
const SPARES: [Binding; 11] = [
    Binding::Key(KeyCode::KeyF),
    Binding::Key(KeyCode::KeyV),
    Binding::Key(KeyCode::KeyX),
    Binding::Key(KeyCode::KeyZ),
    Binding::Key(KeyCode::KeyG),
    Binding::Pad(PadControl::RightBumper),
    Binding::Pad(PadControl::West),
    Binding::Pad(PadControl::LeftTrigger),
    Binding::Pad(PadControl::East),
    Binding::Pad(PadControl::LeftStickPress),
    Binding::Pad(PadControl::RightStickPress),
];

/// One of the places that an action has for a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Key,
    OtherKey,
    Pad,
}

impl Slot {
    /// In the order of a menu's columns.
    pub const ALL: [Self; 3] = [Self::Key, Self::OtherKey, Self::Pad];

    pub fn device(self) -> Device {
        if self == Self::Pad { Device::Pad } else { Device::Keyboard }
    }
}

/// The bindings of every action. A control that is bound to two actions does both, and is a
/// conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<Binding>; Slot::ALL.len()]; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(Action::ALL.map(|action| {
            let (keys, pad) = action.default_controls();
            let key = |index| keys.get(index).copied();
            [key(0), key(1), Some(Binding::Pad(pad))]
        }))
    }
}

impl Bindings {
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

    /// Unbinds what an action shares with others on a device. If that leaves it nothing there, it
    /// gets a control that is free.
    pub(crate) fn resolve_conflicts(&mut self, action: Action, device: Device) {
        let slots = || Slot::ALL.into_iter().filter(move |slot| slot.device() == device);
        let mut kept: Vec<_> = slots()
            .filter(|&slot| self.conflicts(action, slot).is_empty())
            .filter_map(|slot| self.get(action, slot))
            .collect();
        let is_free = |it: &Binding| it.device() == device && self.actions_of(*it).next().is_none();
        kept.extend(SPARES.into_iter().find(is_free).filter(|_| kept.is_empty()));
        for (place, slot) in slots().enumerate() {
            self.set(action, slot, kept.get(place).copied());
        }
    }

    pub fn of(&self, action: Action) -> impl Iterator<Item = Binding> + use<> {
        self.0[action as usize].into_iter().flatten()
    }

    pub fn actions_of(&self, binding: Binding) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.of(action).any(|it| it == binding))
    }
}
