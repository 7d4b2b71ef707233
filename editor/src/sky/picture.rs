//! Changing what a sprite shows.

use super::{grip, selected_sprites};
use crate::{
    edits::Swap,
    workbench::{Refusal, Workbench},
};
use fyrox::{
    core::{math::Rect, pool::Handle},
    material::MaterialResource,
    resource::texture::TextureResource,
    scene::{dim2::rectangle::Rectangle, node::Node, sprite::Sprite, transform::Transform},
};
use planetwalk_game::build::sky::{self, SkyArt};
use std::mem;

pub enum Picture {
    Ours(SkyArt),
    /// The whole of a texture that has loaded.
    Texture(TextureResource),
}

/// All of a sprite that goes with its picture.
#[derive(Debug)]
pub(super) struct Looks {
    name: String,
    material: MaterialResource,
    region: Rect<f32>,
    transform: Transform,
}

impl Picture {
    /// One of ours that is as large as this should be.
    pub(super) fn stand_in(&self) -> SkyArt {
        match self {
            Self::Ours(art) => *art,
            Self::Texture(_) => SkyArt::RoseGiant,
        }
    }

    /// Sprites keep their width, and take the picture's proportions and name.
    pub(super) fn swap(&self, bench: &mut Workbench, sprites: &[Handle<Node>]) -> Swap<Looks> {
        let (name, material, region, height) = match self {
            &Self::Ours(art) => {
                let name = <&str>::from(art).to_owned();
                (name, bench.sky_builder().material(art), art.region(), art.size(1.0).y)
            }
            Self::Texture(texture) => {
                let path = bench.resources.resource_path(texture).unwrap_or_default();
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let size = texture.state().data_ref().and_then(|it| it.kind().rectangle_size());
                let height = size.map_or(1.0, |size| size.y as f32 / size.x.max(1) as f32);
                (name, sky::sprite_material(texture.clone()), Rect::new(0.0, 0.0, 1.0, 1.0), height)
            }
        };
        let looks = |&sprite: &Handle<Node>| {
            let mut transform = bench.scene.graph[sprite].local_transform().clone();
            let mut scale = **transform.scale();
            scale.y = scale.x.abs() * height;
            transform.set_scale(scale);
            (sprite, Looks { name: name.clone(), material: material.clone(), region, transform })
        };
        Swap { values: sprites.iter().map(looks).collect(), trade }
    }
}

fn trade(node: &mut Node, looks: &mut Looks) {
    let name = mem::replace(&mut looks.name, node.name_owned());
    node.set_name(name);
    mem::swap(node.local_transform_mut(), &mut looks.transform);
    let material = looks.material.clone();
    if let Some(rectangle) = node.cast_mut::<Rectangle>() {
        looks.material = rectangle.material_mut().set_value_and_mark_modified(material);
        looks.region = rectangle.set_uv_rect(looks.region);
    } else if let Some(sprite) = node.cast_mut::<Sprite>() {
        looks.material = sprite.material_mut().set_value_and_mark_modified(material);
        looks.region = sprite.set_uv_rect(looks.region);
    }
}

pub fn swap_picture(bench: &mut Workbench, picture: Picture) -> Result<(), Refusal> {
    let sprites = selected_sprites(bench);
    if sprites.is_empty() {
        return Err(Refusal::Unselected("a sprite in a sky layer"));
    }
    let swap = picture.swap(bench, &sprites);
    bench.commit_swap("Swap picture", swap);
    Ok(())
}

/// A texture that is dropped on a sprite replaces its picture, and one that is dropped on the open
/// sky becomes a sprite. The editor itself deals with one that is dropped on a mesh.
pub fn drop_texture(bench: &mut Workbench, texture: TextureResource) -> Result<(), Refusal> {
    if bench.survey(&[]).hit(&bench.ray).is_some() {
        return Ok(());
    }
    let picture = Picture::Texture(texture);
    let Some(sprite) = grip::pick(bench) else {
        return super::add_picture(bench, picture);
    };
    bench.selection = vec![sprite];
    swap_picture(bench, picture)
}
