//! The parry shape of a Fyrox collider. The engine keeps its own to itself.

use super::mesh_cache;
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
        terrain::{Chunk, Terrain},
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
        ColliderShape::Segment(s) => SharedShape::segment(s.begin.into(), s.end.into()),
        ColliderShape::Triangle(t) => SharedShape::triangle(t.a.into(), t.b.into(), t.c.into()),
        ColliderShape::Trimesh(trimesh) => {
            let (vertices, triangles) = triangles(graph, node, &trimesh.sources)?;
            mesh_cache::trimesh(vertices, triangles)?
        }
        ColliderShape::Polyhedron(polyhedron) => {
            let (vertices, triangles) = triangles(graph, node, &[polyhedron.geometry_source])?;
            polyhedron_shape(vertices, triangles)?
        }
        ColliderShape::Heightfield(field) => {
            height_field(graph.try_get_node(field.geometry_source.0).ok()?.cast()?)?
        }
        _ => primitive(shape)?,
    };
    let size = shape.compute_local_aabb().extents();
    (size.is_finite() && size.min_element() >= 0.0).then_some(shape)
}

/// A ball, a cylinder, a cone, a box or a capsule.
pub(crate) fn primitive(shape: &ColliderShape) -> Option<SharedShape> {
    Some(match shape {
        ColliderShape::Ball(ball) => SharedShape::ball(ball.radius),
        ColliderShape::Cylinder(c) => SharedShape::cylinder(c.half_height, c.radius),
        ColliderShape::Cone(cone) => SharedShape::cone(cone.half_height, cone.radius),
        ColliderShape::Cuboid(c) => {
            SharedShape::cuboid(c.half_extents.x, c.half_extents.y, c.half_extents.z)
        }
        ColliderShape::Capsule(c) => SharedShape::capsule(c.begin.into(), c.end.into(), c.radius),
        _ => return None,
    })
}

/// The engine cuts a polyhedron into convex parts, which takes most of a second and only comes near
/// the mesh. The motor takes the mesh itself, or its hull, which has an inside, if that is the same.
fn polyhedron_shape(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Option<SharedShape> {
    let hull = SharedShape::convex_hull(&vertices);
    let mesh = SharedShape::trimesh(vertices, triangles).ok()?;
    let volume = |shape: &SharedShape| shape.mass_properties(1.0).mass();
    Some(hull.filter(|hull| volume(&mesh) > 0.999 * volume(hull)).unwrap_or(mesh))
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
            (surface.data_ref().key(), data.vertex_buffer.modifications_count()).hash(&mut hasher);
            data.geometry_buffer.modifications_count().hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn meshes<'a>(
    graph: &'a Graph,
    sources: &'a [GeometrySource],
) -> impl Iterator<Item = (Handle<Node>, &'a Mesh)> {
    sources.iter().filter_map(|source| Some((source.0, graph.try_get_node(source.0).ok()?.cast()?)))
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
                let known = welded.entry(at.to_array().map(f32::to_bits)).or_insert_with(|| {
                    vertices.push(at);
                    vertices.len() as u32 - 1
                });
                at.is_finite().then_some(*known)
            };
            for triangle in data.geometry_buffer.iter() {
                triangles.push([corner(triangle[0])?, corner(triangle[1])?, corner(triangle[2])?]);
            }
        }
    }
    (!triangles.is_empty()).then_some((vertices, triangles))
}

/// Like the engine's, it is centred on the collider wherever the terrain node is.
///
/// It is read from the chunks, since `Terrain::get_height` misplaces all but the first of them.
fn height_field(terrain: &Terrain) -> Option<SharedShape> {
    // A chunk's map has a margin all round, and shares its last row with the next chunk.
    let map = terrain.height_map_size().cast::<usize>();
    let cells = Vector2::new(map.x.checked_sub(3)?, map.y.checked_sub(3)?);
    let places = || terrain.chunks_ref().iter().map(Chunk::grid_position);
    let first = places().reduce(|a, b| a.inf(&b))?;
    let chunks = (places().reduce(|a, b| a.sup(&b))? - first).map(|last| last as usize + 1);
    let corner =
        |chunk: &Chunk| (chunk.grid_position() - first).map(|at| at as usize).component_mul(&cells);
    let grid =
        |size: Vector2<usize>| (0..size.x).flat_map(move |x| (0..size.y).map(move |z| (x, z)));

    let points = chunks.component_mul(&cells).add_scalar(1);
    let mut heights = vec![0.0; points.product()];
    for chunk in terrain.chunks_ref() {
        let (corner, own) = (corner(chunk), chunk.heightmap_owned());
        for (x, z) in grid(cells.add_scalar(1)) {
            heights[(corner.x + x) * points.y + corner.y + z] =
                *own.get((z + 1) * map.x + x + 1)?;
        }
    }
    let size = terrain.chunk_size().component_mul(&chunks.cast());
    let scale = Vec3::from(**terrain.local_transform().scale()) * Vec3::new(size.x, 1.0, size.y);
    let heights = (points.min() > 1).then(|| Array2::new(points.y, points.x, heights))?;
    let mut field = HeightField::new(heights, scale);
    for chunk in terrain.chunks_ref().iter().filter(|_| terrain.holes_enabled()) {
        let Some(mask) = chunk.hole_mask().map(|mask| mask.data_ref()) else {
            continue;
        };
        let is_hole = |&(x, z): &(usize, usize)| {
            mask.data().get(z * cells.x + x).is_some_and(|&solid: &u8| solid < 128)
        };
        for (x, z) in grid(cells).filter(is_hole) {
            let (row, column) = (corner(chunk).y + z, corner(chunk).x + x);
            field.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED);
        }
    }
    Some(SharedShape::new(field))
}
