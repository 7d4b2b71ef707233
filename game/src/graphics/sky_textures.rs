//! Frees the pixels of the game's sky pictures once the graphics card has them.
//!
//! The engine keeps them so that it can upload them again after its cache has dropped them. This
//! keeps the card's copy instead, and puts that back in the cache.

use fyrox::{
    asset::{
        manager::ResourceManager,
        untyped::{ResourceHeader, UntypedResource},
    },
    core::{log::Log, parking_lot::Mutex, reflect::Reflect},
    graphics::gpu_texture::GpuTexture,
    renderer::Renderer,
    resource::texture::{Texture, TextureBytes, TextureResource},
};
use std::{
    fmt,
    sync::{Arc, Weak},
    time::Duration,
};

const FOLDER: &str = "data/sky";

/// Each picture is held weakly, so that it is unloaded with the last level that uses it.
#[derive(Default)]
pub struct SkyTextures(Vec<(Weak<Mutex<ResourceHeader>>, GpuTexture)>);

impl SkyTextures {
    /// Call before each frame. An upload is slow, so a frame that will be seen takes on only one picture.
    pub fn update(
        &mut self,
        is_hidden: bool,
        renderer: &mut Renderer,
        resources: &ResourceManager,
    ) {
        let Renderer { server, texture_cache, .. } = renderer;
        self.0.retain(|(picture, on_card)| {
            let Some(picture) = picture.upgrade().map(UntypedResource) else { return false };
            Log::verify(texture_cache.try_register(&**server, &picture.into(), on_card.clone()));
            true
        });
        while let Some(picture) = next_to_free(resources)
            && let Some(uploaded) = texture_cache.get(&**server, resources, &picture)
        {
            free_pixels(&mut picture.data_ref());
            self.0.push((Arc::downgrade(&picture.into_untyped().0), uploaded.gpu_texture.clone()));
            if !is_hidden {
                break;
            }
        }
    }
}

fn next_to_free(resources: &ResourceManager) -> Option<TextureResource> {
    // A level may be loading, and a frame must not wait for it.
    let state = resources.try_get_state(Duration::ZERO)?;
    let pictures = state.iter().filter_map(UntypedResource::try_cast::<Texture>);
    let mut freeable = pictures.filter(|it| it.state().data_ref().is_some_and(can_be_freed));
    freeable.find(|it| state.resource_path(it.as_ref()).is_some_and(|it| it.starts_with(FOLDER)))
}

/// A square picture may be a face of a level's skybox, which the engine makes from the pixels.
fn can_be_freed(picture: &Texture) -> bool {
    !picture.data().is_empty() && picture.kind().rectangle_size().is_some_and(|it| it.x != it.y)
}

/// The engine's field is private, so it is reached by reflection.
fn free_pixels(picture: &mut Texture) {
    picture.field_mut("bytes", &mut |bytes| {
        _ = bytes.map(|bytes| bytes.set(Box::new(TextureBytes::default())));
    });
}

impl fmt::Debug for SkyTextures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SkyTextures").field(&self.0.len()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::resource::texture::{TextureKind, TexturePixelKind};

    #[test]
    fn a_freed_picture_keeps_its_size_and_does_not_look_changed() {
        let picture = |width, height| {
            let kind = TextureKind::Rectangle { width, height };
            Texture::from_bytes(kind, TexturePixelKind::R8, vec![0; 16]).unwrap()
        };
        let mut wide = picture(8, 2);
        assert!(can_be_freed(&wide) && !can_be_freed(&picture(4, 4)));
        free_pixels(&mut wide);
        assert!(wide.data().is_empty() && !can_be_freed(&wide));
        assert_eq!(wide.kind().rectangle_size(), Some([8, 2].into()));
        assert_eq!(wide.modifications_count(), 0);
    }
}
