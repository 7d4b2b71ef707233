//! What devices report, in one form.

use super::Stick;
use crate::controls::{Binding, Wheel};
use fyrox::{
    event::{MouseScrollDelta, WindowEvent},
    keyboard::PhysicalKey,
};

/// A touchpad scrolls by pixels, and fewer than this in one report are a resting finger.
const MIN_SCROLL: f64 = 4.0;

/// One report from a device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Down(Binding),
    Up(Binding),
    /// Pressed and released at once.
    Tap(Binding),
    /// The captured mouse has moved by this many counts, to the right and down.
    Mouse(f32, f32),
    /// The tilt is from -1 to 1, with no dead zone.
    Stick {
        stick: Stick,
        right: f32,
        up: f32,
    },
    PadPlugged,
    /// The pad that was steering.
    PadUnplugged,
    /// Another pad steers from now on.
    PadChanged,
    Focus(bool),
}

impl Signal {
    pub(super) fn of(event: &WindowEvent) -> Option<Self> {
        let edge = |binding, is_down| if is_down { Self::Down(binding) } else { Self::Up(binding) };
        match event {
            // A synthetic press is a key that was already down when the window gained focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(code) = event.physical_key else { return None };
                Some(edge(Binding::Key(code), event.state.is_pressed()))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                Some(edge(Binding::Mouse(*button), state.is_pressed()))
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(*lines),
                    MouseScrollDelta::PixelDelta(pixels) => (pixels.y / MIN_SCROLL).trunc(),
                };
                let way = if notches > 0.0 { Wheel::Up } else { Wheel::Down };
                (notches != 0.0).then_some(Self::Tap(Binding::Wheel(way)))
            }
            WindowEvent::Focused(has_focus) => Some(Self::Focus(*has_focus)),
            _ => None,
        }
    }
}
