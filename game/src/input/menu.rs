//! The controls of menus. They cannot be rebound, so no choice of bindings locks a player out.

use crate::controls::{Binding, PadControl as Pad};
use fyrox::keyboard::KeyCode as Key;
use strum::IntoEnumIterator;

/// Seconds before a held direction first repeats, and between repeats.
const FIRST_REPEAT: f32 = 0.4;
const NEXT_REPEAT: f32 = 0.09;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::EnumIter)]
pub enum MenuInput {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

impl MenuInput {
    /// Prompts name the first of each list.
    pub(super) fn controls(self) -> (&'static [Key], &'static [Pad]) {
        match self {
            Self::Up => (&[Key::ArrowUp, Key::KeyW], &[Pad::DPadUp, Pad::LeftStickUp]),
            Self::Down => (&[Key::ArrowDown, Key::KeyS], &[Pad::DPadDown, Pad::LeftStickDown]),
            Self::Left => (&[Key::ArrowLeft, Key::KeyA], &[Pad::DPadLeft, Pad::LeftStickLeft]),
            Self::Right => (&[Key::ArrowRight, Key::KeyD], &[Pad::DPadRight, Pad::LeftStickRight]),
            Self::Accept => (&[Key::Enter, Key::Space, Key::NumpadEnter], &[Pad::South]),
            Self::Back => (&[Key::Escape, Key::Backspace], &[Pad::East]),
        }
    }

    pub(super) fn of(binding: Binding) -> Option<Self> {
        Self::iter().find(|input| match binding {
            Binding::Key(key) => input.controls().0.contains(&key),
            Binding::Pad(control) => input.controls().1.contains(&control),
            Binding::Mouse(_) | Binding::Wheel(_) => false,
        })
    }
}

/// The direction that was pressed last, while it is held.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repeat {
    pub binding: Binding,
    input: MenuInput,
    seconds_left: f32,
}

impl Repeat {
    pub fn start(binding: Binding, input: MenuInput) -> Option<Self> {
        let repeats = !matches!(input, MenuInput::Accept | MenuInput::Back);
        repeats.then_some(Self { binding, input, seconds_left: FIRST_REPEAT })
    }

    /// Gives one move at most, so that a hitch does not make the focus jump.
    pub fn advance(&mut self, seconds: f32) -> Option<MenuInput> {
        self.seconds_left -= seconds;
        (self.seconds_left <= 0.0).then(|| {
            self.seconds_left = (self.seconds_left + NEXT_REPEAT).max(NEXT_REPEAT / 2.0);
            self.input
        })
    }
}
