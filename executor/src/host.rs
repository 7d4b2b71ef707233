//! The plugin that looks after the window: its pace, its quality and its messages.

use crate::{
    cli::Display,
    quality::Quality,
    report::{self, Stage},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    dpi::LogicalSize,
    engine::GraphicsContext,
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::Renderer,
    scene::Scene,
};
use std::time::{Duration, Instant};

/// The most game time, in seconds, that passes between two frames. After a longer hitch the game
/// carries on from where it was, and a machine that cannot keep up slows down instead of freezing.
const LONGEST_CATCH_UP: f32 = 0.25;

/// Where even a frame of low quality takes longer than this, only fewer pixels can help.
const SLOW_FRAME: Duration = Duration::from_millis(50);
const SMALL_WINDOW: LogicalSize<u32> = LogicalSize::new(854, 480);

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Host {
    /// With none, it is chosen by timing the level at low quality.
    #[visit(skip)]
    quality: Option<Quality>,
    /// Whether the window's size is left to us too.
    may_shrink: bool,
    /// Whether the window needs no more preparing.
    is_ready: bool,
}

impl Host {
    /// Shows the window once the level can be drawn.
    pub fn for_play(display: Display) -> Self {
        Self { quality: display.quality, may_shrink: display.window.is_none(), is_ready: false }
    }

    /// Leaves the window as it is. One frame is worth the wait for high quality on any machine.
    pub fn for_screenshot(display: Display) -> Self {
        Self { quality: display.quality.or(Some(Quality::High)), may_shrink: false, is_ready: true }
    }
}

impl Plugin for Host {
    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        report::enter(Stage::Playing);
        let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
        self.quality.unwrap_or(Quality::Low).apply(renderer);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(LONGEST_CATCH_UP);
        report::print_problems();
        Ok(())
    }

    /// Draws the level's first frame, which is slow, before the window shows: it would be black.
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if !self.is_ready
            && let GraphicsContext::Initialized(graphics) = context.graphics_context
            && let Some(level) = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled)
        {
            self.is_ready = true;
            let renderer = &mut graphics.renderer;
            let mut draw = || time_frame(renderer, level, context.resource_manager);
            draw();
            if self.quality.is_none() {
                let frame = draw().min(draw());
                let quality = Quality::for_frame_time(frame);
                Log::info(format!("A frame took {frame:.1?}, so quality is {quality:?}."));
                quality.apply(renderer);
                // Wayland hides no window, and would not tell the renderer of its new size.
                let is_hidden = graphics.window.is_visible() == Some(false);
                if self.may_shrink && is_hidden && frame > SLOW_FRAME {
                    let _ = graphics.window.request_inner_size(SMALL_WINDOW);
                }
            }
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
