//! The keys and mouse buttons that can be bound, and every control's name in the settings file.

use super::{Binding, PadControl, Wheel};
use fyrox::{event::MouseButton, keyboard::KeyCode, keyboard::KeyCode::*};

pub(super) fn all() -> impl Iterator<Item = (Binding, &'static str)> {
    let keys = KEYS.iter().map(|&(code, name)| (Binding::Key(code), name));
    keys.chain(MOUSE).chain(PadControl::NAMED.iter().map(|&(it, name)| (Binding::Pad(it), name)))
}

/// Each key is named for what a US keyboard has in its place.
#[rustfmt::skip]
const KEYS: &[(KeyCode, &str)] = &[
    (KeyA, "A"), (KeyB, "B"), (KeyC, "C"), (KeyD, "D"), (KeyE, "E"), (KeyF, "F"), (KeyG, "G"),
    (KeyH, "H"), (KeyI, "I"), (KeyJ, "J"), (KeyK, "K"), (KeyL, "L"), (KeyM, "M"), (KeyN, "N"),
    (KeyO, "O"), (KeyP, "P"), (KeyQ, "Q"), (KeyR, "R"), (KeyS, "S"), (KeyT, "T"), (KeyU, "U"),
    (KeyV, "V"), (KeyW, "W"), (KeyX, "X"), (KeyY, "Y"), (KeyZ, "Z"),
    (Digit0, "0"), (Digit1, "1"), (Digit2, "2"), (Digit3, "3"), (Digit4, "4"),
    (Digit5, "5"), (Digit6, "6"), (Digit7, "7"), (Digit8, "8"), (Digit9, "9"),
    (F1, "F1"), (F2, "F2"), (F3, "F3"), (F4, "F4"), (F5, "F5"), (F6, "F6"),
    (F7, "F7"), (F8, "F8"), (F9, "F9"), (F10, "F10"), (F11, "F11"), (F12, "F12"),
    (ArrowUp, "Up"), (ArrowDown, "Down"), (ArrowLeft, "Left"), (ArrowRight, "Right"),
    (Space, "Space"), (Enter, "Enter"), (Escape, "Esc"), (Tab, "Tab"), (Backspace, "Backspace"),
    (ShiftLeft, "Shift"), (ControlLeft, "Ctrl"), (AltLeft, "Alt"), (CapsLock, "Caps Lock"),
    (ShiftRight, "Right Shift"), (ControlRight, "Right Ctrl"), (AltRight, "Right Alt"),
    (Insert, "Insert"), (Delete, "Delete"), (Home, "Home"), (End, "End"), (Pause, "Pause"),
    (PageUp, "Page Up"), (PageDown, "Page Down"), (ContextMenu, "Menu"),
    (Backquote, "Backquote"), (Minus, "Minus"), (Equal, "Equals"), (Backslash, "Backslash"),
    (BracketLeft, "Left Bracket"), (BracketRight, "Right Bracket"), (Semicolon, "Semicolon"),
    (Quote, "Quote"), (Comma, "Comma"), (Period, "Period"), (Slash, "Slash"),
    (IntlBackslash, "Left Backslash"), (IntlRo, "Ro"), (IntlYen, "Yen"),
    (Numpad0, "Num 0"), (Numpad1, "Num 1"), (Numpad2, "Num 2"), (Numpad3, "Num 3"),
    (Numpad4, "Num 4"), (Numpad5, "Num 5"), (Numpad6, "Num 6"), (Numpad7, "Num 7"),
    (Numpad8, "Num 8"), (Numpad9, "Num 9"), (NumpadAdd, "Num Plus"), (NumpadSubtract, "Num Minus"),
    (NumpadMultiply, "Num Times"), (NumpadDivide, "Num Divide"), (NumpadDecimal, "Num Point"),
    (NumpadEnter, "Num Enter"),
];

const MOUSE: [(Binding, &str); 7] = [
    (Binding::Mouse(MouseButton::Left), "Left Click"),
    (Binding::Mouse(MouseButton::Right), "Right Click"),
    (Binding::Mouse(MouseButton::Middle), "Middle Click"),
    (Binding::Mouse(MouseButton::Back), "Mouse 4"),
    (Binding::Mouse(MouseButton::Forward), "Mouse 5"),
    (Binding::Wheel(Wheel::Up), "Wheel Up"),
    (Binding::Wheel(Wheel::Down), "Wheel Down"),
];

#[test]
fn every_name_gives_its_own_control_back() {
    for (binding, name) in all() {
        assert_eq!(Binding::named(name, binding.device()), Some(binding));
    }
}
