//! Turns a model's meshes into a few surfaces that the model shader draws: one for each texture.

use super::{ModelKind, ModelShape};
use crate::mesh::{Paint, Vec3, vertex::TexturedVertex};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        math::{Matrix4Ext, TriangleDefinition},
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource, shader::ShaderResource},
    resource::texture::TextureResource,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{
                TriangleBuffer, VertexAttributeUsage as Usage, VertexBuffer, VertexReadTrait,
                VertexViewRef,
            },
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};
use planetwalk_kit::placement;
use planetwalk_motion::math::PortableMath;

pub(crate) const MODEL_SHADER: &str = "data/shaders/model.shader";

/// A model in the units of its file, moved so that its foot or its centre is at the origin.
#[derive(Debug)]
pub(super) struct Baked {
    batches: Vec<(SurfaceResource, MaterialResource)>,
    pub shape: ModelShape,
    kind: ModelKind,
    /// What it was made from. A file that is loaded again has new ones.
    sources: Vec<SurfaceResource>,
}

/// One surface of a model, on the axes of the whole.
pub(super) struct Piece {
    vertices: Vec<Corner>,
    triangles: Vec<[u32; 3]>,
    texture: Option<TextureResource>,
}

struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vector2<f32>,
    paint: Paint,
}

impl Baked {
    /// `None` if the model has no triangles.
    pub fn new(model: &Graph, kind: ModelKind, shader: &ShaderResource) -> Option<Self> {
        let pieces = pieces(model);
        let shape = ModelShape::of_triangles(pieces.iter().flat_map(Piece::corners))?;
        let vertex = |corner: &Corner| {
            let from_centre = corner.position - shape.centre;
            let (position, up) = match kind {
                ModelKind::Prop => (corner.position - shape.foot, Vec3::y()),
                ModelKind::RoundPlanet => (from_centre, from_centre / shape.radius),
                ModelKind::ShapedPlanet => (from_centre, corner.normal),
            };
            TexturedVertex::new(position, corner.normal, up, corner.paint, corner.uv)
        };
        let mut batches: Vec<(Option<TextureResource>, Vec<_>, Vec<_>)> = Vec::new();
        for piece in pieces {
            let known = batches.iter().position(|batch| batch.0 == piece.texture);
            let index = known.unwrap_or_else(|| {
                batches.push((piece.texture, Vec::new(), Vec::new()));
                batches.len() - 1
            });
            let (_, vertices, triangles) = &mut batches[index];
            let first = vertices.len() as u32;
            let moved = |corners: [u32; 3]| TriangleDefinition(corners.map(|it| first + it));
            triangles.extend(piece.triangles.into_iter().map(moved));
            vertices.extend(piece.vertices.iter().map(vertex));
        }
        let surface = |(texture, vertices, triangles): (Option<TextureResource>, Vec<_>, _)| {
            let mut material = Material::from_shader(shader.clone());
            material.bind("diffuseTexture", texture);
            let vertices = VertexBuffer::new(vertices.len(), vertices).expect("a valid layout");
            let data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));
            (SurfaceResource::new_embedded(data), MaterialResource::new_embedded(material))
        };
        let sources = surfaces(model).map(|(_, surface)| surface.data()).collect();
        Some(Self { batches: batches.into_iter().map(surface).collect(), shape, kind, sources })
    }

    pub fn surfaces(&self) -> Vec<Surface> {
        let surface = |(data, material)| SurfaceBuilder::new(data).with_material(material).build();
        self.batches.iter().cloned().map(surface).collect()
    }

    pub fn is_of(&self, model: &Graph, kind: ModelKind) -> bool {
        self.kind == kind && surfaces(model).map(|(_, it)| it.data_ref()).eq(&self.sources)
    }
}

fn surfaces(model: &Graph) -> impl Iterator<Item = (Handle<Node>, &Surface)> {
    let meshes =
        model.pair_iter().filter_map(|(handle, node)| Some((handle, node.cast::<Mesh>()?)));
    meshes.flat_map(|(handle, mesh)| mesh.surfaces().iter().map(move |surface| (handle, surface)))
}

pub(super) fn triangle_count(model: &Graph) -> u64 {
    let count = |(_, surface): (_, &Surface)| {
        let data = surface.data_ref().data_ref();
        let data = data.as_loaded_ref()?;
        // Vertices that no triangle uses take as much room.
        Some(
            (data.geometry_buffer.len() as u64)
                .max(u64::from(data.vertex_buffer.vertex_count()) / 3),
        )
    };
    surfaces(model).filter_map(count).sum()
}

pub(super) fn pieces(model: &Graph) -> Vec<Piece> {
    surfaces(model).filter_map(|(mesh, surface)| Piece::of(model, mesh, surface)).collect()
}

impl Piece {
    fn of(model: &Graph, mesh: Handle<Node>, surface: &Surface) -> Option<Self> {
        let (tint, glow, texture) = look(surface.material());
        let rigid = placement(model, mesh);
        let bone = |&bone: &Handle<Node>| {
            let rest = model.try_get_node(bone).ok()?.inv_bind_pose_transform();
            Some(placement(model, bone) * rest)
        };
        let bones: Vec<_> = surface.bones().iter().map(bone).collect::<Option<_>>()?;
        let data = surface.data_ref().data_ref();
        let data = data.as_loaded_ref()?;
        let corner = |vertex: VertexViewRef| {
            let matrix = skin(&vertex, &bones).unwrap_or(rigid);
            let position = matrix.transform_point(&vertex.read_3_f32(Usage::Position).ok()?.into());
            let normal = matrix.transform_vector(&vertex.read_3_f32(Usage::Normal).ok()?);
            let colour =
                vertex.read_4_f32(Usage::Color).map_or(tint, |it| tint.component_mul(&it.xyz()));
            let rgb = colour.map(|linear| linear.clamp(0.0, 1.0).portable_powf(1.0 / 2.2));
            Some(Corner {
                position: position.coords,
                normal: normal.try_normalize(0.0).unwrap_or_else(Vec3::y),
                uv: vertex.read_2_f32(Usage::TexCoord0).unwrap_or_default(),
                paint: Paint::matt(rgb).glowing(glow),
            })
        };
        let vertices: Vec<_> = data.vertex_buffer.iter().map(corner).collect::<Option<_>>()?;
        let is_whole = |corners: &[u32; 3]| {
            let is_finite = |it: &Corner| it.position.iter().all(|part| part.is_finite());
            corners.iter().all(|&it| vertices.get(it as usize).is_some_and(is_finite))
        };
        let is_mirrored = rigid.basis().determinant() < 0.0;
        let wound = |[a, b, c]: [u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        let triangles =
            data.geometry_buffer.iter().map(|it| wound(it.0)).filter(is_whole).collect();
        Some(Self { vertices, triangles, texture })
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> + Clone {
        self.triangles.iter().map(|corners| corners.map(|it| self.vertices[it as usize].position))
    }
}

/// Where a vertex's bones put it, if it has any.
fn skin(vertex: &impl VertexReadTrait, bones: &[Matrix4<f32>]) -> Option<Matrix4<f32>> {
    let weights = vertex.read_4_f32(Usage::BoneWeight).ok()?;
    let indices = vertex.read_4_u8(Usage::BoneIndices).ok()?;
    let shares = weights.iter().zip(&indices);
    shares.map(|(weight, &bone)| Some(bones.get(usize::from(bone))? * *weight)).sum()
}

/// A material's linear colour, how much it glows, and its texture.
fn look(material: &MaterialResource) -> (Vec3, f32, Option<TextureResource>) {
    let material = material.data_ref();
    let Some(material) = material.as_loaded_ref() else { return (Vec3::repeat(1.0), 0.0, None) };
    let property = |name| material.property_group_ref("properties")?.property_ref(name);
    let colour = property("diffuseColor").and_then(|it| it.as_color());
    // With a texture, only some parts would glow.
    let emission = property("emissionStrength").and_then(|it| it.as_vector3());
    let emission = emission.filter(|_| material.texture("emissionTexture").is_none());
    let glow = emission.map_or(0.0, |it| it.max().clamp(0.0, 1.0));
    (colour.map_or(Vec3::repeat(1.0), |it| it.as_frgb()), glow, material.texture("diffuseTexture"))
}
