//! The parry shape of a Fyrox collider. The engine keeps its own to itself.

use crate::nodes;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    fxhash::{FxHashMap, FxHasher},
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        terrain::Terrain,
    },
};
use planetwalk_motion::{
    math::Vec3,
    parry3d::{
        shape::{HeightField, HeightFieldCellStatus, SharedShape},
        utils::Array2,
    },
};
use std::hash::{Hash, Hasher};

/// The shape on the collider's own axes, unless it is empty or holds a number that is not finite.
pub(super) fn build(
    graph: &Graph,
    node: Handle<Node>,
    shape: &ColliderShape,
) -> Option<SharedShape> {
    let shape = match shape {
        ColliderShape::Ball(ball) => SharedShape::ball(ball.radius),
        ColliderShape::Cylinder(c) => SharedShape::cylinder(c.half_height, c.radius),
        ColliderShape::Cone(cone) => SharedShape::cone(cone.half_height, cone.radius),
        ColliderShape::Cuboid(c) => {
            SharedShape::cuboid(c.half_extents.x, c.half_extents.y, c.half_extents.z)
        }
        ColliderShape::Capsule(c) => SharedShape::capsule(c.begin.into(), c.end.into(), c.radius),
        ColliderShape::Segment(s) => SharedShape::segment(s.begin.into(), s.end.into()),
        ColliderShape::Triangle(t) => SharedShape::triangle(t.a.into(), t.b.into(), t.c.into()),
        ColliderShape::Trimesh(trimesh) => {
            let (vertices, triangles) = triangles(graph, node, &trimesh.sources)?;
            SharedShape::trimesh(vertices, triangles).ok()?
        }
        ColliderShape::Polyhedron(polyhedron) => {
            let (vertices, triangles) = triangles(graph, node, &[polyhedron.geometry_source])?;
            SharedShape::convex_decomposition(&vertices, &triangles)
        }
        ColliderShape::Heightfield(field) => {
            height_field(graph.try_get_node(field.geometry_source.0).ok()?.cast()?)?
        }
    };
    let size = shape.compute_local_aabb().extents();
    (size.is_finite() && size.min_element() >= 0.0).then_some(shape)
}

/// A number that changes when the meshes that a shape is made from are swapped, edited or loaded.
pub(super) fn source_version(graph: &Graph, shape: &ColliderShape) -> u64 {
    let sources = match shape {
        ColliderShape::Trimesh(trimesh) => &trimesh.sources[..],
        ColliderShape::Polyhedron(polyhedron) => std::slice::from_ref(&polyhedron.geometry_source),
        _ => return 0,
    };
    let mut hasher = FxHasher::default();
    for surface in meshes(graph, sources).flat_map(|(_, mesh)| mesh.surfaces()) {
        if let Some(data) = surface.data_ref().data_ref().as_loaded_ref() {
            (
                surface.data_ref().key(),
                data.vertex_buffer.modifications_count(),
            )
                .hash(&mut hasher);
            data.geometry_buffer.modifications_count().hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn meshes<'a>(
    graph: &'a Graph,
    sources: &'a [GeometrySource],
) -> impl Iterator<Item = (Handle<Node>, &'a Mesh)> {
    sources
        .iter()
        .filter_map(|source| Some((source.0, graph.try_get_node(source.0).ok()?.cast()?)))
}

/// The meshes' triangles, where they are drawn, with equal corners welded.
fn triangles(
    graph: &Graph,
    collider: Handle<Node>,
    sources: &[GeometrySource],
) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let to_collider = nodes::pose(graph, collider).inverse();
    let (mut vertices, mut triangles, mut welded) = (Vec::new(), Vec::new(), FxHashMap::default());
    for (handle, mesh) in meshes(graph, sources) {
        let mut matrix = nodes::matrix(graph, handle);
        // Subtracting first keeps the precision of a mesh that is far from the origin.
        let offset = to_collider * Vec3::from(std::mem::take(&mut matrix.translation));
        for surface in mesh.surfaces() {
            let data = surface.data_ref().data_ref();
            let Some(data) = data.as_loaded_ref() else {
                continue;
            };
            let mut corner = |index: u32| {
                let vertex = data.vertex_buffer.get(index as usize)?;
                let local = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
                let at = to_collider.rotation * matrix.transform_vector3(local.into()) + offset;
                let known = welded
                    .entry(at.to_array().map(f32::to_bits))
                    .or_insert_with(|| {
                        vertices.push(at);
                        vertices.len() as u32 - 1
                    });
                at.is_finite().then_some(*known)
            };
            for triangle in data.geometry_buffer.iter() {
                triangles.push([
                    corner(triangle[0])?,
                    corner(triangle[1])?,
                    corner(triangle[2])?,
                ]);
            }
        }
    }
    (!triangles.is_empty()).then_some((vertices, triangles))
}

/// Like the engine's, it is centred on the collider wherever the terrain node is.
fn height_field(terrain: &Terrain) -> Option<SharedShape> {
    // Three rows of a chunk's height map are shared with its neighbours.
    let per_chunk = terrain.height_map_size().map(|size| size as i32 - 3);
    let (across, along) = (terrain.width_chunks(), terrain.length_chunks());
    let chunks = Vector2::new(across.len() as i32, along.len() as i32);
    let (first, cells) = (
        Vector2::new(across.start, along.start).component_mul(&per_chunk),
        chunks.component_mul(&per_chunk),
    );
    if cells.min() < 1 {
        return None;
    }
    let grid = |size: Vector2<i32>| {
        (0..size.x).flat_map(move |x| (0..size.y).map(move |z| Vector2::new(x, z)))
    };
    let heights = grid(cells.add_scalar(1)).map(|at| terrain.get_height(first + at).unwrap_or(0.0));
    let heights = Array2::new(
        cells.y as usize + 1,
        cells.x as usize + 1,
        heights.collect(),
    );
    let size = terrain.chunk_size().component_mul(&chunks.cast());
    let scale = Vec3::from(**terrain.local_transform().scale()) * Vec3::new(size.x, 1.0, size.y);
    let mut field = HeightField::new(heights, scale);
    for at in grid(cells).filter(|_| terrain.holes_enabled()) {
        if terrain
            .get_hole_mask(first + at)
            .is_some_and(|mask| mask < 128)
        {
            field.set_cell_status(
                at.y as usize,
                at.x as usize,
                HeightFieldCellStatus::CELL_REMOVED,
            );
        }
    }
    Some(SharedShape::new(field))
}
