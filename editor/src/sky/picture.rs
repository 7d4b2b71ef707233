//! Changing what a sprite shows.

use super::nodes::selected_sprites;
use crate::tool::{ToolContext, ToolResult};
use fyrox::{
    core::math::Rect,
    material::MaterialResource,
    resource::texture::TextureResource,
    scene::{dim2::rectangle::Rectangle, sprite::Sprite, transform::Transform},
};
use fyroxed_base::command::Command;
use planetwalk_game::build::sky::{self, SkyArt};
use planetwalk_kit_editor::{Swap, prelude::*};
use std::mem;

pub enum Picture {
    BuiltIn(SkyArt),
    /// The whole of a texture that has loaded.
    Texture(TextureResource),
}

/// The properties of a sprite that change with its picture.
struct Appearance {
    name: String,
    material: MaterialResource,
    region: Rect<f32>,
    transform: Transform,
}

impl Picture {
    /// The built-in picture whose size a new sprite takes.
    pub(super) fn size_like(&self) -> SkyArt {
        match self {
            Self::BuiltIn(art) => *art,
            Self::Texture(_) => SkyArt::RoseGiant,
        }
    }

    /// Sprites keep their width, and take the picture's proportions and name.
    pub(super) fn swap(&self, ctx: &mut ToolContext, sprites: &[Handle<Node>]) -> Swap {
        let (name, material, region, height) = match self {
            &Self::BuiltIn(art) => {
                let name = <&str>::from(art).to_owned();
                (name, ctx.sky_builder().material(art), art.region(), art.size(1.0).y)
            }
            Self::Texture(texture) => {
                let path = ctx.resources.resource_path(texture).unwrap_or_default();
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let size = texture.state().data_ref().and_then(|it| it.kind().rectangle_size());
                let height = size.map_or(1.0, |size| size.y as f32 / size.x.max(1) as f32);
                (name, sky::sprite_material(texture.clone()), Rect::new(0.0, 0.0, 1.0, 1.0), height)
            }
        };
        let change = |&sprite: &Handle<Node>| {
            let mut transform = ctx.scene.graph[sprite].local_transform().clone();
            let mut scale = **transform.scale();
            scale.y = scale.x.abs() * height;
            transform.set_scale(scale);
            let (name, material) = (name.clone(), material.clone());
            (sprite, Appearance { name, material, region, transform })
        };
        Swap::values(sprites.iter().map(change), swap_appearance)
    }
}

fn swap_appearance(node: &mut Node, appearance: &mut Appearance) {
    let name = mem::replace(&mut appearance.name, node.name_owned());
    node.set_name(name);
    mem::swap(node.local_transform_mut(), &mut appearance.transform);
    let material = appearance.material.clone();
    if let Some(rectangle) = node.cast_mut::<Rectangle>() {
        appearance.material = rectangle.material_mut().set_value_and_mark_modified(material);
        appearance.region = rectangle.set_uv_rect(appearance.region);
    } else if let Some(sprite) = node.cast_mut::<Sprite>() {
        appearance.material = sprite.material_mut().set_value_and_mark_modified(material);
        appearance.region = sprite.set_uv_rect(appearance.region);
    }
}

pub fn swap_picture(ctx: &mut ToolContext, picture: Picture) -> ToolResult {
    let swap = picture.swap(ctx, &selected_sprites(ctx)?);
    ctx.commit("Swap picture", [Command::new(swap)]);
    Ok(())
}
