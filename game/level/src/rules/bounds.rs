//! The box round a running level, which a player is lost outside of.

use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use planetwalk_kit::{Character, TetherAnchor, is_enabled, placement};
use planetwalk_motion::lost::ANCHOR_REACH;

/// Metres from a point to the box round all that can be stood on; zero if there is nothing.
pub(super) fn clearance(graph: &Graph, point: Vector3<f32>) -> f32 {
    let mut level = AxisAlignedBoundingBox::default();
    let colliders = graph.linear_iter().filter_map(|node| node.cast::<Collider>());
    for collider in colliders.filter(|collider| is_ground(graph, collider)) {
        add_collider(&mut level, graph, collider);
    }
    for (handle, node) in graph.pair_iter() {
        if let Some(anchor) =
            node.try_get_script::<TetherAnchor>().filter(|_| is_enabled(graph, handle))
        {
            let (at, reach) =
                (node.global_position(), Vector3::repeat(*anchor.range * ANCHOR_REACH));
            level.add_box(AxisAlignedBoundingBox::from_min_max(at - reach, at + reach));
        }
    }
    if level.min.x > level.max.x {
        return 0.0;
    }
    (point - point.sup(&level.min).inf(&level.max)).norm()
}

/// Dynamic bodies and characters are left out, since they may be falling too.
fn is_ground(graph: &Graph, collider: &Collider) -> bool {
    let is_fixed = graph.try_get_node(collider.parent()).is_ok_and(|parent| {
        let body = parent.cast::<RigidBody>();
        body.is_some_and(|body| body.body_type() != RigidBodyType::Dynamic)
            && Character::of(graph, collider.parent()).is_none()
    });
    is_fixed && !collider.is_sensor() && is_enabled(graph, collider.handle())
}

fn add_collider(level: &mut AxisAlignedBoundingBox, graph: &Graph, collider: &Collider) {
    let mut add_sources = |sources: &[GeometrySource]| {
        for &GeometrySource(source) in sources.iter().filter(|it| graph.is_valid_handle(it.0)) {
            level.add_box(graph[source].local_bounding_box().transform(&placement(graph, source)));
        }
    };
    let half_size = match collider.shape() {
        ColliderShape::Trimesh(mesh) => return add_sources(&mesh.sources),
        ColliderShape::Polyhedron(hull) => return add_sources(&[hull.geometry_source]),
        ColliderShape::Heightfield(field) => return add_sources(&[field.geometry_source]),
        ColliderShape::Cuboid(cuboid) => cuboid.half_extents,
        ColliderShape::Ball(ball) => Vector3::repeat(ball.radius),
        ColliderShape::Cylinder(shape) => {
            Vector3::new(shape.radius, shape.half_height, shape.radius)
        }
        ColliderShape::Cone(shape) => Vector3::new(shape.radius, shape.half_height, shape.radius),
        ColliderShape::Capsule(shape) => {
            (shape.begin.abs().sup(&shape.end.abs())).add_scalar(shape.radius)
        }
        ColliderShape::Segment(shape) => shape.begin.abs().sup(&shape.end.abs()),
        ColliderShape::Triangle(shape) => shape.a.abs().sup(&shape.b.abs()).sup(&shape.c.abs()),
    };
    // These shapes ignore their node's scale.
    let axes = [collider.side_vector(), collider.up_vector(), collider.look_vector()];
    let reach: Vector3<f32> = (axes.iter().zip(&half_size))
        .map(|(axis, half)| axis.try_normalize(0.0).unwrap_or_default().abs() * *half)
        .sum();
    level.add_point(collider.global_position() - reach);
    level.add_point(collider.global_position() + reach);
}
