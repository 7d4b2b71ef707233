//! Capturing the cursor for mouse look.

use fyrox::window::{CursorGrabMode, Window};

#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    /// The player has freed it, or left the window, and has not clicked since.
    pub is_dismissed: bool,
    is_captured: bool,
}

impl Cursor {
    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// Captures or frees it. A capture that the system refuses is tried again on the next call.
    pub fn update(&mut self, window: &Window, is_needed: bool) {
        let is_wanted = is_needed && !self.is_dismissed && window.has_focus();
        if is_wanted != self.is_captured {
            // Each system has only one of the two modes.
            let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
            self.is_captured = is_wanted
                && modes
                    .iter()
                    .any(|&mode| window.set_cursor_grab(mode).is_ok());
            if !is_wanted {
                fyrox::core::log::Log::verify(window.set_cursor_grab(CursorGrabMode::None));
            }
            window.set_cursor_visible(!self.is_captured);
        }
    }
}
