//! The plugin that looks after the window: its pace, its size, its quality and its messages.

use crate::{
    cli::Display,
    quality::Quality,
    report::{self, Stage},
    vsync,
};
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
use planetwalk_game::settings::Settings;
use std::{
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

/// The most game time, in seconds, that passes between two frames. After a longer hitch the game
/// carries on from where it was, and a machine that cannot keep up slows down instead of freezing.
const LONGEST_CATCH_UP: f32 = 0.25;

/// Where even an empty frame of low quality takes longer than this, only fewer pixels can help.
const SLOW_FRAME: Duration = Duration::from_millis(30);
const SMALL_WINDOW: LogicalSize<u32> = LogicalSize::new(854, 480);

/// What the window first shows.
#[derive(Clone, Copy, PartialEq)]
pub enum FirstSight {
    Title,
    Level,
    /// It stays hidden, for a screenshot.
    Never,
}

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Host {
    /// It overrules the settings until the player changes them.
    #[visit(skip)]
    asked: Display,
    #[visit(skip)]
    changes: Receiver<Settings>,
    #[visit(skip)]
    settings: Option<Settings>,
    /// Whether the quality is still to be chosen, by timing a level.
    must_measure: bool,
    /// Whether the window is still to be shown.
    is_hidden: bool,
    frames: u32,
    /// The frames that the window stays hidden for, unless a level comes sooner.
    patience: u32,
}

impl Host {
    /// Shows the window once there is something to see, and keeps it as the settings say.
    pub fn new(mut asked: Display, changes: Receiver<Settings>, sight: FirstSight) -> Self {
        if sight == FirstSight::Never {
            // One frame is worth the wait for high quality on any machine.
            asked.quality.get_or_insert(Quality::High);
        }
        Self {
            asked,
            changes,
            settings: None,
            must_measure: false,
            is_hidden: sight != FirstSight::Never,
            frames: 0,
            patience: if sight == FirstSight::Title { 1 } else { 20 },
        }
    }

    fn apply(&mut self, now: Settings, graphics: &mut InitializedGraphicsContext) {
        let before = self.settings.replace(now.clone());
        let (is_first, before) = (before.is_none(), before.unwrap_or_default());
        if is_first || now.quality != before.quality {
            let quality = self.asked.quality.take().or(Quality::chosen(now.quality));
            quality.unwrap_or(Quality::Low).apply(&mut graphics.renderer);
            self.must_measure = quality.is_none();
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
        report::enter(Stage::Playing);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(LONGEST_CATCH_UP);
        report::print_problems();
        Ok(())
    }

    /// The first frame is slow, so it is drawn before the window shows: that would be black.
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        while let Ok(settings) = self.changes.try_recv() {
            self.apply(settings, graphics);
        }
        let resources = context.resource_manager;
        if self.frames == 0 && self.must_measure && self.asked.window.is_none() {
            shrink_if_slow(graphics, resources);
        }
        let level = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled);
        if let Some(level) = level.filter(|_| self.is_hidden || self.must_measure) {
            let renderer = &mut graphics.renderer;
            let mut draw = || time_frame(renderer, level, resources);
            draw();
            if std::mem::take(&mut self.must_measure) {
                // A frame that is slow by far needs no second opinion.
                let first = draw();
                let frame = if first > SLOW_FRAME { first } else { first.min(draw()) };
                let quality = Quality::for_frame_time(frame);
                Log::info(format!("A frame took {frame:.1?}, so quality is {quality:?}."));
                quality.apply(renderer);
            }
        }
        if self.is_hidden && (level.is_some() || self.frames >= self.patience) {
            self.is_hidden = false;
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

fn time_frame(
    renderer: &mut Renderer,
    (handle, scene): (Handle<Scene>, &Scene),
    resources: &ResourceManager,
) -> Duration {
    let start = Instant::now();
    Log::verify(renderer.render_scene(handle, scene, 0.0, 0.0, resources));
    renderer.server.finish();
    start.elapsed()
}
