//! How the renderer is set up, on the desktop and in a browser: the settings for quality, render
//! scale and full screen, and what makes frames cheaper.

mod ambient;
mod auto_quality;
mod render_scale;
mod sky_textures;
pub(crate) mod warm_up;

use self::{ambient::AmbientShaders, render_scale::RenderScale, sky_textures::SkyTextures};
use crate::settings::{Quality, Settings};
use fyrox::{
    dpi::PhysicalSize, engine::InitializedGraphicsContext, plugin::PluginContext,
    renderer::Renderer, window::Fullscreen,
};
use planetwalk_level::clock::{self, Instant};
use std::time::Duration;

/// A level is timed again once the window has kept its new size for this long.
const SETTLING_TIME: Duration = Duration::from_millis(500);
/// The share of the window that a level is drawn at while the window is hidden.
const HIDDEN_SCALE: f32 = 0.1;

/// Returns once the graphics card has drawn all that it was given.
pub type WaitForCard = fn(&Renderer);

/// What overrules the settings until the player changes them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    /// In place of the setting.
    pub quality: Option<Quality>,
    /// Whether the window must keep the size that it opens with.
    pub keeps_size: bool,
}

/// The program's plugin owns this, and passes on the settings and the window's size.
#[derive(Debug)]
pub struct Graphics {
    overrides: Overrides,
    wait: WaitForCard,
    /// `None` until the game has started.
    settings: Option<Settings>,
    is_auto: bool,
    /// When the quality is next to be chosen, by timing a level.
    measure_at: Option<Instant>,
    measured_size: (u32, u32),
    /// The render scale that timing chose.
    auto_scale: f32,
    render_scale: RenderScale,
    ambient: Option<AmbientShaders>,
    sky_textures: SkyTextures,
    has_drawn: bool,
}

impl Graphics {
    /// Call [`Self::init`] next.
    pub fn new(overrides: Overrides, wait: WaitForCard) -> Self {
        let (settings, is_auto, measure_at, measured_size, render_scale, ambient, has_drawn) =
            Default::default();
        let auto_scale = 1.0;
        Self {
            overrides,
            wait,
            settings,
            is_auto,
            measure_at,
            measured_size,
            auto_scale,
            render_scale,
            ambient,
            sky_textures: SkyTextures::default(),
            has_drawn,
        }
    }

    /// Call from the plugin's `init`, which comes before the game starts.
    pub fn init(&mut self, context: &mut PluginContext) {
        self.render_scale = RenderScale::new(context);
    }

    /// Call when the window has opened.
    pub fn on_graphics_context_initialized(&mut self, context: PluginContext) {
        let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
        self.ambient = AmbientShaders::install(renderer);
    }

    /// Those that were last applied.
    pub fn settings(&self) -> Option<&Settings> {
        self.settings.as_ref()
    }

    /// Applies what differs from the last call.
    pub fn apply(&mut self, now: Settings, graphics: &mut InitializedGraphicsContext) {
        let before = self.settings.replace(now.clone());
        let (is_first, before) = (before.is_none(), before.unwrap_or_default());
        if is_first || now.quality != before.quality {
            let quality = self.overrides.quality.take().unwrap_or(now.quality);
            quality.apply(&mut graphics.renderer);
            (self.is_auto, self.auto_scale) = (quality == Quality::Auto, 1.0);
            self.measure_at = self.is_auto.then(clock::now);
        } else if self.is_auto && now.render_scale != before.render_scale {
            (self.auto_scale, self.measure_at) = (1.0, Some(clock::now() + SETTLING_TIME));
        }
        // The setting may be following the window, which a browser has taken out of full screen.
        let is_due = now.full_screen != before.full_screen
            && now.full_screen != graphics.window.fullscreen().is_some();
        if is_due && !(is_first && self.overrides.keeps_size) {
            graphics.window.set_fullscreen(now.full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Call when the window has a new size.
    pub fn on_resize(&mut self, size: PhysicalSize<u32>) {
        // Before the first frames, the level has yet to be timed at all.
        if self.is_auto && self.measured_size != (0, 0) && size.width * size.height > 0 {
            let is_new = (size.width, size.height) != self.measured_size;
            self.measure_at = is_new.then(|| clock::now() + SETTLING_TIME);
        }
    }

    /// Call before each frame, after the game's plugin. A frame that `is_hidden` only compiles
    /// shaders and uploads textures, so it is drawn small and without the UI.
    pub fn before_rendering(&mut self, is_hidden: bool, context: &mut PluginContext) {
        let Some(settings) = &self.settings else { return };
        let (resources, wait) = (context.resource_manager.clone(), self.wait);
        let is_due = self.measure_at.is_some_and(|due| clock::now() >= due);
        if !std::mem::replace(&mut self.has_drawn, true) && is_due && !self.overrides.keeps_size {
            auto_quality::shrink_if_slow(
                context.graphics_context.as_initialized_mut(),
                &resources,
                wait,
            );
        }
        let chosen = settings.render_scale.get();
        let level = context.scenes.iter().find(|scene| *scene.enabled);
        let has_level = level.is_some();
        let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
        if let Some((ambient, level)) = self.ambient.as_mut().zip(level) {
            ambient.choose_for(level, renderer);
        }
        self.sky_textures.update(is_hidden, renderer, &resources);
        if is_hidden {
            // Timing takes several frames, which the first picture need not wait for.
            self.measure_at = self.measure_at.map(|_| clock::now() + SETTLING_TIME);
            self.render_scale.apply(HIDDEN_SCALE, context);
            context.user_interfaces.iter_mut().for_each(|ui| ui.drawing_context.clear());
            return;
        }
        if is_due && has_level {
            self.render_scale.apply(chosen, context);
            let level =
                context.scenes.pair_iter().find(|(_, it)| *it.enabled).expect("found above");
            let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
            let draw =
                |renderer: &mut _| auto_quality::time_frame(renderer, level, &resources, wait);
            self.auto_scale = auto_quality::choose(renderer, chosen, draw);
            (self.measure_at, self.measured_size) = (None, renderer.get_frame_size());
        }
        self.render_scale.apply(chosen.min(self.auto_scale), context);
    }
}
