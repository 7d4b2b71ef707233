//! The plugin that looks after the window: its pace, size and quality. It also prints the game's
//! messages.

use crate::{cli::Display, crash, terminal, vsync};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    dpi::LogicalSize,
    engine::{GraphicsContext, InitializedGraphicsContext},
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::Renderer,
    scene::{EnvironmentLightingSource, Scene, base::BaseBuilder, camera::CameraBuilder},
    window::Fullscreen,
};
use planetwalk_game::{
    AppEvent, StartMode,
    settings::{Quality, Settings},
};
use planetwalk_level::clock;
use std::{sync::mpsc::Receiver, time::Duration};

/// The most game time, in seconds, that passes between two frames. After a longer hitch the game
/// carries on from where it was, and a machine that cannot keep up slows down instead of freezing.
const MAX_CATCH_UP: f32 = 0.25;

/// Where even an empty frame of low quality takes longer than this, only fewer pixels can help.
const SLOW_FRAME: Duration = Duration::from_millis(30);
const SMALL_WINDOW: LogicalSize<u32> = LogicalSize::new(854, 480);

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
    /// Whether the quality is still to be chosen, by timing a level.
    must_measure: bool,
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
            must_measure: false,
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
            self.must_measure = quality == Quality::Auto;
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
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.handle_events(context.graphics_context);
        let (GraphicsContext::Initialized(graphics), Some(_)) =
            (context.graphics_context, &self.settings)
        else {
            return Ok(());
        };
        let resources = context.resource_manager;
        if self.frames == 0 && self.must_measure && self.asked.window.is_none() {
            shrink_if_slow(graphics, resources);
        }
        let level = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled);
        if let Some(level) = level.filter(|_| self.must_show || self.must_measure) {
            let renderer = &mut graphics.renderer;
            let mut draw = || time_frame(renderer, level, resources);
            draw();
            if std::mem::take(&mut self.must_measure) {
                // A frame that is slow by far need not be timed again.
                let first = draw();
                let frame = if first > SLOW_FRAME { first } else { first.min(draw()) };
                let quality = quality_for(frame);
                Log::info(format!("A frame took {frame:.1?}, so quality is {quality:?}."));
                quality.apply(renderer);
            }
        }
        if self.must_show && (level.is_some() || self.frames >= self.max_hidden_frames) {
            self.must_show = false;
            graphics.window.set_visible(true);
        }
        self.frames = self.frames.saturating_add(1);
        Ok(())
    }
}

/// Makes a window that has not been seen yet smaller, if even an empty scene is slow to draw in it.
fn shrink_if_slow(graphics: &mut InitializedGraphicsContext, resources: &ResourceManager) {
    // Wayland hides no window, and would not tell the renderer of its new size.
    if graphics.window.is_visible() != Some(false) {
        return;
    }
    let mut empty = Scene::new();
    empty.set_skybox(None);
    empty.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    CameraBuilder::new(BaseBuilder::new()).build(&mut empty.graph);
    let mut draw = || time_frame(&mut graphics.renderer, (Handle::NONE, &empty), resources);
    draw();
    let frame = draw();
    Log::info(format!("An empty frame took {frame:.1?}."));
    if frame > SLOW_FRAME {
        let _ = graphics.window.request_inner_size(SMALL_WINDOW);
    }
}

/// The best preset that should hold 60 frames a second, given a frame's time at low quality. The
/// engine does not name the driver, and a name would not tell a weak card from a strong one.
fn quality_for(low: Duration) -> Quality {
    match low.as_millis() {
        ..5 => Quality::High,
        5..12 => Quality::Medium,
        _ => Quality::Low,
    }
}

fn time_frame(
    renderer: &mut Renderer,
    (handle, scene): (Handle<Scene>, &Scene),
    resources: &ResourceManager,
) -> Duration {
    let start = clock::now();
    Log::verify(renderer.render_scene(handle, scene, 0.0, 0.0, resources));
    renderer.server.finish();
    clock::now() - start
}
