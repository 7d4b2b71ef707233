//! The meshes and terrains inside a level's file. While it loads them, the engine reads past the
//! end of a short mesh, and allocates whatever size a terrain claims.

use super::sections::{items, value, within};
use fyrox::{
    core::{
        algebra::Vector2,
        math::TriangleDefinition,
        visitor::{BinaryBlob, Visit, Visitor, error::VisitError},
    },
    scene::mesh::buffer::{TriangleBuffer, VertexBuffer},
};
use std::ops::Range;

/// Where in a surface its data is, unless that is in a file or in an earlier surface.
const SURFACE_DATA: [&str; 5] = ["Data", "Value", "Embedded", "ArcData", "Data"];

/// What one node holds.
#[derive(Clone, Copy)]
pub(super) struct Embedded {
    /// Whether its counts and sizes agree with its data.
    pub is_sound: bool,
    pub terrain_points: usize,
}

impl Embedded {
    pub fn read(node: &mut Visitor) -> Self {
        let terrain_points = if node.has_region("Chunks") { terrain_points(node) } else { Some(0) };
        let meshes = within(node, &["Surfaces"], |surfaces| {
            items(surfaces, "Value", |it| Ok(within(it, &SURFACE_DATA, is_whole).unwrap_or(true)))
        });
        Self {
            is_sound: terrain_points.is_some() && !meshes.unwrap_or_default().contains(&false),
            terrain_points: terrain_points.unwrap_or(0),
        }
    }
}

fn is_whole(mesh: &mut Visitor) -> Result<bool, VisitError> {
    // The engine would write the odd bytes past the end of its triangles.
    let mut bytes = Vec::<u8>::new();
    let read =
        within(mesh, &["GeometryBuffer"], |it| BinaryBlob { vec: &mut bytes }.visit("Data", it));
    if read.is_err() || !bytes.len().is_multiple_of(size_of::<TriangleDefinition>()) {
        return Ok(false);
    }
    let (Ok(vertices), Ok(triangles)) = (
        value::<VertexBuffer>(mesh, "VertexBuffer"),
        value::<TriangleBuffer>(mesh, "GeometryBuffer"),
    ) else {
        return Ok(false);
    };
    let (count, size) = (vertices.vertex_count(), vertices.vertex_size());
    Ok(u64::from(count) * u64::from(size) == vertices.raw_data().len() as u64
        && triangles.iter().flat_map(|triangle| triangle.0).all(|corner| corner < count))
}

/// Those of its height maps, and of the block that it is drawn with. None if it makes no sense.
fn terrain_points(terrain: &mut Visitor) -> Option<usize> {
    let [map, block] = ["HeightMapSize", "BlockSize"].map(|name| {
        let size: Vector2<u32> = within(terrain, &[name], |it| value(it, "Value")).ok()?;
        (size.min() >= 2).then(|| (size.x as usize).saturating_mul(size.y as usize))
    });
    let [across, along] = ["WidthChunks", "LengthChunks"]
        .map(|name| within(terrain, &[name], |it| value::<Range<i32>>(it, "Value")).ok());
    let (across, along) = across.zip(along)?;
    let places = within(terrain, &["Chunks"], |chunks| {
        items(chunks, "Value", |chunk| value::<Vector2<i32>>(chunk, "GridPosition"))
    });
    let is_inside = |place: &Vector2<i32>| across.contains(&place.x) && along.contains(&place.y);
    places.ok().filter(|places| places.iter().all(is_inside))?;
    Some(map?.saturating_mul(across.len()).saturating_mul(along.len()).saturating_add(block?))
}
