//! The extent of a solid, for the gizmos that are drawn on its top.

use crate::{nodes, prelude::*};
use fyrox::{core::math::aabb::AxisAlignedBoundingBox, scene::collider::Collider};

/// The box round a collider or a body's colliders, on the node's unscaled axes.
pub fn bounds(graph: &Graph, node: Handle<Node>) -> AxisAlignedBoundingBox {
    use fyrox::scene::collider::ColliderShape::{Ball, Cuboid, Cylinder, Polyhedron, Trimesh};
    let unscaled = |node: &Node| nodes::unscaled(&node.global_transform()).to_homogeneous();
    let to_node = unscaled(&graph[node]).try_inverse().unwrap_or_default();
    let family = [node].into_iter().chain(graph[node].children().iter().copied());
    let mut bounds = AxisAlignedBoundingBox::default();
    for handle in family {
        let Some(collider) = graph[handle].cast::<Collider>() else { continue };
        let (half, sources) = match collider.shape() {
            Trimesh(shape) => (None, &shape.sources[..]),
            Polyhedron(shape) => (None, std::slice::from_ref(&shape.geometry_source)),
            Cuboid(shape) => (Some(shape.half_extents), &[][..]),
            Cylinder(it) => (Some(Vec3::new(it.radius, it.half_height, it.radius)), &[][..]),
            Ball(shape) => (Some(Vec3::repeat(shape.radius)), &[][..]),
            _ => (Some(Vec3::repeat(0.5)), &[][..]),
        };
        let own = half
            .map(|it| (AxisAlignedBoundingBox::from_min_max(-it, it), unscaled(&graph[handle])));
        let meshes = (sources.iter().filter_map(|source| graph.try_get_node(source.0).ok()))
            .map(|mesh| (mesh.local_bounding_box(), mesh.global_transform()));
        for (part, to_world) in own.into_iter().chain(meshes) {
            bounds.add_box(part.transform(&(to_node * to_world)));
        }
    }
    if bounds.is_valid() { bounds } else { AxisAlignedBoundingBox::unit() }
}
