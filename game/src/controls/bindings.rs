//! What each action is bound to.

use super::{Action, Binding, Device};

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
            let key = |index| keys.get(index).copied().map(Binding::Key);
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

    pub fn of(&self, action: Action) -> impl Iterator<Item = Binding> + use<> {
        self.0[action as usize].into_iter().flatten()
    }

    pub fn actions_of(&self, binding: Binding) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.of(action).any(|it| it == binding))
    }
}
