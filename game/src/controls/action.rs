//! The table of actions.

use super::{
    Binding::{self, Key, Mouse},
    PadControl as Pad,
};
use crate::platform::SECOND_DROP_KEY;
use fyrox::{event::MouseButton, keyboard::KeyCode::*};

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

            pub(super) fn default_controls(self) -> (&'static [Binding], Pad) {
                match self { $(Self::$action => (&$keys, $pad)),* }
            }
        }
    };
}

actions! {
    Forward: "forward", "Forward", [Key(KeyW), Key(ArrowUp)], Pad::LeftStickUp;
    Back: "back", "Back", [Key(KeyS), Key(ArrowDown)], Pad::LeftStickDown;
    Left: "left", "Left", [Key(KeyA), Key(ArrowLeft)], Pad::LeftStickLeft;
    Right: "right", "Right", [Key(KeyD), Key(ArrowRight)], Pad::LeftStickRight;
    Jump: "jump", "Jump", [Key(Space)], Pad::South;
    Slide: "slide", "Slide", [Mouse(MouseButton::Right), Key(KeyC)], Pad::LeftBumper;
    Tether: "tether", "Tether", [Mouse(MouseButton::Left), Key(KeyE)], Pad::RightTrigger;
    Drop: "drop", "Drop", [Key(KeyQ), Key(SECOND_DROP_KEY)], Pad::East;
    Sprint: "sprint", "Sprint", [Key(ShiftLeft), Key(ShiftRight)], Pad::LeftTrigger;
    Respawn: "respawn", "Last beacon", [Key(KeyT)], Pad::West;
    Restart: "restart", "Restart", [Key(KeyR)], Pad::North;
    Pause: "pause", "Pause", [Key(Escape), Key(KeyP)], Pad::Start;
    LookUp: "look_up", "Look up", [Key(KeyI)], Pad::RightStickUp;
    LookDown: "look_down", "Look down", [Key(KeyK)], Pad::RightStickDown;
    LookLeft: "look_left", "Look left", [Key(KeyJ)], Pad::RightStickLeft;
    LookRight: "look_right", "Look right", [Key(KeyL)], Pad::RightStickRight;
}
