//! What devices report, in one form.

use super::{Binding, Stick, Wheel};
use fyrox::{
    event::{MouseScrollDelta, WindowEvent},
    keyboard::PhysicalKey,
};

/// A touchpad scrolls by pixels, and fewer than this in one report are a resting finger.
const LEAST_SCROLL: f64 = 4.0;

/// One report from a device. [`Devices`](super::Devices) makes these from the system's events, and
/// anything else that stands in for a player can feed it the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// Pressed.
    Down(Binding),
    /// Let go.
    Up(Binding),
    /// Pressed and let go at once.
    Tap(Binding),
    /// The captured mouse has moved by this many counts, to the right and down.
    Mouse(f32, f32),
    /// A stick has moved.
    Stick {
        /// Tells pads apart.
        pad: usize,
        /// Which of its two.
        stick: Stick,
        /// From -1 to 1, with no dead zone.
        right: f32,
        /// The same.
        up: f32,
    },
    /// A pad has been plugged in.
    PadPlugged,
    /// One has gone.
    PadUnplugged,
    /// Whether the window has the keyboard.
    Focus(bool),
}

impl Signal {
    pub(super) fn of(event: &WindowEvent) -> Option<Self> {
        let edge = |binding, is_down| if is_down { Self::Down(binding) } else { Self::Up(binding) };
        match event {
            // A synthetic press is a key that was already down when the window gained focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(code) = event.physical_key else {
                    return None;
                };
                Some(edge(Binding::Key(code), event.state.is_pressed()))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                Some(edge(Binding::Mouse(*button), state.is_pressed()))
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(*lines),
                    MouseScrollDelta::PixelDelta(pixels) => (pixels.y / LEAST_SCROLL).trunc(),
                };
                let way = if notches > 0.0 { Wheel::Up } else { Wheel::Down };
                (notches != 0.0).then_some(Self::Tap(Binding::Wheel(way)))
            }
            WindowEvent::Focused(has_focus) => Some(Self::Focus(*has_focus)),
            _ => None,
        }
    }
}
