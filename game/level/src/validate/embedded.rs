//! The meshes and terrains inside a level's file. While it loads them, the engine reads past the
//! end of a short mesh, and allocates whatever size a terrain claims.

use super::visitor::{items, value, within};
use fyrox::{
    core::{
        algebra::Vector2,
        math::TriangleDefinition,
        visitor::{BinaryBlob, Visit, Visitor},
    },
    scene::mesh::buffer::{TriangleBuffer, VertexBuffer},
};
use std::ops::Range;

/// Where in a surface its data is, unless that is in a file or in an earlier surface.
const SURFACE_DATA: [&str; 5] = ["Data", "Value", "Embedded", "ArcData", "Data"];

/// How many terrain points a node has. None if its counts and sizes disagree with its data.
pub(super) fn check(node: &mut Visitor) -> Option<usize> {
    let is_valid = |surface: &mut _| {
        within(surface, &SURFACE_DATA, |mesh| Ok(is_valid_mesh(mesh) == Some(true))).or(Ok(true))
    };
    let meshes = within(node, &["Surfaces"], |surfaces| items(surfaces, "Value", is_valid));
    let points = if node.has_region("Chunks") { terrain_points(node) } else { Some(0) };
    points.filter(|_| !meshes.unwrap_or_default().contains(&false))
}

/// None if its buffers cannot be read.
pub(crate) fn is_valid_mesh(mesh: &mut Visitor) -> Option<bool> {
    // The engine would write the odd bytes past the end of its triangles.
    let mut bytes = Vec::<u8>::new();
    let mut blob = BinaryBlob { vec: &mut bytes };
    within(mesh, &["GeometryBuffer"], |it| blob.visit("Data", it)).ok()?;
    if !bytes.len().is_multiple_of(size_of::<TriangleDefinition>()) {
        return None;
    }
    let vertices: VertexBuffer = value(mesh, "VertexBuffer").ok()?;
    let triangles: TriangleBuffer = value(mesh, "GeometryBuffer").ok()?;
    let (count, size) = (vertices.vertex_count(), vertices.vertex_size());
    let is_whole = u64::from(count) * u64::from(size) == vertices.raw_data().len() as u64;
    Some(is_whole && triangles.iter().flat_map(|triangle| triangle.0).all(|corner| corner < count))
}

/// The points in a terrain's height maps and in the block that it is drawn with. None if its sizes
/// or its chunks' positions are impossible.
fn terrain_points(terrain: &mut Visitor) -> Option<usize> {
    let [map, block] = ["HeightMapSize", "BlockSize"].map(|name| {
        let size: Vector2<u32> = within(terrain, &[name], |it| value(it, "Value")).ok()?;
        (size.min() >= 2).then(|| (size.x as usize).saturating_mul(size.y as usize))
    });
    let [across, along] = ["WidthChunks", "LengthChunks"]
        .map(|name| within(terrain, &[name], |it| value::<Range<i32>>(it, "Value")).ok());
    let (across, along) = across.zip(along)?;
    let positions = within(terrain, &["Chunks"], |chunks| {
        items(chunks, "Value", |chunk| value::<Vector2<i32>>(chunk, "GridPosition"))
    });
    let is_inside =
        |position: &Vector2<i32>| across.contains(&position.x) && along.contains(&position.y);
    positions.ok().filter(|positions| positions.iter().all(is_inside))?;
    Some(map?.saturating_mul(across.len()).saturating_mul(along.len()).saturating_add(block?))
}
