//! Sleeping between frames. Left alone, the engine draws flat out, even when it cannot be seen.

use fyrox::{event::WindowEvent, window::Window};
use planetwalk_game::settings::{FrameCap, Settings};
use planetwalk_level::clock::{self, Instant};
use std::{thread, time::Duration};

/// Frames a second while the window is minimised or covered, and while another has the focus.
const HIDDEN_RATE: f32 = 5.0;
const UNFOCUSED_RATE: f32 = 15.0;
/// For a screen that does not tell its own.
const USUAL_RATE: f32 = 60.0;
/// With vsync the screen sets the pace, and a cap at the very same rate would miss some frames.
const VSYNC_MARGIN: f32 = 1.03;
/// How often the system is asked about the screen and the window.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct FrameLimiter {
    /// A replay is worth watching without the focus.
    needs_focus: bool,
    /// `None` until the window first has the focus.
    has_focus: Option<bool>,
    is_occluded: bool,
    /// When the system was last asked, the screen's rate, and whether the window is minimised.
    polled: Option<(Instant, f32, bool)>,
    last_frame: Option<Instant>,
}

impl FrameLimiter {
    pub fn new(needs_focus: bool) -> Self {
        Self { needs_focus, ..Self::default() }
    }

    pub fn on_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Focused(has_focus) => {
                self.has_focus = (has_focus || self.has_focus.is_some()).then_some(has_focus);
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            _ => return,
        }
        self.polled = None;
    }

    /// Waits until the next frame is due.
    pub fn wait(&mut self, window: &Window, settings: &Settings) {
        let now = clock::now();
        self.polled.take_if(|(then, ..)| now - *then > POLL_INTERVAL);
        let (_, screen, is_minimised) = *self.polled.get_or_insert_with(|| {
            let millihertz = window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
            let rate = millihertz.map(|it| it as f32 / 1000.0).filter(|rate| *rate >= 20.0);
            (now, rate.unwrap_or(USUAL_RATE), window.is_minimized() == Some(true))
        });
        let period = Duration::from_secs_f32(1.0 / self.rate(settings, screen, is_minimised));
        let due = self.last_frame.map_or(now, |last| last + period);
        thread::sleep(due.saturating_duration_since(now));
        // Counted from when it was due, so that sleeping too long does not lower the rate.
        self.last_frame = Some(due.max(now));
    }

    fn rate(&self, settings: &Settings, screen: f32, is_minimised: bool) -> f32 {
        let chosen = match settings.frame_cap() {
            FrameCap::Screen if settings.vsync => screen * VSYNC_MARGIN,
            FrameCap::Screen => screen,
            FrameCap::Rate(rate) => rate,
            FrameCap::Unlimited => f32::INFINITY,
        };
        match self.has_focus {
            // Until it first has the focus, the window may be hidden only while the game starts.
            Some(_) if is_minimised || self.is_occluded => HIDDEN_RATE,
            Some(false) if self.needs_focus => chosen.min(UNFOCUSED_RATE),
            _ => chosen,
        }
    }
}
