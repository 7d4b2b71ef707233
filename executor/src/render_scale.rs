//! Drawing the scene with fewer pixels than the window has, and stretching it under the UI.

use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    gui::{
        UserInterface,
        brush::Brush,
        draw::{CommandTexture, Draw},
    },
    plugin::PluginContext,
    resource::texture::{
        TextureMagnificationFilter, TextureMinificationFilter, TextureResource,
        TextureResourceExtension, TextureWrapMode,
    },
};

#[derive(Debug, Default)]
pub struct RenderScale {
    surface: Handle<UserInterface>,
    /// With its size.
    target: Option<(TextureResource, Vector2<u32>)>,
}

impl RenderScale {
    /// Interfaces are drawn in the order that they were added, so call this before the game starts.
    pub fn new(context: &mut PluginContext) -> Self {
        let surface = context.user_interfaces.add(UserInterface::new(Vector2::repeat(1.0)));
        Self { surface, target: None }
    }

    /// Call before each frame, with the share of the window's width and height to draw.
    pub fn apply(&mut self, scale: f32, context: &mut PluginContext) {
        let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
        let window = renderer.get_frame_bounds();
        let size = (scale < 1.0).then(|| window.map(|side| (side * scale).round().max(1.0) as u32));
        if let Some((old, _)) = self.target.take_if(|(_, old)| Some(*old) != size) {
            renderer.unload_texture(&old);
        }
        let target =
            size.map(|size| &self.target.get_or_insert_with(|| (new_target(size), size)).0);
        let mut is_drawn = false;
        for scene in context.scenes.iter_mut().filter(|scene| *scene.enabled) {
            scene.rendering_options.render_target = target.cloned();
            is_drawn = true;
        }

        let ui = &mut context.user_interfaces[self.surface];
        ui.drawing_context.clear();
        if let Some(target) = target.filter(|_| is_drawn) {
            let area = Rect { position: Vector2::zeros(), size: window };
            // OpenGL counts rows from the bottom.
            let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(Vector2::from);
            let (white, texture) =
                (Brush::Solid(Color::WHITE), CommandTexture::Texture(target.clone()));
            ui.drawing_context.push_rect_filled(&area, Some(&corners));
            ui.drawing_context.commit(area, white, texture, &ui.standard_material, None);
        }
    }
}

fn new_target(size: Vector2<u32>) -> TextureResource {
    let target = TextureResource::new_render_target(size.x, size.y);
    let mut texture = target.data_ref();
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    texture.set_magnification_filter(TextureMagnificationFilter::Linear);
    texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
    drop(texture);
    target
}
