//! What a ray from a camera points at in a layer, for tools that pick and drag sprites.

use super::{
    card::Card,
    dome::{Dome, face_middle},
    flat::pattern_at_rest,
    layer::{ParallaxLayer, ParallaxMode},
    tiling::Tile,
};
use fyrox::{
    core::{
        algebra::{Matrix3, Point3, Vector2, Vector3},
        color::Color,
        math::ray::Ray,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::texture::TextureResource,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::math::PortableMath;

/// Where a ray goes through a sprite.
#[doc(hidden)]
pub struct SpriteHit {
    pub sprite: Handle<Node>,
    /// How wide the sprite looks, in radians.
    pub span: f32,
    pub texture: Option<TextureResource>,
    /// The point of the texture.
    pub uv: Vector2<f32>,
    pub tint: Color,
}

/// A ray from a camera, in the axes of one layer and as that layer is drawn.
pub struct LayerRay<'a> {
    graph: &'a Graph,
    layer: &'a Node,
    mode: ParallaxMode,
    origin: Vector3<f32>,
    direction: Vector3<f32>,
}

impl<'a> LayerRay<'a> {
    /// `ray` starts at the camera. `None` if the node is no [`ParallaxLayer`], or has no size.
    pub fn new(graph: &'a Graph, layer: Handle<Node>, ray: &Ray) -> Option<Self> {
        let layer = graph.try_get_node(layer).ok()?;
        let script = layer.try_get_script::<ParallaxLayer>()?;
        let from_middle = ray.origin - layer.global_position();
        let eye = match (*script.mode, Dome::of(graph, layer)) {
            (ParallaxMode::Flat, _) => from_middle,
            (ParallaxMode::Sky, Some(dome)) => dome.eye(from_middle, *script.parallax),
            (ParallaxMode::Sky, None) => Vector3::zeros(),
        };
        let inward = layer.global_transform().try_inverse()?;
        Some(Self {
            graph,
            layer,
            mode: *script.mode,
            origin: inward.transform_point(&Point3::from(layer.global_position() + eye)).coords,
            direction: inward.transform_vector(&ray.dir).try_normalize(0.0)?,
        })
    }

    /// The place on the ray that is as deep in the layer as `like`: as far from the middle of a
    /// sky, or in the same plane of a flat layer.
    pub fn meet(&self, like: Vector3<f32>) -> Option<Vector3<f32>> {
        let distance = match self.mode {
            ParallaxMode::Flat => (like.z - self.origin.z) / self.direction.z,
            ParallaxMode::Sky => {
                let nearest = -self.origin.dot(&self.direction);
                let miss = self.origin + self.direction * nearest;
                nearest + (like.norm_squared() - miss.norm_squared()).sqrt()
            }
        };
        (distance.is_finite() && distance > 0.0).then(|| self.origin + self.direction * distance)
    }

    /// Each visible sprite that the ray goes through, with how wide it looks, in radians.
    pub fn sprites(&self) -> impl Iterator<Item = (Handle<Node>, f32)> {
        self.hits().map(|hit| (hit.sprite, hit.span))
    }

    /// Like [`Self::sprites`], with where the ray goes through each.
    #[doc(hidden)]
    pub fn hits(&self) -> impl Iterator<Item = SpriteHit> {
        let pattern = pattern_at_rest(self.graph, self.layer);
        self.layer.children().iter().filter_map(move |&child| {
            let node = Some(&self.graph[child]).filter(|node| node.global_visibility())?;
            let card = match self.mode {
                ParallaxMode::Flat => self.nearest_repeat(Card::of(node)?, pattern.as_ref()),
                ParallaxMode::Sky => face_middle(Card::of(node)?, &Matrix3::identity())?,
            };
            let (normal, to_card) = (card.right.cross(&card.up), card.centre - self.origin);
            let distance = to_card.dot(&normal) / self.direction.dot(&normal);
            let offset = self.direction * distance - to_card;
            let shares = [card.right, card.up].map(|edge| offset.dot(&edge) / edge.norm_squared());
            let from_middle = match self.mode {
                ParallaxMode::Flat => shares[0].abs().max(shares[1].abs()),
                // A sky's sprites are roundish, so the corners of a card do not count.
                ParallaxMode::Sky => shares[0].portable_hypot(shares[1]),
            };
            let from_corner = Vector2::new(1.0 + shares[0], 1.0 - shares[1]) / 2.0;
            (distance > 0.0 && from_middle <= 1.0).then(|| SpriteHit {
                sprite: child,
                span: 2.0 * card.right.norm().portable_atan2(card.centre.norm().max(distance)),
                texture: card.texture(),
                uv: card.region.position + card.region.size.component_mul(&from_corner),
                tint: card.colour,
            })
        })
    }

    fn nearest_repeat<'c>(&self, card: Card<'c>, pattern: Option<&Tile>) -> Card<'c> {
        let Some((pattern, met)) = pattern.zip(self.meet(card.centre)) else { return card };
        let tile = Tile { centre: card.centre.cast(), ..*pattern };
        Card { centre: tile.position(tile.nearest(met.cast())).cast(), ..card }
    }
}
