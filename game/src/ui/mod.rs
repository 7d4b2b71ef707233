//! All that is drawn over the scene. It is drawn afresh each frame, from the game's state.

mod canvas;
mod hud;
mod icons;
mod legend;
mod mouse;
mod pictures;
mod reading;
mod screens;
mod text;
mod theme;
mod words;

pub(crate) use self::{
    hud::Hud,
    mouse::Gesture,
    reading::{Reading, Tally},
};

use self::{
    canvas::{Canvas, Point},
    mouse::Mouse,
    pictures::Pictures,
    screens::Sheet,
};
use crate::{
    campaign::Entry,
    input::Devices,
    menu::{Menu, Screen},
    state::State,
};
use fyrox::{
    core::{futures::executor::block_on, pool::Handle},
    event::WindowEvent,
    gui::{
        UserInterface,
        font::{BUILT_IN_FONT, Font, FontResource},
    },
    plugin::PluginContext,
};
use std::{
    mem::{Discriminant, discriminant},
    time::Instant,
};

const FONT: &str = "data/fonts/Oxanium-SemiBold.ttf";
/// Seconds in which a level fades in.
const UNVEILING: f32 = 0.4;

/// What a frame shows.
pub(crate) struct Frame<'a> {
    pub state: &'a State,
    pub menu: &'a Menu,
    pub devices: &'a Devices,
    /// Of the level on show.
    pub reading: Option<Reading>,
    /// The level that is about to be read.
    pub loading: Option<&'a Entry>,
}

#[derive(Debug)]
pub(crate) struct Ui {
    pub hud: Hud,
    surface: Handle<UserInterface>,
    font: FontResource,
    pictures: Pictures,
    mouse: Mouse,
    scale: f32,
    /// The opacity of the empty sky, which stands in for a level and fades when one comes.
    veil: f32,
    began: Instant,
    last_frame: Instant,
    /// The kind of screen that was last drawn, and since when.
    shown: Option<(Discriminant<Screen>, Instant)>,
    /// The first row in view, of a list that is too long for the window.
    scroll: usize,
}

impl Ui {
    pub fn new(context: &mut PluginContext) -> Self {
        let font = block_on(context.resource_manager.request::<Font>(FONT));
        // For the letters of a level's title that Oxanium lacks.
        font.iter().for_each(|it| it.data_ref().fallbacks = vec![Some(BUILT_IN_FONT.resource())]);
        Self {
            hud: Hud::default(),
            surface: context.user_interfaces.add(UserInterface::new(Point::repeat(1.0))),
            font: font.unwrap_or_else(|_| BUILT_IN_FONT.resource()),
            pictures: Pictures::default(),
            mouse: Mouse::default(),
            scale: 1.0,
            veil: 1.0,
            began: Instant::now(),
            last_frame: Instant::now(),
            shown: None,
            scroll: 0,
        }
    }

    /// What the mouse has done to the screen that was last drawn.
    pub fn gesture(&mut self, event: &WindowEvent) -> Option<Gesture> {
        self.mouse.gesture(event, self.scale)
    }

    /// Call before each frame.
    pub fn draw(&mut self, frame: Frame, window: Point, context: &mut PluginContext) {
        let scale = canvas::scale_for(window, frame.state.settings.ui_scale.get());
        if std::mem::replace(&mut self.scale, scale) != scale {
            // Each size of type has a megabyte of atlas, and resizing a window passes through many.
            self.font.data_ref().atlases.clear();
        }
        if scale <= 0.0 {
            return;
        }
        let surface = &mut context.user_interfaces[self.surface];
        let mut canvas = Canvas::new(surface, &self.font, window, scale);

        // A screen's fade counts from the frame before, so a slow machine skips it.
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        let page = frame.menu.page();
        let kind = page.map(|page| discriminant(&page.screen));
        if kind != self.shown.map(|(kind, _)| kind) {
            (self.shown, self.scroll) = (kind.map(|kind| (kind, before)), 0);
            self.pictures = Pictures::default();
        }
        self.mouse.targets.clear();
        // A level's first frame is slow, and must not use up the fade.
        let step = (self.last_frame - before).as_secs_f32().min(0.1) / UNVEILING;
        self.veil = if frame.reading.is_none() { 1.0 } else { (self.veil - step).max(0.0) };
        let clock = self.began.elapsed().as_secs_f32();
        canvas.fading(self.veil, |canvas| screens::empty_sky(canvas, clock));
        if let Some(level) = frame.loading {
            screens::loading(&mut canvas, level, clock);
        } else if let Some((page, (_, since))) = page.zip(self.shown) {
            let sheet = Sheet {
                canvas: &mut canvas,
                frame: &frame,
                rows: page.screen.rows(frame.state),
                focus: page.focus,
                age: since.elapsed().as_secs_f32(),
                clock,
                targets: &mut self.mouse.targets,
                scroll: &mut self.scroll,
                pictures: &mut self.pictures,
            };
            sheet.draw(&page.screen);
        } else if let Some(reading) = &frame.reading {
            self.hud.draw(&mut canvas, &frame, reading);
        }
        self.hud.draw_notices(&mut canvas);
    }
}
