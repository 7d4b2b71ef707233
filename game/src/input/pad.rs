//! The controls of a gamepad, and reading them through gilrs.

use super::{Binding, Signal};
use fyrox::core::log::Log;
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder, ev::filter};

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

/// A button of a pad, by its place, or a direction of a stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadControl {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStickPress,
    RightStickPress,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
    LeftStickUp,
    LeftStickDown,
    LeftStickLeft,
    LeftStickRight,
    RightStickUp,
    RightStickDown,
    RightStickLeft,
    RightStickRight,
}

impl PadControl {
    pub(super) const NAMED: [(Self, &str); 24] = [
        (Self::South, "South"),
        (Self::East, "East"),
        (Self::West, "West"),
        (Self::North, "North"),
        (Self::LeftBumper, "Left Bumper"),
        (Self::RightBumper, "Right Bumper"),
        (Self::LeftTrigger, "Left Trigger"),
        (Self::RightTrigger, "Right Trigger"),
        (Self::Select, "Select"),
        (Self::Start, "Start"),
        (Self::LeftStickPress, "Left Stick Press"),
        (Self::RightStickPress, "Right Stick Press"),
        (Self::DPadUp, "D-pad Up"),
        (Self::DPadDown, "D-pad Down"),
        (Self::DPadLeft, "D-pad Left"),
        (Self::DPadRight, "D-pad Right"),
        (Self::LeftStickUp, "Left Stick Up"),
        (Self::LeftStickDown, "Left Stick Down"),
        (Self::LeftStickLeft, "Left Stick Left"),
        (Self::LeftStickRight, "Left Stick Right"),
        (Self::RightStickUp, "Right Stick Up"),
        (Self::RightStickDown, "Right Stick Down"),
        (Self::RightStickLeft, "Right Stick Left"),
        (Self::RightStickRight, "Right Stick Right"),
    ];

    fn of(button: Button) -> Option<Self> {
        Some(match button {
            Button::South => Self::South,
            Button::East => Self::East,
            Button::West => Self::West,
            Button::North => Self::North,
            Button::LeftTrigger => Self::LeftBumper,
            Button::RightTrigger => Self::RightBumper,
            Button::LeftTrigger2 => Self::LeftTrigger,
            Button::RightTrigger2 => Self::RightTrigger,
            Button::Select => Self::Select,
            Button::Start => Self::Start,
            Button::LeftThumb => Self::LeftStickPress,
            Button::RightThumb => Self::RightStickPress,
            Button::DPadUp => Self::DPadUp,
            Button::DPadDown => Self::DPadDown,
            Button::DPadLeft => Self::DPadLeft,
            Button::DPadRight => Self::DPadRight,
            Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
        })
    }
}

/// Whose marks are on a pad's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Make {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// Every pad that is or will be plugged in.
#[derive(Debug)]
pub(super) struct Pads {
    gilrs: Gilrs,
    /// Of the one that last had a button pressed.
    pub make: Make,
}

impl Pads {
    /// `None` where the system offers no way to find pads.
    pub fn open() -> Option<Self> {
        // The default filters have a dead zone of their own, which the player could not change.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let gilrs = builder.set_axis_to_btn(0.4, 0.3).build();
        let gilrs = gilrs.inspect_err(|error| Log::info(format!("No gamepads: {error}"))).ok()?;
        Some(Self { gilrs, make: Make::default() })
    }

    pub fn next_signal(&mut self) -> Option<Signal> {
        loop {
            let event = self.gilrs.next_event();
            let event = event.filter_ev(&filter::axis_dpad_to_button, &mut self.gilrs)?;
            // The filter tells a d-pad's release by the buttons that it has made up before.
            self.gilrs.update(&event);
            let pad = self.gilrs.gamepad(event.id);
            if matches!(event.event, EventType::ButtonPressed(..)) {
                self.make = match pad.vendor_id() {
                    Some(0x054c) => Make::PlayStation,
                    Some(0x057e) => Make::Nintendo,
                    _ => Make::Xbox,
                };
            }
            if let Some(signal) = translate(event.id.into(), event.event, |axis| pad.value(axis)) {
                return Some(signal);
            }
        }
    }
}

/// `value` gives where each of the pad's axes is after the event.
pub(super) fn translate(
    pad: usize,
    event: EventType,
    value: impl Fn(Axis) -> f32,
) -> Option<Signal> {
    let tilt = |stick, x, y| Signal::Stick { pad, stick, right: value(x), up: value(y) };
    Some(match event {
        EventType::ButtonPressed(button, _) => Signal::Down(Binding::Pad(PadControl::of(button)?)),
        EventType::ButtonReleased(button, _) => Signal::Up(Binding::Pad(PadControl::of(button)?)),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            tilt(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            tilt(Stick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        EventType::Connected => Signal::PadPlugged,
        EventType::Disconnected => Signal::PadUnplugged,
        _ => return None,
    })
}
