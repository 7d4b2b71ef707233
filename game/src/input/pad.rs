//! Reading gamepads through gilrs.

use super::{Signal, Stick};
use crate::controls::{Binding, PadControl};
use fyrox::core::log::Log;
use gilrs::{Axis, EventType, Filter, Gilrs, GilrsBuilder, ev::filter};

/// Decides the labels on a pad's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum PadBrand {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// Every pad that is or will be plugged in.
#[derive(Debug)]
pub(super) struct Pads {
    gilrs: Gilrs,
    /// Of the pad that last had a button pressed.
    pub brand: PadBrand,
}

impl Pads {
    /// `None` where the system offers no way to find pads.
    pub fn open() -> Option<Self> {
        // The default filters have a dead zone of their own, which the player could not change.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let gilrs = builder.set_axis_to_btn(0.4, 0.3).build();
        let gilrs = gilrs.inspect_err(|error| Log::info(format!("No gamepads: {error}"))).ok()?;
        Some(Self { gilrs, brand: PadBrand::default() })
    }

    pub fn next_signal(&mut self) -> Option<Signal> {
        loop {
            let event = self.gilrs.next_event();
            let event = event.filter_ev(&filter::axis_dpad_to_button, &mut self.gilrs)?;
            // The filter tells a d-pad's release by the button events that it has made before.
            self.gilrs.update(&event);
            let pad = self.gilrs.gamepad(event.id);
            if matches!(event.event, EventType::ButtonPressed(..)) {
                self.brand = match pad.vendor_id() {
                    Some(0x054c) => PadBrand::PlayStation,
                    Some(0x057e) => PadBrand::Nintendo,
                    _ => PadBrand::Xbox,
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
