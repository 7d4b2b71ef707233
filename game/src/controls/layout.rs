//! What the player's keyboard layout puts on the letter keys.
//!
//! Bindings name a key by its place. The system tells its letter only when it is pressed.

use super::Binding;
use fyrox::keyboard::KeyCode;
use std::collections::BTreeMap;

/// The keys that have been seen to have another letter than on a US keyboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout(BTreeMap<KeyCode, char>);

fn us_letter(code: KeyCode) -> Option<char> {
    Binding::Key(code).name()?.parse().ok()
}

impl Layout {
    /// A letter that contradicts what is known means a new layout, so all else is forgotten.
    pub fn learn(&mut self, code: KeyCode, letter: char) {
        if !letter.is_ascii_alphabetic() {
            return;
        }
        let letter = letter.to_ascii_uppercase();
        if self.0.iter().any(|(&key, &known)| (key == code) != (known == letter)) {
            self.0.clear();
        }
        if us_letter(code) != Some(letter) {
            self.0.insert(code, letter);
        }
    }

    /// The letter on a key, if it is not the US one. AZERTY and QWERTZ swap letters in pairs, so a
    /// key whose own letter has been seen elsewhere is taken to have that key's.
    pub fn letter(&self, code: KeyCode) -> Option<char> {
        let swapped = || self.moved().find(|&(_, letter)| us_letter(code) == Some(letter));
        self.0
            .get(&code)
            .copied()
            .or_else(|| us_letter(swapped()?.0).filter(char::is_ascii_alphabetic))
    }

    pub fn moved(&self) -> impl Iterator<Item = (KeyCode, char)> {
        self.0.iter().map(|(&code, &letter)| (code, letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use KeyCode::*;

    #[test]
    fn walking_on_azerty_names_the_drop_key_too_until_the_layout_changes() {
        let mut layout = Layout::default();
        for (code, letter) in [(KeyW, 'z'), (KeyA, 'q'), (KeyS, 's'), (KeyM, ',')] {
            layout.learn(code, letter);
        }
        let letters = [KeyW, KeyA, KeyS, KeyQ].map(|code| layout.letter(code));
        assert_eq!(letters, [Some('Z'), Some('Q'), None, Some('A')]);
        layout.learn(KeyQ, 'q');
        assert_eq!(layout, Layout::default());
    }
}
