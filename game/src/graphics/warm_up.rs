//! Drawing a level unseen, so that its first real frame has no shader to compile or mesh to upload.

use crate::settings::Quality;
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, log::Log, pool::Handle},
    graph::SceneGraph,
    renderer::Renderer,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{Scene, camera::Camera},
};

const SIZE: Vector2<u32> = Vector2::new(64, 36);

/// `scene` is a copy of a level that has not run.
pub fn draw(
    mut scene: Scene,
    quality: Quality,
    renderer: &mut Renderer,
    resources: &ResourceManager,
) {
    quality.apply(renderer);
    for node in scene.graph.linear_iter_mut() {
        if let Some(camera) = node.cast_mut::<Camera>() {
            camera.calculate_matrices(SIZE.cast());
        }
    }
    let target = TextureResource::new_render_target(SIZE.x, SIZE.y);
    scene.rendering_options.render_target = Some(target.clone());
    Log::verify(renderer.render_scene(Handle::NONE, &scene, 0.0, 0.0, resources));
    renderer.unload_texture(&target);
}
