//! The player's keys, as one command a tick.

use fyrox::keyboard::KeyCode;
use planetwalk_motion::{Axis, Command};

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Drop,
    Sprint,
    Slide,
    Tether,
}

/// By their places on the keyboard, whatever is printed on them.
const KEYS: [(KeyCode, Action); 15] = [
    (KeyCode::KeyW, Action::Forward),
    (KeyCode::ArrowUp, Action::Forward),
    (KeyCode::KeyS, Action::Back),
    (KeyCode::ArrowDown, Action::Back),
    (KeyCode::KeyA, Action::Left),
    (KeyCode::ArrowLeft, Action::Left),
    (KeyCode::KeyD, Action::Right),
    (KeyCode::ArrowRight, Action::Right),
    (KeyCode::Space, Action::Jump),
    (KeyCode::KeyQ, Action::Drop),
    (KeyCode::ControlLeft, Action::Drop),
    (KeyCode::ShiftLeft, Action::Sprint),
    (KeyCode::ShiftRight, Action::Sprint),
    (KeyCode::KeyC, Action::Slide),
    (KeyCode::KeyE, Action::Tether),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Keyboard([Latch; KEYS.len()]);

/// A key or button as ticks see it. Each press lasts for at least one tick and follows at least
/// one without it, so none is lost however frames and ticks fall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Latch {
    is_down: bool,
    /// Presses that no tick has seen yet.
    presses: u8,
    /// What the last tick was given.
    was_sent: bool,
}

impl Latch {
    /// Sets the key's state. Call it as events arrive.
    pub fn set(&mut self, is_down: bool) {
        self.presses = self.presses.saturating_add((is_down && !self.is_down).into());
        self.is_down = is_down;
    }

    /// Whether the key counts as down in the next tick. Call it once a tick.
    pub fn sample(&mut self) -> bool {
        self.was_sent = if self.presses > 0 { !self.was_sent } else { self.is_down };
        self.presses = self.presses.saturating_sub(self.was_sent.into());
        self.was_sent
    }
}

impl Keyboard {
    pub fn set(&mut self, code: KeyCode, is_down: bool) {
        if let Some(index) = KEYS.iter().position(|(key, _)| *key == code) {
            self.0[index].set(is_down);
        }
    }

    pub fn release_all(&mut self) {
        *self = Self::default();
    }

    /// The command for the next tick.
    pub fn sample(&mut self) -> Command {
        let down = self.0.each_mut().map(Latch::sample);
        let is =
            |action| KEYS.iter().zip(down).any(|((_, does), is_down)| is_down && *does == action);
        let axis = |more, less| Axis::new(f32::from(is(more)) - f32::from(is(less)));
        Command {
            forward: axis(Action::Forward, Action::Back),
            right: axis(Action::Right, Action::Left),
            jump: is(Action::Jump),
            drop: is(Action::Drop),
            sprint: is(Action::Sprint),
            slide: is(Action::Slide),
            tether: is(Action::Tether),
            ..Command::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jumps(keyboard: &mut Keyboard) -> [bool; 5] {
        [(); 5].map(|()| keyboard.sample().jump)
    }

    #[test]
    fn two_taps_between_ticks_are_two_presses() {
        let mut keyboard = Keyboard::default();
        for is_down in [true, false, true, false] {
            keyboard.set(KeyCode::Space, is_down);
        }
        assert_eq!(jumps(&mut keyboard), [true, false, true, false, false]);
    }

    #[test]
    fn letting_go_and_pressing_again_between_ticks_is_a_new_press() {
        let mut keyboard = Keyboard::default();
        keyboard.set(KeyCode::Space, true);
        assert_eq!(jumps(&mut keyboard), [true; 5]);
        for is_down in [false, true] {
            keyboard.set(KeyCode::Space, is_down);
        }
        assert_eq!(jumps(&mut keyboard), [false, true, true, true, true]);
    }

    #[test]
    fn an_action_lasts_while_either_of_its_keys_is_down() {
        let mut keyboard = Keyboard::default();
        keyboard.set(KeyCode::KeyW, true);
        keyboard.set(KeyCode::ArrowUp, true);
        keyboard.sample();
        keyboard.set(KeyCode::KeyW, false);
        assert_eq!(keyboard.sample().forward, Axis::FULL);
        keyboard.release_all();
        assert_eq!(keyboard.sample(), Command::default());
    }
}
