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
    scene::Scene,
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

/// Where even a frame of low quality takes longer than this, only fewer pixels can help.
const SLOW_FRAME: Duration = Duration::from_millis(50);
const SMALL_WINDOW: LogicalSize<u32> = LogicalSize::new(854, 480);

/// Frames that the window stays hidden for, waiting for a level that may never come.
const MOST_EMPTY_FRAMES: u32 = 20;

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
    is_hidden: bool,
    empty_frames: u32,
}

impl Host {
    /// Shows the window once the level can be drawn, and keeps it as the settings say.
    pub fn for_play(asked: Display, changes: Receiver<Settings>) -> Self {
        Self {
            asked,
            changes,
            settings: None,
            must_measure: false,
            is_hidden: true,
            empty_frames: 0,
        }
    }

    /// Leaves the window hidden. One frame is worth the wait for high quality on any machine.
    pub fn for_screenshot(asked: Display, changes: Receiver<Settings>) -> Self {
        let asked = Display { quality: asked.quality.or(Some(Quality::High)), ..asked };
        Self { is_hidden: false, ..Self::for_play(asked, changes) }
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

    /// Draws the level's first frame, which is slow, before the window shows: it would be black.
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return Ok(());
        };
        while let Ok(settings) = self.changes.try_recv() {
            self.apply(settings, graphics);
        }
        let level = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled);
        if let Some(level) = level.filter(|_| self.is_hidden || self.must_measure) {
            let renderer = &mut graphics.renderer;
            let mut draw = || time_frame(renderer, level, context.resource_manager);
            draw();
            if std::mem::take(&mut self.must_measure) {
                let frame = draw().min(draw());
                let quality = Quality::for_frame_time(frame);
                Log::info(format!("A frame took {frame:.1?}, so quality is {quality:?}."));
                quality.apply(renderer);
                // Wayland hides no window, and would not tell the renderer of its new size.
                let is_unseen = self.is_hidden && graphics.window.is_visible() == Some(false);
                if self.asked.window.is_none() && is_unseen && frame > SLOW_FRAME {
                    let _ = graphics.window.request_inner_size(SMALL_WINDOW);
                }
            }
        }
        self.empty_frames = self.empty_frames.saturating_add(level.is_none().into());
        if self.is_hidden && (level.is_some() || self.empty_frames > MOST_EMPTY_FRAMES) {
            self.is_hidden = false;
            graphics.window.set_visible(true);
        }
        Ok(())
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
