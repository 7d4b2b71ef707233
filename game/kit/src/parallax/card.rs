//! One view of the two kinds of sprite, `Sprite` and `Rectangle`.

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::{Matrix4Ext, Rect},
        pool::Handle,
    },
    graph::SceneGraph,
    material::MaterialResource,
    resource::texture::TextureResource,
    scene::{
        base::BaseBuilder,
        dim2::rectangle::{Rectangle, RectangleBuilder},
        graph::Graph,
        node::Node,
        sprite::{Sprite, SpriteBuilder},
    },
};
use planetwalk_motion::math::PortableMath;

/// A picture on a flat card, in the axes of its layer.
#[derive(Clone, Copy)]
pub(super) struct Card<'a> {
    pub centre: Vector3<f32>,
    /// From the centre to the middle of the picture's right edge.
    pub right: Vector3<f32>,
    /// From the centre to the middle of its top edge.
    pub up: Vector3<f32>,
    pub colour: Color,
    /// The part of the texture that is shown. A flipped axis has a negative size.
    pub region: Rect<f32>,
    pub material: &'a MaterialResource,
}

impl<'a> Card<'a> {
    /// `None` for any other kind of node.
    pub fn of(node: &'a Node) -> Option<Self> {
        let transform = node.local_transform().matrix();
        if let Some(rectangle) = node.cast::<Rectangle>() {
            let flips = [rectangle.is_flip_x(), rectangle.is_flip_y()];
            return Some(Self {
                centre: transform.position(),
                right: transform.side() * -0.5,
                up: transform.up() * 0.5,
                colour: rectangle.color(),
                region: flipped(rectangle.uv_rect(), flips),
                material: rectangle.material(),
            });
        }
        // The engine ignores a sprite's scale and rotation, and turns it clockwise by its own
        // angle.
        let sprite = node.cast::<Sprite>()?;
        let (sin, cos) = sprite.rotation().portable_sin_cos();
        let half = sprite.size() * 0.5;
        Some(Self {
            centre: transform.position(),
            right: Vector3::new(-cos, -sin, 0.0) * half,
            up: Vector3::new(-sin, cos, 0.0) * half,
            colour: sprite.color(),
            region: flipped(sprite.uv_rect(), [sprite.is_flip_x(), sprite.is_flip_y()]),
            material: sprite.material(),
        })
    }

    /// Half the size of the box round the card.
    pub fn half_extents(&self) -> Vector3<f32> {
        self.right.abs() + self.up.abs()
    }

    /// The corners and their texture coordinates, clockwise from the top left.
    pub fn corners(&self) -> [(Vector3<f32>, Vector2<f32>); 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| {
            (
                self.centre + self.right * (2.0 * u - 1.0) + self.up * (1.0 - 2.0 * v),
                self.region.position + self.region.size.component_mul(&Vector2::new(u, v)),
            )
        })
    }

    /// The picture, from where the stock materials keep it.
    pub fn texture(&self) -> Option<TextureResource> {
        self.material.state().data_ref()?.texture("diffuseTexture")
    }
}

fn flipped(mut region: Rect<f32>, flips: [bool; 2]) -> Rect<f32> {
    for axis in (0..2).filter(|&axis| flips[axis]) {
        region.position[axis] += region.size[axis];
        region.size[axis] = -region.size[axis];
    }
    region
}

/// Adds a look-alike of a sprite, and of the sprites below it, to `parent`. A true copy would run
/// the sprite's scripts a second time. `None` for any other kind of node.
pub(super) fn copy_looks(
    graph: &mut Graph,
    sprite: Handle<Node>,
    parent: Handle<Node>,
) -> Option<Handle<Node>> {
    let original = &graph[sprite];
    Card::of(original)?;
    let base = BaseBuilder::new()
        .with_name(format!("{} (repeat)", original.name()))
        .with_local_transform(original.local_transform().clone())
        .with_frustum_culling(original.frustum_culling())
        .with_cast_shadows(original.cast_shadows());
    let mut copy = match original.cast::<Sprite>() {
        Some(_) => SpriteBuilder::new(base).build_node(),
        None => RectangleBuilder::new(base).build_node(),
    };
    copy.render_mask.clone_from(&original.render_mask);
    match_looks(original, &mut copy);
    let copy = graph.add_node(copy);
    graph.link_nodes(copy, parent);
    for child in graph[sprite].children().to_vec() {
        copy_looks(graph, child, copy);
    }
    Some(copy)
}

/// Makes a copy of a sprite look as the sprite does now, so that repeats follow an animation.
pub(super) fn match_looks(original: &Node, copy: &mut Node) {
    // Only what differs is written, since each write makes the engine revisit the node.
    if copy.visibility() != original.visibility() {
        copy.set_visibility(original.visibility());
    }
    if copy.is_enabled() != original.is_enabled() {
        copy.set_enabled(original.is_enabled());
    }
    let (from, to) = (original.local_transform(), copy.local_transform());
    if from.scale() != to.scale() || from.rotation() != to.rotation() {
        copy.local_transform_mut().set_scale(**from.scale()).set_rotation(**from.rotation());
    }
    if let (Some(from), Some(to)) = (original.cast::<Rectangle>(), copy.cast_mut::<Rectangle>()) {
        to.set_color(from.color());
        to.set_uv_rect(from.uv_rect());
        to.set_flip_x(from.is_flip_x());
        to.set_flip_y(from.is_flip_y());
        to.material_mut().clone_from(from.material());
    }
    if let (Some(from), Some(to)) = (original.cast::<Sprite>(), copy.cast_mut::<Sprite>()) {
        to.set_color(from.color());
        to.set_uv_rect(from.uv_rect());
        to.set_flip_x(from.is_flip_x());
        to.set_flip_y(from.is_flip_y());
        to.set_size(from.size());
        to.set_rotation(from.rotation());
        to.material_mut().clone_from(from.material());
    }
}
