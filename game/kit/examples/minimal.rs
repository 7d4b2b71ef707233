//! A whole game on the kit and the engine alone: a planet, a lift and someone to walk on them.
//!
//! Run it with `cargo run --example minimal`. W, A, S, D walk, the mouse looks and Space jumps.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    engine::executor::Executor,
    event_loop::EventLoop,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use planetwalk_kit::{GravityField, KitPlugin, MovingPlatform, RigidbodyWalker, Sky};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut executor = Executor::new(Some(EventLoop::new()?));
    executor.add_plugin(Game);
    executor.add_plugin(KitPlugin::default());
    executor.run();
    Ok(())
}

#[derive(Clone, Debug, Visit, Reflect)]
struct Game;

impl Plugin for Game {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        context.scenes.add(scene());
        Ok(())
    }
}

/// In a real game this is a file from the editor.
pub fn scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    let graph = &mut scene.graph;
    graph.add_node(Node::new(Sky::default()));
    let sun = BaseLightBuilder::new(BaseBuilder::new()).with_scatter_enabled(false);
    DirectionalLightBuilder::new(sun).build(graph);

    // A field's default shape is a sphere of 10 m.
    let ball = SurfaceData::make_sphere(48, 48, 10.0, &Matrix4::identity());
    let planet = at("Planet", [0.0; 3]).with_script(GravityField::default());
    let planet = planet.with_child(mesh(graph, ball, Color::opaque(90, 170, 110)));
    body(graph, planet, RigidBodyType::Static, ColliderShape::ball(10.0));

    let slab = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&[3.0, 0.3, 3.0].into()));
    let rise = MovingPlatform { velocity: Vector3::y().into(), ..Default::default() };
    let lift = at("Lift", [0.0, 9.3, 6.0]).with_script(rise);
    let lift = lift.with_child(mesh(graph, slab, Color::opaque(255, 190, 70)));
    body(graph, lift, RigidBodyType::KinematicPositionBased, ColliderShape::cuboid(1.5, 0.15, 1.5));

    let eyes = CameraBuilder::new(at("Eyes", [0.0, 1.6, 0.0])).build(graph);
    let player = at("Player", [0.0, 10.1, 0.0]).with_script(RigidbodyWalker::default());
    let capsule = ColliderShape::capsule(Vector3::y() * 0.5, Vector3::y() * 1.5, 0.5);
    body(graph, player.with_child(eyes), RigidBodyType::Dynamic, capsule);
    scene
}

fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

fn body(graph: &mut Graph, base: BaseBuilder, kind: RigidBodyType, shape: ColliderShape) {
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    RigidBodyBuilder::new(base.with_child(collider)).with_body_type(kind).build(graph);
}

fn mesh(graph: &mut Graph, shape: SurfaceData, colour: Color) -> Handle<Node> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", colour);
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(shape))
        .with_material(MaterialResource::new_embedded(material));
    MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface.build()]).build(graph).to_base()
}
