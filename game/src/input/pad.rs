//! Reading gamepads through gilrs.

use super::{Signal, Stick};
use crate::controls::{Binding, PadControl};
use fyrox::core::log::Log;
use gilrs::{
    Axis, Button, EventType, Filter, Gamepad, GamepadId, Gilrs, GilrsBuilder, ev::filter, ff,
};
use std::{collections::VecDeque, fmt};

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
    signals: PadSignals,
    /// Of the pad that steers.
    pub brand: PadBrand,
    rumble: Rumble,
}

/// The effect that was last started, which ends if it is dropped.
#[derive(Default)]
struct Rumble(Option<ff::Effect>);

impl fmt::Debug for Rumble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rumble").field(&self.0.is_some()).finish()
    }
}

impl Pads {
    /// `None` where the system offers no way to find pads.
    pub fn open() -> Option<Self> {
        // The default filters have a dead zone of their own, which the player could not change.
        let builder = GilrsBuilder::new().with_default_filters(false);
        let gilrs = builder.set_axis_to_btn(0.4, 0.3).build();
        let gilrs = gilrs.inspect_err(|error| Log::info(format!("No gamepads: {error}"))).ok()?;
        let (signals, brand, rumble) = Default::default();
        Some(Self { gilrs, signals, brand, rumble })
    }

    /// Shakes the pad that steers, if it has a motor. `strength` is from 0 to 1.
    pub fn rumble(&mut self, strength: f32, milliseconds: u32) {
        let steers = |(id, pad): &(GamepadId, Gamepad)| {
            Some(usize::from(*id)) == self.signals.steering && pad.is_ff_supported()
        };
        let Some((pad, _)) = self.gilrs.gamepads().find(steers) else { return };
        let (magnitude, length) =
            ((strength * f32::from(u16::MAX)) as u16, ff::Ticks::from_ms(milliseconds));
        let effect = ff::EffectBuilder::new()
            .add_effect(ff::BaseEffect {
                kind: ff::BaseEffectType::Strong { magnitude },
                scheduling: ff::Replay { play_for: length, ..Default::default() },
                ..Default::default()
            })
            .repeat(ff::Repeat::For(length))
            .gamepads(&[pad])
            .finish(&mut self.gilrs);
        self.rumble.0 = effect.ok().filter(|effect| effect.play().is_ok());
    }

    pub fn next_signal(&mut self) -> Option<Signal> {
        while self.signals.waiting.is_empty() {
            let event = self.gilrs.next_event();
            let event = event.filter_ev(&filter::axis_dpad_to_button, &mut self.gilrs)?;
            // The filter tells a d-pad's release by the button events that it has made before.
            self.gilrs.update(&event);
            let pad = self.gilrs.gamepad(event.id);
            self.signals.translate(event.id.into(), event.event, |axis| pad.value(axis));
            if self.signals.steering == Some(event.id.into()) {
                self.brand = match pad.vendor_id() {
                    Some(0x054c) => PadBrand::PlayStation,
                    Some(0x057e) => PadBrand::Nintendo,
                    _ => PadBrand::Xbox,
                };
            }
        }
        self.signals.waiting.pop_front()
    }
}

/// Passes on the events of one pad: the last that had a button pressed. Pedals and throttles are
/// listed as pads too, and rest with their axes at full tilt.
#[derive(Debug, Default)]
pub(super) struct PadSignals {
    steering: Option<usize>,
    pub waiting: VecDeque<Signal>,
}

impl PadSignals {
    /// `value` gives where each of the pad's axes is after the event.
    pub fn translate(&mut self, pad: usize, event: EventType, value: impl Fn(Axis) -> f32) {
        let tilt = |stick, x, y| Signal::Stick { stick, right: value(x), up: value(y) };
        let left = || tilt(Stick::Left, Axis::LeftStickX, Axis::LeftStickY);
        let right = || tilt(Stick::Right, Axis::RightStickX, Axis::RightStickY);
        let bound = |button| PadControl::of(button).map(Binding::Pad);
        // A trigger is an axis, and so a pedal may be taken for one.
        if let EventType::ButtonPressed(button, _) = event
            && bound(button).is_some()
            && !matches!(button, Button::LeftTrigger2 | Button::RightTrigger2)
            && self.steering.replace(pad) != Some(pad)
        {
            self.waiting.extend([Signal::PadChanged, left(), right()]);
        }
        self.waiting.extend(match event {
            EventType::Connected => Some(Signal::PadPlugged),
            _ if self.steering != Some(pad) => None,
            EventType::ButtonPressed(button, _) => bound(button).map(Signal::Down),
            EventType::ButtonReleased(button, _) => bound(button).map(Signal::Up),
            EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => Some(left()),
            EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => Some(right()),
            EventType::Disconnected => self.steering.take().map(|_| Signal::PadUnplugged),
            _ => None,
        });
    }
}
