//! What the mouse does to the things that a screen has drawn.

use super::canvas::{Area, Point, at};
use crate::{
    input::MenuInput,
    menu::{Gesture, Target},
};
use fyrox::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};

/// How far a touchpad scrolls for one row, in pixels.
const PIXELS_PER_ROW: f32 = 50.0;

/// A slider's area reaches this far beyond each end of its track.
pub const SLIDER_OVERHANG: f32 = 10.0;

#[derive(Debug, Default)]
pub(super) struct Mouse {
    /// Later targets lie over earlier ones.
    pub targets: Vec<(Area, Target)>,
    place: Option<Point>,
    dragged: Option<(Area, Target)>,
    /// Pixels to a unit. It holds through a drag, since one slider changes it.
    scale: f32,
    /// Scrolling that has not come to a whole row yet.
    scrolled: f32,
}

impl Mouse {
    pub fn gesture(&mut self, event: &WindowEvent, scale: f32) -> Option<Gesture> {
        if self.dragged.is_none() {
            self.scale = scale;
        }
        let scale = self.scale;
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                // A window that opens under a resting pointer is told where that is.
                let before = self.place.replace(at(position.x as f32, position.y as f32) / scale);
                match &self.dragged {
                    Some(slider) => Some(Gesture::Click(self.with_slider_share(slider))),
                    None if before.is_none() || before == self.place => None,
                    None => Some(Gesture::Hover(self.hovered()?.1.clone())),
                }
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => match button {
                MouseButton::Left => {
                    let hit = self.hovered()?.clone();
                    self.dragged = matches!(hit.1, Target::Slider(..)).then(|| hit.clone());
                    Some(Gesture::Click(self.with_slider_share(&hit)))
                }
                MouseButton::Right | MouseButton::Back => {
                    Some(Gesture::Click(Target::Key(MenuInput::Back)))
                }
                _ => None,
            },
            WindowEvent::MouseInput { .. } | WindowEvent::Focused(false) => {
                self.dragged = None;
                None
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_ROW,
                };
                let rows = self.scrolled.trunc();
                self.scrolled -= rows;
                (rows != 0.0).then_some(Gesture::Scroll(rows as i32))
            }
            _ => None,
        }
    }

    fn hovered(&self) -> Option<&(Area, Target)> {
        let place = self.place?;
        self.targets.iter().rfind(|(area, _)| area.contains(place))
    }

    fn with_slider_share(&self, (area, target): &(Area, Target)) -> Target {
        match (target, self.place) {
            (Target::Slider(cell, _), Some(place)) => {
                let track = area.deflate(SLIDER_OVERHANG, 0.0);
                Target::Slider(*cell, (place.x - track.x()) / track.w())
            }
            _ => target.clone(),
        }
    }
}
