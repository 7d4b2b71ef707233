//! Capturing the cursor for mouse look.

use fyrox::{
    dpi::PhysicalPosition,
    window::{CursorGrabMode, Window},
};

/// Hides the cursor and keeps it in the window, for a game that reads its own input.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    grab: Option<CursorGrabMode>,
}

impl Cursor {
    /// Whether the cursor is held, so that the mouse should look about.
    pub fn is_captured(&self) -> bool {
        self.grab.is_some()
    }

    /// The mouse counts that a reported one stands for. X11, where the cursor is confined rather
    /// than locked, reports each motion twice during the window's grab.
    pub fn counts_per_report(&self) -> f32 {
        match self.grab {
            Some(CursorGrabMode::Confined) if cfg!(unix) => 0.5,
            _ => 1.0,
        }
    }

    /// Captures or frees the cursor. A capture that the system refuses is tried again on the next
    /// call.
    pub fn update(&mut self, window: &Window, is_needed: bool) {
        let is_wanted = is_needed && window.has_focus();
        if is_wanted != self.is_captured() {
            if is_wanted {
                // Windows and macOS lock it wherever it is, even over another window. Wayland
                // refuses to move it, and needs no help.
                let size = window.inner_size();
                let _ = window
                    .set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
            }
            // Each system has only one of the two modes.
            let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
            self.grab =
                modes.into_iter().find(|&mode| is_wanted && window.set_cursor_grab(mode).is_ok());
            if !is_wanted {
                fyrox::core::log::Log::verify(window.set_cursor_grab(CursorGrabMode::None));
            }
            window.set_cursor_visible(!self.is_captured());
        }
    }
}
