//! Cheaper shaders for the ambient light of a scene that is lit by one colour.
//!
//! The engine's shaders compute a skybox's light even for a scene that has no skybox. Without a
//! graphics card that takes over half of an empty frame's time.

use fyrox::{
    renderer::{Renderer, cache::shader::RenderPassContainer},
    scene::{EnvironmentLightingSource, Scene},
};
use std::{fmt, mem};

/// The ambient pass, which takes no account of ambient occlusion, and the irradiance pass.
const FLAT_SHADERS: [&str; 2] =
    [include_str!("flat_ambient.shader"), include_str!("no_irradiance.shader")];

pub struct AmbientShaders {
    /// Whichever two the renderer is not using.
    unused: [RenderPassContainer; 2],
    is_flat: bool,
}

impl AmbientShaders {
    /// Gives the renderer the flat ones. `None` if the driver refuses them.
    pub fn install(renderer: &mut Renderer) -> Option<Self> {
        let [ambient, irradiance] =
            FLAT_SHADERS.map(|source| RenderPassContainer::from_str(&*renderer.server, source));
        let mut new = Self { unused: [ambient.ok()?, irradiance.ok()?], is_flat: false };
        new.swap(renderer);
        Some(new)
    }

    /// Call before a scene is drawn.
    pub fn choose_for(&mut self, scene: &Scene, renderer: &mut Renderer) {
        let source = scene.rendering_options.environment_lighting_source;
        if self.is_flat != (source == EnvironmentLightingSource::AmbientColor) {
            self.swap(renderer);
        }
    }

    fn swap(&mut self, renderer: &mut Renderer) {
        let shaders = &mut renderer.renderer_resources.shaders;
        mem::swap(&mut shaders.ambient_light, &mut self.unused[0]);
        mem::swap(&mut shaders.environment_map_irradiance_convolution, &mut self.unused[1]);
        self.is_flat = !self.is_flat;
    }
}

impl fmt::Debug for AmbientShaders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AmbientShaders").field("is_flat", &self.is_flat).finish_non_exhaustive()
    }
}
