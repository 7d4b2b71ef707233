//! The table of actions.

use super::PadControl as Pad;
use fyrox::keyboard::KeyCode::{self, *};

/// Declares [`Action`] from one row for each.
macro_rules! actions {
    ($($action:ident: $key:literal, $label:literal, $keys:expr, $pad:expr;)*) => {
        /// Something that a key or a button can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action),* }

        impl Action {
            /// In the order of the menu.
            pub const ALL: [Self; [$($key),*].len()] = [$(Self::$action),*];

            /// The name in the settings file, and between braces in a hint.
            pub fn key(self) -> &'static str {
                match self { $(Self::$action => $key),* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$action => $label),* }
            }

            pub(super) fn default_controls(self) -> (&'static [KeyCode], Pad) {
                match self { $(Self::$action => (&$keys, $pad)),* }
            }
        }
    };
}

actions! {
    Forward: "forward", "Forward", [KeyW, ArrowUp], Pad::LeftStickUp;
    Back: "back", "Back", [KeyS, ArrowDown], Pad::LeftStickDown;
    Left: "left", "Left", [KeyA, ArrowLeft], Pad::LeftStickLeft;
    Right: "right", "Right", [KeyD, ArrowRight], Pad::LeftStickRight;
    Jump: "jump", "Jump", [Space], Pad::South;
    Drop: "drop", "Drop", [KeyQ, ControlLeft], Pad::East;
    Sprint: "sprint", "Sprint", [ShiftLeft, ShiftRight], Pad::LeftTrigger;
    Restart: "restart", "Restart", [KeyR], Pad::North;
    Pause: "pause", "Pause", [Escape, KeyP], Pad::Start;
    LookUp: "look_up", "Look up", [KeyI], Pad::RightStickUp;
    LookDown: "look_down", "Look down", [KeyK], Pad::RightStickDown;
    LookLeft: "look_left", "Look left", [KeyJ], Pad::RightStickLeft;
    LookRight: "look_right", "Look right", [KeyL], Pad::RightStickRight;
}
