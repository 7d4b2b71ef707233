//! Picking a sprite as it is drawn, and dragging it across its layer.

use super::nodes::{is_flat, is_layer, selected_sprites};
use crate::tool::ToolContext;
use fyrox::{core::math::ray::Ray, resource::texture::TexturePixelKind};
use planetwalk_game::build::Pose;
use planetwalk_kit::{LayerRay, SpriteHit};
use planetwalk_kit_editor::prelude::*;

/// A sprite that looks wider than this, in radians, is a backdrop such as a field of stars. It is
/// picked only when it is selected already.
const WIDEST: f32 = 1.45;
/// A sprite that is wider than this, or fainter, passes for the sky itself.
const WIDEST_OBJECT: f32 = 0.7;
const FAINTEST_OBJECT: f32 = 0.6;

/// Sprites that are held by the pointer.
pub struct SpriteDrag {
    held: Vec<HeldSprite>,
    pub has_moved: bool,
}

pub struct HeldSprite {
    sprite: Handle<Node>,
    /// The sprite's pose, and the point that the pointer holds, in its layer when the drag began.
    start: Pose,
    pointer: Vec3,
}

/// The sprite that the designer points at: a selected sprite, or else the smallest.
fn pick(ctx: &ToolContext) -> Option<Handle<Node>> {
    let rays = layer_rays(ctx);
    let under = || rays.iter().flat_map(LayerRay::sprites);
    let selected = under().find(|(sprite, _)| ctx.selection.contains(sprite));
    let smallest = under().filter(|&(_, span)| span < WIDEST).min_by(|a, b| a.1.total_cmp(&b.1));
    // A selected nebula would otherwise take the clicks that are meant for sprites in front of it.
    match (selected, smallest) {
        (Some(selected), Some(small)) if small.1 < selected.1 / 2.0 => Some(small.0),
        _ => selected.or(smallest).map(|(sprite, _)| sprite),
    }
}

/// The smallest sprite that plainly shows where the designer points.
pub fn pick_opaque(ctx: &ToolContext) -> Option<Handle<Node>> {
    let rays = layer_rays(ctx);
    let is_object = |hit: &SpriteHit| {
        (hit.span < WIDEST_OBJECT || ctx.selection.contains(&hit.sprite))
            && opacity(hit) >= FAINTEST_OBJECT
    };
    let hits = rays.iter().flat_map(LayerRay::hits).filter(is_object);
    hits.min_by(|a, b| a.span.total_cmp(&b.span)).map(|hit| hit.sprite)
}

fn layer_rays<'a>(ctx: &'a ToolContext) -> Vec<LayerRay<'a>> {
    let layers = ctx.find(is_layer).into_iter();
    layers.filter_map(|layer| LayerRay::new(&ctx.scene.graph, layer, &ctx.ray)).collect()
}

/// From 0 to 1. A texture of any other kind than RGBA counts as opaque.
fn opacity(hit: &SpriteHit) -> f32 {
    let alpha = || {
        let texture = hit.texture.as_ref()?.data_ref();
        let texture =
            texture.as_loaded_ref().filter(|it| it.pixel_kind() == TexturePixelKind::RGBA8)?;
        let size = texture.kind().rectangle_size()?;
        let at = hit.uv.zip_map(&size, |share, side| ((share * side as f32) as u32).min(side - 1));
        texture.data().get(4 * (at.y * size.x + at.x) as usize + 3).copied()
    };
    f32::from(alpha().unwrap_or(u8::MAX)) * f32::from(hit.tint.a) / (255.0 * 255.0)
}

impl SpriteDrag {
    /// Takes the sprite under the pointer, or all the selected sprites if that is one of them.
    pub fn start(ctx: &ToolContext) -> Option<Self> {
        let (graph, picked) = (&ctx.scene.graph, pick(ctx)?);
        let sprites = selected_sprites(ctx).ok().filter(|selected| selected.contains(&picked));
        let sprites = sprites.unwrap_or_else(|| vec![picked]);
        let hold = |sprite| {
            let centred = HeldSprite::new(graph, sprite);
            Some(HeldSprite { pointer: centred.meet(graph, &ctx.ray)?, ..centred })
        };
        let held = sprites.into_iter().filter_map(hold).collect();
        Some(Self { held, has_moved: false })
    }

    pub fn nodes(&self) -> Vec<Handle<Node>> {
        self.held.iter().map(|held| held.sprite).collect()
    }

    pub fn follow(&mut self, graph: &mut Graph, ray: &Ray) {
        for held in &self.held {
            self.has_moved |= held.follow(graph, ray).is_some();
        }
    }
}

impl HeldSprite {
    /// Holds a sprite by its centre.
    pub fn new(graph: &Graph, sprite: Handle<Node>) -> Self {
        let transform = graph[sprite].local_transform();
        let pointer = **transform.position();
        Self { sprite, start: Pose::from_parts(pointer.into(), **transform.rotation()), pointer }
    }

    /// Where a ray from the camera meets the sprite's layer, as deep in it as the held point.
    fn meet(&self, graph: &Graph, ray: &Ray) -> Option<Vec3> {
        LayerRay::new(graph, graph[self.sprite].parent(), ray)?.meet(self.pointer)
    }

    /// Slides the sprite across a flat layer, or turns it about the middle of a sky, until the held
    /// point is on the ray. `None` if the ray points away from the layer.
    pub fn follow(&self, graph: &mut Graph, ray: &Ray) -> Option<()> {
        let (from, to) = (self.pointer, self.meet(graph, ray)?);
        let pose = match is_flat(&graph[graph[self.sprite].parent()]) {
            true => Pose::from(to - from) * self.start,
            false => UnitQuaternion::rotation_between(&from, &to).unwrap_or_default() * self.start,
        };
        let transform = graph[self.sprite].local_transform_mut();
        transform.set_position(pose.translation.vector).set_rotation(pose.rotation);
        Some(())
    }
}
