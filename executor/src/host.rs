//! The plugin that looks after the window: its pace, size and quality. It also prints the game's
//! messages.

use crate::{
    auto_quality, cli::Display, crash, frame_cap::FrameLimiter, render_scale::RenderScale,
    terminal, vsync,
};
use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    engine::{GraphicsContext, InitializedGraphicsContext},
    event::{Event, WindowEvent},
    plugin::{Plugin, PluginContext, error::GameResult},
    window::Fullscreen,
};
use planetwalk_game::{
    AppEvent, StartMode,
    settings::{Quality, Settings},
};
use planetwalk_level::clock::{self, Instant};
use std::{sync::mpsc::Receiver, time::Duration};

/// The most game time, in seconds, that passes between two frames. After a longer hitch the game
/// carries on from where it was, and a machine that cannot keep up slows down instead of freezing.
const MAX_CATCH_UP: f32 = 0.25;

/// A level is timed again once the window has kept its new size for this long.
const SETTLING_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Host {
    /// The command line overrules the settings until the player changes them.
    #[visit(skip)]
    asked: Display,
    #[visit(skip)]
    events: Receiver<AppEvent>,
    /// `None` until the game has started.
    #[visit(skip)]
    settings: Option<Settings>,
    is_auto: bool,
    /// When the quality is next to be chosen, by timing a level.
    #[visit(skip)]
    measure_at: Option<Instant>,
    #[visit(skip)]
    measured_size: (u32, u32),
    /// The render scale that timing chose.
    auto_scale: f32,
    #[visit(skip)]
    render_scale: RenderScale,
    /// `None` for a screenshot.
    #[visit(skip)]
    limiter: Option<FrameLimiter>,
    must_show: bool,
    frames: u32,
    /// The window shows after this many frames, or sooner if a level is ready.
    max_hidden_frames: u32,
}

impl Host {
    pub fn new(mut asked: Display, mode: Option<&StartMode>, events: Receiver<AppEvent>) -> Self {
        let must_show = !matches!(mode, Some(StartMode::Screenshot(_)));
        if !must_show {
            // One frame is worth the wait for high quality on any machine.
            asked.quality.get_or_insert(Quality::High);
        }
        let max_hidden_frames = if mode.is_none() { 1 } else { 20 };
        Self {
            asked,
            events,
            settings: None,
            is_auto: false,
            measure_at: None,
            measured_size: (0, 0),
            auto_scale: 1.0,
            render_scale: RenderScale::default(),
            limiter: must_show
                .then(|| FrameLimiter::new(!matches!(mode, Some(StartMode::Watch(..))))),
            must_show,
            frames: 0,
            max_hidden_frames,
        }
    }

    fn handle_events(&mut self, graphics: &mut GraphicsContext) {
        while let Ok(event) = self.events.try_recv() {
            match event {
                AppEvent::Settings(settings) => {
                    self.apply(*settings, graphics.as_initialized_mut())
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

    fn apply(&mut self, now: Settings, graphics: &mut InitializedGraphicsContext) {
        let before = self.settings.replace(now.clone());
        let (is_first, before) = (before.is_none(), before.unwrap_or_default());
        if is_first || now.quality != before.quality {
            let quality = self.asked.quality.take().unwrap_or(now.quality);
            quality.apply(&mut graphics.renderer);
            (self.is_auto, self.auto_scale) = (quality == Quality::Auto, 1.0);
            self.measure_at = self.is_auto.then(clock::now);
        } else if self.is_auto && now.render_scale != before.render_scale {
            (self.auto_scale, self.measure_at) = (1.0, Some(clock::now() + SETTLING_TIME));
        }
        if now.full_screen != before.full_screen && !(is_first && self.asked.window.is_some()) {
            graphics.window.set_fullscreen(now.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        if now.vsync != before.vsync && !vsync::set(now.vsync) {
            Log::warn("The graphics driver would not switch vsync.");
        }
    }
}

impl Plugin for Host {
    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        self.render_scale = RenderScale::new(&mut context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        let (GraphicsContext::Initialized(graphics), Some(limiter)) =
            (context.graphics_context, &mut self.limiter)
        else {
            return Ok(());
        };
        match (event, &self.settings) {
            (Event::AboutToWait, Some(settings)) => limiter.wait(&graphics.window, settings),
            // Before the first frames, the level has yet to be timed at all.
            (Event::WindowEvent { event: WindowEvent::Resized(size), .. }, _)
                if self.is_auto && self.measured_size != (0, 0) && size.width * size.height > 0 =>
            {
                let is_new = (size.width, size.height) != self.measured_size;
                self.measure_at = is_new.then(|| clock::now() + SETTLING_TIME);
            }
            (Event::WindowEvent { event, .. }, _) => limiter.on_event(event),
            _ => {}
        }
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, _: PluginContext) -> GameResult {
        crash::expect_none();
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(MAX_CATCH_UP);
        self.handle_events(context.graphics_context);
        Ok(())
    }

    /// The first frame is slow, so it is drawn before the window shows: that would be black.
    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.handle_events(context.graphics_context);
        let (GraphicsContext::Initialized(graphics), Some(settings)) =
            (&mut *context.graphics_context, &self.settings)
        else {
            return Ok(());
        };
        let resources = context.resource_manager.clone();
        let is_due = self.measure_at.is_some_and(|due| clock::now() >= due);
        if self.frames == 0 && is_due && self.asked.window.is_none() {
            auto_quality::shrink_if_slow(graphics, &resources);
        }
        let has_level = context.scenes.iter().any(|scene| *scene.enabled);
        let (chosen, is_timed) = (settings.render_scale.get(), is_due && has_level);
        let scale = if is_timed { chosen } else { chosen.min(self.auto_scale) };
        self.render_scale.apply(scale, &mut context);

        let graphics = context.graphics_context.as_initialized_mut();
        let level = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled);
        if let Some(level) = level.filter(|_| is_timed) {
            self.auto_scale =
                auto_quality::choose(&mut graphics.renderer, level, scale, &resources);
            (self.measure_at, self.measured_size) = (None, graphics.renderer.get_frame_size());
        } else if let Some(level) = level.filter(|_| self.must_show) {
            auto_quality::time_frame(&mut graphics.renderer, level, &resources);
        }
        if self.must_show && (level.is_some() || self.frames >= self.max_hidden_frames) {
            self.must_show = false;
            graphics.window.set_visible(true);
        }
        self.frames = self.frames.saturating_add(1);
        Ok(())
    }
}
