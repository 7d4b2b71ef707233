//! The plugin that looks after the window: its pace, its quality and its messages.

use crate::{
    quality::Quality,
    report::{self, Stage},
};
use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    plugin::{Plugin, PluginContext, error::GameResult},
};

/// The most game time, in seconds, that passes between two frames. After a longer hitch the game
/// carries on from where it was, and a machine that cannot keep up slows down instead of freezing.
const LONGEST_CATCH_UP: f32 = 0.25;

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Host {
    /// None until it has been chosen.
    #[visit(skip)]
    quality: Option<Quality>,
}

impl Host {
    pub fn new(quality: Option<Quality>) -> Self {
        Self { quality }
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

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if self.quality.is_none()
            && let GraphicsContext::Initialized(graphics) = context.graphics_context
            && let Some(level) = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled)
        {
            let renderer = &mut graphics.renderer;
            let quality = Quality::measure(renderer, level, context.resource_manager);
            Log::info(format!("Chose {quality:?} quality."));
            quality.apply(renderer);
            self.quality = Some(quality);
        }
        Ok(())
    }
}
