//! Builds skies out of the pictures in data/sky.

mod art;
mod layers;
mod orrery;
mod valley;

pub use art::{SkyArt, SkyTheme};
pub use layers::SkyLayer;

use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::{Texture, TextureResource},
    scene::{
        base::BaseBuilder, dim2::rectangle::RectangleBuilder, graph::Graph, node::Node,
        pivot::PivotBuilder, transform::TransformBuilder,
    },
};
use planetwalk_kit::{ParallaxLayer, Sky, SkyGradient};
use planetwalk_motion::math::PortableMath;
use std::collections::HashMap;

/// A picture, and where it goes in a layer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SkySprite {
    /// The picture.
    pub art: SkyArt,
    /// The sprite's centre, in the layer's axes.
    pub position: Vector3<f32>,
    /// Which way the sprite faces. A layer in sky mode keeps only which way is up.
    pub rotation: UnitQuaternion<f32>,
    /// Width and height, in metres.
    pub size: Vector2<f32>,
    /// Multiplies the picture's colours and opacity.
    pub tint: Color,
}

impl SkySprite {
    /// For a flat layer: upright in the layer's plane.
    pub fn flat(art: SkyArt, x: f32, y: f32, width: f32) -> Self {
        Self {
            art,
            position: Vector3::new(x, y, 0.0),
            rotation: UnitQuaternion::identity(),
            size: art.size(width),
            tint: Color::WHITE,
        }
    }

    /// For a layer in sky mode: at a `bearing` of degrees to the left of the layer's +Z and degrees
    /// above its horizon, `distance` metres away, and `span` degrees wide.
    pub fn in_sky(art: SkyArt, bearing: [f32; 2], distance: f32, span: f32) -> Self {
        let [left, up] = bearing.map(f32::to_radians);
        let rotation = UnitQuaternion::from_euler_angles(-up, left, 0.0);
        Self {
            art,
            position: rotation * Vector3::z() * distance,
            rotation,
            size: art.size(2.0 * distance * (span.to_radians() / 2.0).portable_tan()),
            tint: Color::WHITE,
        }
    }

    /// The same, turned clockwise by this many degrees.
    pub fn rolled(mut self, degrees: f32) -> Self {
        self.rotation *= UnitQuaternion::from_euler_angles(0.0, 0.0, degrees.to_radians());
        self
    }

    /// The same, with this tint.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

/// A material for a sprite that shows this texture.
#[doc(hidden)]
pub fn sprite_material(texture: TextureResource) -> MaterialResource {
    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", texture);
    MaterialResource::new_embedded(material)
}

/// Adds skies, layers and sprites to a scene.
pub struct SkyBuilder<'a> {
    graph: &'a mut Graph,
    resources: &'a ResourceManager,
    /// A material for each texture, so that a scene file holds each once.
    materials: HashMap<&'static str, MaterialResource>,
}

impl<'a> SkyBuilder<'a> {
    /// A builder that adds to this graph.
    pub fn new(graph: &'a mut Graph, resources: &'a ResourceManager) -> Self {
        Self { graph, resources, materials: HashMap::new() }
    }

    /// A gradient with no layers yet, under the scene's root.
    pub fn sky(&mut self, name: &str, gradient: SkyGradient) -> Handle<Node> {
        let sky = Sky::new(BaseBuilder::new().with_name(name), Some(gradient));
        self.graph.add_node(Node::new(sky))
    }

    /// A layer of these sprites, at the middle of `sky`.
    pub fn layer(
        &mut self,
        sky: Handle<Node>,
        name: &str,
        script: ParallaxLayer,
        sprites: impl IntoIterator<Item = SkySprite>,
    ) -> Handle<Node> {
        let base = BaseBuilder::new().with_name(name).with_script(script);
        let layer = self.graph.add_node(PivotBuilder::new(base).build_node());
        self.graph.link_nodes(layer, sky);
        for sprite in sprites {
            self.sprite(layer, sprite);
        }
        layer
    }

    /// The material that shows a picture, in its [`SkyArt::region`].
    #[doc(hidden)]
    pub fn material(&mut self, art: SkyArt) -> MaterialResource {
        let (path, ..) = art.sheet();
        let make = || sprite_material(self.resources.request::<Texture>(path));
        self.materials.entry(path).or_insert_with(make).clone()
    }

    /// One more sprite in a layer.
    pub fn sprite(&mut self, layer: Handle<Node>, sprite: SkySprite) -> Handle<Node> {
        let transform = TransformBuilder::new()
            .with_local_position(sprite.position)
            .with_local_rotation(sprite.rotation)
            .with_local_scale(sprite.size.push(1.0));
        let base = BaseBuilder::new()
            .with_name(<&str>::from(sprite.art))
            .with_local_transform(transform.build());
        let rectangle = RectangleBuilder::new(base)
            .with_material(self.material(sprite.art))
            .with_uv_rect(sprite.art.region())
            .with_color(sprite.tint);
        let node = self.graph.add_node(rectangle.build_node());
        self.graph.link_nodes(node, layer);
        node
    }
}
