//! The plugin that looks after the canvas: its size and its quality.

use crate::{page, view};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    plugin::{Plugin, PluginContext, error::GameResult},
};
use planetwalk_game::{
    AppEvent,
    graphics::{Graphics, Overrides},
    replay::Replay,
};
use std::sync::mpsc::Receiver;
use web_sys::HtmlCanvasElement;

/// The ticks between two frames while a par run is checked.
const CHECK_TICKS_PER_FRAME: u32 = 300;

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Host {
    #[visit(skip)]
    canvas: HtmlCanvasElement,
    #[visit(skip)]
    graphics: Graphics,
    #[visit(skip)]
    events: Receiver<AppEvent>,
    /// Gives the par run that is being checked, once it has ended.
    #[visit(skip)]
    checked_run: Option<Receiver<Replay>>,
    ticks_since_frame: u32,
    is_shown: bool,
}

impl Host {
    pub fn new(
        canvas: HtmlCanvasElement,
        events: Receiver<AppEvent>,
        checked_run: Option<Receiver<Replay>>,
    ) -> Self {
        let graphics = Graphics::new(Overrides::default(), |_| page::wait_for_card());
        Self { canvas, graphics, events, checked_run, ticks_since_frame: 0, is_shown: false }
    }
}

impl Plugin for Host {
    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        self.graphics.init(&mut context);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        self.graphics.on_graphics_context_initialized(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::Resized(size), .. } = event {
            self.graphics.on_resize(*size);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(checked_run) = &self.checked_run else { return Ok(()) };
        self.ticks_since_frame += 1;
        if self.ticks_since_frame < CHECK_TICKS_PER_FRAME {
            *context.lag = 3.0 * context.dt;
        }
        checked_run.try_iter().for_each(|run| page::show_run(&run.to_string()));
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        let graphics = context.graphics_context.as_initialized_mut();
        // The page decides how large the canvas looks. This gives it as many pixels.
        let size = graphics.renderer.get_frame_size();
        if size != (self.canvas.width(), self.canvas.height()) {
            self.canvas.set_width(size.0);
            self.canvas.set_height(size.1);
        }
        // The game has logged its other events, and the log is the browser's console.
        for event in self.events.try_iter() {
            if let AppEvent::Settings(settings) = event {
                self.graphics.apply(*settings, graphics);
            }
        }
        if self.checked_run.is_some() {
            self.ticks_since_frame = 0;
            for scene in context.scenes.iter_mut() {
                scene.enabled.set_value_and_mark_modified(false);
            }
        } else if self.graphics.settings().is_some() {
            self.graphics.before_rendering(false, &mut context);
            view::record(context.scenes);
            if !std::mem::replace(&mut self.is_shown, true) {
                page::show_game();
            }
        }
        Ok(())
    }
}
