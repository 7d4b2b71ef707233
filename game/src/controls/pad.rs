//! The table of a gamepad's controls.

/// Declares [`PadControl`] from each control, its name in the settings file and its gilrs button.
macro_rules! pad_controls {
    ($($control:ident: $name:literal $(= $button:ident)?,)*) => {
        /// A button of a pad, by its place, or a direction of a stick.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum PadControl { $($control),* }

        impl PadControl {
            pub(super) const NAMED: &[(Self, &str)] = &[$((Self::$control, $name)),*];

            pub fn of(button: gilrs::Button) -> Option<Self> {
                match button { $($(gilrs::Button::$button => Some(Self::$control),)?)* _ => None }
            }
        }
    };
}

pad_controls! {
    South: "South" = South,
    East: "East" = East,
    West: "West" = West,
    North: "North" = North,
    LeftBumper: "Left Bumper" = LeftTrigger,
    RightBumper: "Right Bumper" = RightTrigger,
    LeftTrigger: "Left Trigger" = LeftTrigger2,
    RightTrigger: "Right Trigger" = RightTrigger2,
    Select: "Select" = Select,
    Start: "Start" = Start,
    LeftStickPress: "Left Stick Press" = LeftThumb,
    RightStickPress: "Right Stick Press" = RightThumb,
    DPadUp: "D-pad Up" = DPadUp,
    DPadDown: "D-pad Down" = DPadDown,
    DPadLeft: "D-pad Left" = DPadLeft,
    DPadRight: "D-pad Right" = DPadRight,
    LeftStickUp: "Left Stick Up",
    LeftStickDown: "Left Stick Down",
    LeftStickLeft: "Left Stick Left",
    LeftStickRight: "Left Stick Right",
    RightStickUp: "Right Stick Up",
    RightStickDown: "Right Stick Down",
    RightStickLeft: "Right Stick Left",
    RightStickRight: "Right Stick Right",
}
