//! `ParallaxLayer` and `Sky`, run by the real executor on stock sprites.

mod flat;
mod mistakes;
mod prefabs;
mod sky;

use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, PerspectiveProjection, Projection},
        dim2::rectangle::RectangleBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        sprite::SpriteBuilder,
        transform::TransformBuilder,
    },
};
use planetwalk_kit::ParallaxLayer;
use planetwalk_tests::Sim;

const DT: f32 = 1.0 / 60.0;

/// The scene after its first tick.
fn start(scene: Scene) -> Sim {
    let mut sim = Sim::new(scene);
    sim.run(1);
    sim
}

fn at(position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_local_transform(transform.build())
}

/// Sees 5 m above and below its middle.
fn orthographic() -> Projection {
    Projection::Orthographic(OrthographicProjection::default())
}

fn perspective(degrees: f32) -> Projection {
    Projection::Perspective(PerspectiveProjection {
        fov: degrees.to_radians(),
        z_near: 0.1,
        z_far: 100.0,
    })
}

/// Looks along +Z.
fn camera(graph: &mut Graph, position: [f32; 3], lens: Projection) -> Handle<Node> {
    CameraBuilder::new(at(position).with_name("Eye")).with_projection(lens).build(graph).to_base()
}

#[derive(Clone, Copy, Debug)]
enum SpriteKind {
    Sprite,
    Rectangle,
}

const KINDS: [SpriteKind; 2] = [SpriteKind::Sprite, SpriteKind::Rectangle];

/// A square sprite with its stock material.
fn square(graph: &mut Graph, kind: SpriteKind, position: [f32; 3], side: f32) -> Handle<Node> {
    let base = at(position).with_name("Tile");
    match kind {
        SpriteKind::Sprite => SpriteBuilder::new(base).with_size(side).build(graph).to_base(),
        SpriteKind::Rectangle => {
            let rectangle = graph.add_node(RectangleBuilder::new(base).build_node());
            graph[rectangle].set_scale(Vector3::new(side, side, 1.0));
            rectangle
        }
    }
}

fn layer(graph: &mut Graph, script: ParallaxLayer, children: &[Handle<Node>]) -> Handle<Node> {
    let base = BaseBuilder::new().with_name("Layer").with_script(script);
    let layer = graph.add_node(PivotBuilder::new(base).build_node());
    for &child in children {
        graph.link_nodes(child, layer);
    }
    layer
}

fn moving(speed: f32, direction: [f32; 2]) -> ParallaxLayer {
    ParallaxLayer {
        speed: Vector2::repeat(speed).into(),
        direction: Vector2::from(direction).into(),
        ..Default::default()
    }
}

fn script(graph: &mut Graph, layer: Handle<Node>) -> &mut ParallaxLayer {
    graph[layer].try_get_script_mut().unwrap()
}

#[track_caller]
fn assert_near(actual: Vector3<f32>, expected: impl Into<Vector3<f32>>, tolerance: f32) {
    let expected = expected.into();
    assert!((actual - expected).norm() <= tolerance, "{actual:?} is not {expected:?}");
}
