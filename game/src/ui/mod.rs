//! All that is drawn over the scene. It is drawn afresh each frame, from the model.

mod canvas;
mod error_window;
mod font;
mod format;
mod hud;
mod icons;
mod legend;
mod mouse;
mod screens;
mod status;
mod text;
mod theme;

pub use self::{
    error_window::ErrorWindow,
    font::FontLoader,
    hud::{Hud, Notice},
    status::{Counts, RunStatus},
};

use self::{
    canvas::{Canvas, Point},
    mouse::Mouse,
    screens::ScreenView,
};
use crate::{
    campaign::LevelEntry,
    input::Devices,
    menu::{Gesture, Menu, Screen},
    model::Model,
    thumbnails::Thumbnails,
};
use fyrox::{
    core::pool::Handle,
    event::WindowEvent,
    gui::{UserInterface, font::FontResource},
    plugin::PluginContext,
};
use planetwalk_level::clock::{self, Instant};
use std::mem::{self, Discriminant};

/// In seconds.
const LEVEL_FADE_IN: f32 = 0.4;

/// What a frame shows.
pub struct Frame<'a> {
    pub model: &'a Model,
    pub menu: Option<&'a Menu>,
    pub devices: &'a Devices,
    pub thumbnails: &'a Thumbnails,
    /// `None` if no level is drawn.
    pub status: Option<RunStatus>,
    /// The level whose loading card covers the window.
    pub loading: Option<&'a LevelEntry>,
    /// Whether a press would lead to the results.
    pub can_be_skipped: bool,
}

pub struct Ui {
    surface: Handle<UserInterface>,
    font: FontResource,
    mouse: Mouse,
    scale: f32,
    /// The empty sky stands in for a level, and fades when one has loaded. A window that opens
    /// on a level never shows it.
    sky_opacity: f32,
    started: Instant,
    last_frame: Instant,
    /// The kind of screen that was last drawn, and since when.
    shown: Option<(Discriminant<Screen>, Instant)>,
    /// The first row in view, of a list that is too long for the window.
    scroll: usize,
}

impl Ui {
    pub fn new(font: FontResource, context: &mut PluginContext) -> Self {
        Self {
            surface: context.user_interfaces.add(UserInterface::new(Point::repeat(1.0))),
            font,
            mouse: Mouse::default(),
            scale: 1.0,
            sky_opacity: 0.0,
            started: clock::now(),
            last_frame: clock::now(),
            shown: None,
            scroll: 0,
        }
    }

    /// What the mouse has done to the screen that was last drawn.
    pub fn gesture(&mut self, event: &WindowEvent) -> Option<Gesture> {
        self.mouse.gesture(event, self.scale)
    }

    pub fn draw(
        &mut self,
        frame: Frame,
        hud: &mut Hud,
        window: Point,
        context: &mut PluginContext,
    ) {
        let scale = canvas::scale_for(window, frame.model.settings.ui_scale.get());
        if mem::replace(&mut self.scale, scale) != scale {
            // Each font size has a megabyte of atlas, and resizing a window passes through many.
            self.font.data_ref().atlases.clear();
        }
        if scale <= 0.0 {
            return;
        }
        let surface = &mut context.user_interfaces[self.surface];
        let mut canvas = Canvas::new(surface, &self.font, window, scale);

        // A screen's fade counts from the frame before, so a slow machine skips it.
        let before = mem::replace(&mut self.last_frame, clock::now());
        let seconds_since = |then: Instant| (self.last_frame - then).as_secs_f32();
        let kind = frame.menu.map(|menu| mem::discriminant(&menu.screen));
        if kind != self.shown.map(|(kind, _)| kind) {
            self.shown = kind.map(|kind| (kind, before));
            self.scroll = 0;
        }
        self.mouse.targets.clear();
        // A level's first frame is slow, and must not use up the fade.
        let step = seconds_since(before).min(0.1) / LEVEL_FADE_IN;
        self.sky_opacity =
            if frame.status.is_none() { 1.0 } else { (self.sky_opacity - step).max(0.0) };
        let clock = seconds_since(self.started);
        canvas.fading(self.sky_opacity, |canvas| screens::empty_sky(canvas, clock));
        if let Some(level) = frame.loading {
            screens::loading(&mut canvas, level, clock);
        } else if let Some((menu, (_, since))) = frame.menu.zip(self.shown) {
            let view = ScreenView {
                canvas: &mut canvas,
                frame: &frame,
                model: frame.model,
                menu,
                rows: menu.screen.rows(frame.model),
                age: seconds_since(since),
                clock,
                targets: &mut self.mouse.targets,
                scroll: &mut self.scroll,
            };
            view.draw();
        } else if let Some(status) = &frame.status {
            hud.draw(&mut canvas, &frame, status);
        }
        hud.draw_notices(&mut canvas);
    }
}
