//! The plugin that looks after the window: its pace, size and quality. It also prints the game's
//! messages.

use crate::{cli::Display, crash, frame_cap::FrameLimiter, terminal, vsync};
use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::{Event, WindowEvent},
    plugin::{Plugin, PluginContext, error::GameResult},
};
use planetwalk_game::{
    AppEvent, StartMode,
    graphics::{Graphics, Overrides},
    settings::{Quality, Settings},
};
use std::sync::mpsc::Receiver;

/// Only on Linux is a hidden window sure to be drawn.
pub const STARTS_HIDDEN: bool = cfg!(target_os = "linux");

/// The first frame is slow, and a window is black until it has one. So it is drawn while hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Visibility {
    /// Until a frame has had a level in it, or this many have had none.
    Hidden { frames_left: u32 },
    /// Or hidden for good, for a screenshot.
    Settled,
}

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Host {
    #[visit(skip)]
    graphics: Graphics,
    #[visit(skip)]
    events: Receiver<AppEvent>,
    /// `None` for a screenshot.
    #[visit(skip)]
    limiter: Option<FrameLimiter>,
    #[visit(skip)]
    visibility: Visibility,
}

impl Host {
    pub fn new(asked: Display, mode: Option<&StartMode>, events: Receiver<AppEvent>) -> Self {
        let must_show = !matches!(mode, Some(StartMode::Screenshot(_)));
        // One frame is worth the wait for high quality on any machine.
        let quality = asked.quality.or((!must_show).then_some(Quality::High));
        let overrides = Overrides { quality, keeps_size: asked.window.is_some() };
        let visibility = match must_show && STARTS_HIDDEN {
            true => Visibility::Hidden { frames_left: if mode.is_none() { 1 } else { 20 } },
            false => Visibility::Settled,
        };
        Self {
            graphics: Graphics::new(overrides, |renderer| renderer.server.finish()),
            events,
            limiter: must_show
                .then(|| FrameLimiter::new(!matches!(mode, Some(StartMode::Watch(..))))),
            visibility,
        }
    }

    fn handle_events(&mut self, graphics: &mut GraphicsContext) {
        while let Ok(event) = self.events.try_recv() {
            match event {
                AppEvent::Settings(settings) => {
                    self.switch_vsync(&settings);
                    self.graphics.apply(*settings, graphics.as_initialized_mut());
                }
                AppEvent::Problem(problem) => terminal::report_once(problem),
                AppEvent::LoadFailed(error) => {
                    error.problems().iter().for_each(terminal::report_once);
                    terminal::report_once(error);
                }
                AppEvent::Save(notice) if notice.is_for_terminal() => terminal::report_once(notice),
                AppEvent::Save(_) => {}
            }
        }
    }

    fn switch_vsync(&self, now: &Settings) {
        let before = self.graphics.settings().map_or(Settings::default().vsync, |it| it.vsync);
        if now.vsync != before && !vsync::set(now.vsync) {
            Log::warn("The graphics driver would not switch vsync.");
        }
    }
}

impl Plugin for Host {
    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        self.graphics.init(&mut context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        let (GraphicsContext::Initialized(graphics), Some(limiter)) =
            (context.graphics_context, &mut self.limiter)
        else {
            return Ok(());
        };
        match (event, self.graphics.settings()) {
            (Event::AboutToWait, _)
                if self.visibility == (Visibility::Hidden { frames_left: 0 }) =>
            {
                self.visibility = Visibility::Settled;
                graphics.window.set_visible(true);
            }
            (Event::AboutToWait, Some(settings)) => limiter.wait(&graphics.window, settings),
            (Event::WindowEvent { event: WindowEvent::Resized(size), .. }, _) => {
                self.graphics.on_resize(*size);
            }
            (Event::WindowEvent { event, .. }, _) => limiter.on_event(event),
            _ => {}
        }
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        crash::expect_none();
        self.graphics.on_graphics_context_initialized(context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.handle_events(context.graphics_context);
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.handle_events(context.graphics_context);
        if self.graphics.settings().is_none() {
            return Ok(());
        }
        self.graphics.before_rendering(self.visibility != Visibility::Settled, &mut context);
        if let Visibility::Hidden { frames_left } = &mut self.visibility {
            let has_level = context.scenes.iter().any(|scene| *scene.enabled);
            *frames_left = if has_level { 0 } else { frames_left.saturating_sub(1) };
        }
        Ok(())
    }
}
