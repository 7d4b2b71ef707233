//! Whether the player has room and gravity where the level begins.

use crate::rules::Course;
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
    },
};
use planetwalk_kit::{Forecast, OneWayPlatform, Problem, true_pose};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;

/// Feet that are less than this far into the ground, in metres, are depenetrated unnoticed.
const MAX_DEPTH: f32 = 0.25;

/// A closed mesh winds once round what it holds, and an open sheet at most half-way.
const ENCLOSED: f32 = 0.75;

pub(super) fn mistakes(graph: &Graph, forecast: &Forecast, player: Handle<Node>) -> Vec<Problem> {
    // With no spawn, the player starts where it stands.
    let spawn = Course::read(graph).spawn;
    let (node, subject) = spawn.map_or((player, "the player"), |spawn| (spawn, "the spawn"));
    let Some((mut puppet, pose)) = forecast.puppet(player).zip(true_pose(graph, node)) else {
        return Vec::new();
    };
    if !pose.to_homogeneous().iter().all(|number| number.is_finite()) {
        let fix = "give it a finite position and rotation";
        return vec![Problem::new(graph, node, format!("{subject} is nowhere"), fix)];
    }
    if spawn.is_some() {
        puppet.place(pose.translation.vector, pose.rotation);
    }
    let probe = puppet.feet() + pose.rotation * Vector3::y() * MAX_DEPTH;

    let overlapped = forecast.overlap(&puppet).filter(|&(_, depth)| depth > MAX_DEPTH);
    let solid = overlapped.map(|(body, _)| body).or_else(|| enclosing_body(graph, probe));
    let inside = solid.map(|solid| {
        let what = format!("{subject} is inside the solid \"{}\"", graph[solid].name());
        Problem::new(graph, node, what, "move it into the open, with its origin on the ground")
    });
    let is_weightless =
        forecast.field(&puppet).is_none() && forecast.gravity_at(probe).norm() == 0.0;
    let weightless = is_weightless.then(|| {
        let what = format!("{subject} is outside every gravity field, so the player would drift");
        Problem::new(graph, node, what, "move it nearer to a planet, or raise a field's Range")
    });
    inside.into_iter().chain(weightless).collect()
}

/// The body whose triangles enclose a point. Such a collider is only a surface, so a capsule that
/// is deep inside a planet overlaps nothing.
fn enclosing_body(graph: &Graph, point: Vector3<f32>) -> Option<Handle<Node>> {
    let colliders = graph.linear_iter().filter_map(Node::cast::<Collider>);
    let mut solid = colliders.filter(|collider| {
        let stops = |node: &Node| node.is_rigid_body() && !node.has_script::<OneWayPlatform>();
        collider.is_globally_enabled()
            && !collider.is_sensor()
            && !collider.has_script::<OneWayPlatform>()
            && graph.try_get_node(collider.parent()).is_ok_and(stops)
    });
    let found = solid.find(|collider| {
        let ColliderShape::Trimesh(shape) = collider.shape() else { return false };
        let meshes = (shape.sources.iter())
            .filter_map(|source| graph.try_get_node(source.0).ok()?.cast::<Mesh>());
        meshes.map(|mesh| winding(mesh, point)).sum::<f32>() > ENCLOSED
    });
    found.map(|collider| collider.parent())
}

/// How many times a mesh wraps round a point: 1 inside, 0 outside, and -1 within faces that look
/// inward, as a hollow planet's do.
fn winding(mesh: &Mesh, point: Vector3<f32>) -> f32 {
    let Some(to_mesh) = mesh.global_transform().try_inverse() else { return 0.0 };
    let point = to_mesh.transform_point(&Point3::from(point)).coords;
    let mut half_angles = 0.0;
    for surface in mesh.surfaces() {
        let data = surface.data();
        let data = data.data_ref();
        let Some(data) = data.as_loaded_ref() else { continue };
        let corner = |index: u32| {
            let vertex = data.vertex_buffer.get(index as usize)?;
            (vertex.read_3_f32(VertexAttributeUsage::Position).ok()? - point).try_normalize(0.0)
        };
        for triangle in data.geometry_buffer.iter() {
            if let [Some(a), Some(b), Some(c)] = triangle.0.map(corner) {
                half_angles +=
                    a.dot(&b.cross(&c)).portable_atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a));
            }
        }
    }
    half_angles / TAU
}
