//! Plain Fyrox nodes to build test worlds from.

use fyrox::{
    core::{
        algebra::{Isometry3, Point3, Vector2, Vector3},
        math::TriangleDefinition,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use std::f32::consts::PI;

/// An empty scene whose own gravity is 9.8 m/s² along -Y.
pub fn scene() -> Scene {
    let mut scene = Scene::new();
    *scene.graph.physics.gravity = Vector3::new(0.0, -9.8, 0.0);
    scene
}

/// A pose that is not turned.
pub fn at(x: f32, y: f32, z: f32) -> Isometry3<f32> {
    Isometry3::translation(x, y, z)
}

/// A box of this full size.
pub fn cuboid(x: f32, y: f32, z: f32) -> ColliderShape {
    ColliderShape::cuboid(x / 2.0, y / 2.0, z / 2.0)
}

/// A named node's base.
pub fn base(name: &str, pose: Isometry3<f32>) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(pose.translation.vector)
        .with_local_rotation(pose.rotation);
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

/// An empty node.
pub fn pivot(graph: &mut Graph, name: &str, pose: Isometry3<f32>) -> Handle<Node> {
    PivotBuilder::new(base(name, pose)).build(graph).to_base()
}

/// A body of 10 kg whose first child is a collider with a friction of 0.5.
pub fn body(
    graph: &mut Graph,
    name: &str,
    pose: Isometry3<f32>,
    kind: RigidBodyType,
    shape: ColliderShape,
) -> Handle<Node> {
    weighted_body(graph, name, (pose, kind), shape, 10.0)
}

/// Like [`body`], with this whole mass.
pub fn weighted_body(
    graph: &mut Graph,
    name: &str,
    (pose, kind): (Isometry3<f32>, RigidBodyType),
    shape: ColliderShape,
    mass: f32,
) -> Handle<Node> {
    let ball = |radius: f32| 4.0 / 3.0 * PI * radius.powi(3);
    let volume = match &shape {
        ColliderShape::Ball(shape) => Some(ball(shape.radius)),
        ColliderShape::Cuboid(shape) => Some(8.0 * shape.half_extents.product()),
        ColliderShape::Capsule(shape) => {
            Some(ball(shape.radius) + PI * shape.radius.powi(2) * (shape.end - shape.begin).norm())
        }
        _ => None,
    };
    // The engine adds the body's own mass to the collider's, and spreads it like that.
    let (density, own) = volume.map_or((1e-4, mass), |volume| (mass / volume, 0.0));
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name(format!("{name} collider")))
        .with_shape(shape)
        .with_friction(0.5)
        .with_density(Some(density))
        .build(graph);
    let body = RigidBodyBuilder::new(base(name, pose).with_child(collider));
    body.with_body_type(kind).with_mass(own).build(graph).to_base()
}

/// A body whose collider is made by `shape` from a mesh of these triangles.
pub fn mesh_body(
    graph: &mut Graph,
    name: &str,
    (pose, kind): (Isometry3<f32>, RigidBodyType),
    (vertices, triangles): (&[[f32; 3]], &[[u32; 3]]),
    shape: impl FnOnce(GeometrySource) -> ColliderShape,
) -> Handle<Node> {
    let vertex = |&at: &[f32; 3]| StaticVertex::from_pos_uv(at.into(), Vector2::zeros());
    let vertices = VertexBuffer::new(vertices.len(), vertices.iter().map(vertex).collect());
    let triangles =
        TriangleBuffer::new(triangles.iter().copied().map(TriangleDefinition).collect());
    let data = SurfaceData::new(vertices.expect("a stock vertex layout"), triangles);
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
    let body = body(graph, name, pose, kind, shape(GeometrySource(mesh.to_base())));
    graph.link_nodes(mesh, body);
    body
}

/// A character's body with no script yet: 70 kg, its origin at the feet of a capsule 2 m tall. Its
/// first child is the collider and its second the camera.
pub fn person(
    graph: &mut Graph,
    name: &str,
    pose: Isometry3<f32>,
    kind: RigidBodyType,
) -> Handle<Node> {
    let capsule = ColliderShape::capsule(Vector3::y() * 0.5, Vector3::y() * 1.5, 0.5);
    let person = weighted_body(graph, name, (pose, kind), capsule, 70.0);
    let camera = CameraBuilder::new(base("camera", at(0.0, 1.64, 0.0))).build(graph);
    graph.link_nodes(camera, person);

    person
}

/// The position of a node as of now, which its global transform shows only a step later.
pub fn position(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
    planetwalk_kit::placement(graph, node).transform_point(&Point3::origin()).coords
}
