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
    scene::Scene,
};

/// A scene and a size. The renderer ties a target to the first scene that is drawn to it.
type Purpose = (Handle<Scene>, Vector2<u32>);

#[derive(Debug, Default)]
pub struct RenderScale {
    surface: Handle<UserInterface>,
    target: Option<(TextureResource, Purpose)>,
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
        let shown = context.scenes.pair_iter_mut().find(|(_, scene)| *scene.enabled);
        let wanted = shown.as_ref().map(|(handle, _)| *handle).zip(size);
        if let Some((old, _)) = self.target.take_if(|(_, old)| Some(*old) != wanted) {
            renderer.unload_texture(&old);
        }
        let target = wanted.map(|it| &self.target.get_or_insert_with(|| (new_target(it.1), it)).0);
        if let Some((_, scene)) = shown {
            scene.rendering_options.render_target = target.cloned();
        }

        let ui = &mut context.user_interfaces[self.surface];
        ui.drawing_context.clear();
        if let Some(target) = target {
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
