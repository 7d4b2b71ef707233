//! Whether a point is within a collider that is made of triangles. Such a collider is only a
//! surface, so a capsule that is deep inside a planet overlaps nothing.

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
use planetwalk_kit::{Forecast, OneWayPlatform, placement};
use planetwalk_motion::{
    math::{PortableMath, Vec3},
    parry3d::query::Ray,
    solids::SolidId,
};
use std::f32::consts::TAU;

/// A closed mesh winds once round what it holds, and an open sheet at most half-way.
const ENCLOSED: f32 = 0.75;

/// The body whose triangles enclose a point as the level starts.
pub(super) fn enclosing_body(
    graph: &Graph,
    forecast: &Forecast,
    point: Vector3<f32>,
) -> Option<Handle<Node>> {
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
        let windings = shape.sources.iter().map(|source| winding(graph, source.0, point));
        is_surrounded(forecast, collider.parent(), point.into()) && windings.sum::<f32>() > ENCLOSED
    });
    found.map(|collider| collider.parent())
}

/// Whether most rays from the point meet the body. This is far quicker than [`winding`], which
/// visits every triangle.
fn is_surrounded(forecast: &Forecast, body: Handle<Node>, point: Vec3) -> bool {
    let Some(solid) = forecast.timeline().world().solids.get(SolidId(body.index())) else {
        return false;
    };
    let is_open = |direction: &Vec3| {
        let ray = Ray::new(point, *direction);
        let mut parts = solid.parts().iter();
        !parts.any(|it| it.shape.intersects_ray(&(solid.travel.to * it.pose), &ray, f32::MAX))
    };
    // One ray may leave by a hole, or between two triangles.
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter(is_open).nth(1).is_none()
}

/// How many times a mesh wraps round a point: 1 inside, 0 outside, and -1 within faces that look
/// inward, as a hollow planet's do.
fn winding(graph: &Graph, node: Handle<Node>, point: Vector3<f32>) -> f32 {
    let Some(mesh) = graph.try_get_node(node).ok().and_then(Node::cast::<Mesh>) else { return 0.0 };
    let Some(to_mesh) = placement(graph, node).try_inverse() else { return 0.0 };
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
