//! Frees what a level leaves behind. The engine would keep it for a minute, so a player who looked
//! through the levels would hold them all.

use fyrox::{asset::entry::DEFAULT_RESOURCE_LIFETIME, plugin::PluginContext};

/// A scene is dropped a frame after it is removed, and then each pass frees one link of a chain
/// such as prefab, material, texture.
const PASSES: u8 = 6;

#[derive(Debug, Default)]
pub(super) struct Eviction {
    passes_left: u8,
    was_loading: bool,
}

impl Eviction {
    /// Call when a level has been unloaded.
    pub fn start(&mut self) {
        self.passes_left = PASSES;
    }

    /// Call on each frame, with whether the loading card covers the window.
    pub fn update(&mut self, is_loading: bool, context: &mut PluginContext) {
        // Nothing of the old level is drawn from here on, and this frame has little else to do.
        if !std::mem::replace(&mut self.was_loading, is_loading) && is_loading {
            // `Renderer::flush` would leave the shaders.
            let past_all_lifetimes = DEFAULT_RESOURCE_LIFETIME + 1.0;
            let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
            renderer.update_caches(context.resource_manager, past_all_lifetimes);
        }
        if self.passes_left > 0 {
            self.passes_left -= 1;
            context.resource_manager.state().destroy_unused_resources();
        }
    }
}
