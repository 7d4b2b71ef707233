//! Gives a model that the engine has built its textures, normals and vertex colours.

use super::{GltfError, GltfFile, Image};
use fyrox::{
    core::algebra::Vector4,
    resource::{
        model::Model,
        texture::{
            Texture, TextureImportOptions, TextureMagnificationFilter, TextureResource,
            TextureWrapMode,
        },
    },
    scene::mesh::{
        Mesh,
        buffer::{
            VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage,
            VertexWriteTrait,
        },
        surface::SurfaceData,
    },
};
use gltf::{
    Primitive, Semantic,
    mesh::Mode,
    texture::{MagFilter, Sampler, WrappingMode},
};
use std::{
    collections::{HashMap, hash_map::Entry},
    path::Path,
};

/// Linear red, green, blue and alpha, at a location that the engine's shaders do not read.
const COLOUR: VertexAttributeDescriptor = VertexAttributeDescriptor {
    usage: VertexAttributeUsage::Color,
    data_type: VertexAttributeDataType::F32,
    size: 4,
    divisor: 0,
    shader_location: 7,
    normalized: false,
};

type FindTexture<'a> = &'a dyn Fn(&Path) -> Option<TextureResource>;

pub(super) fn all(file: &GltfFile, model: &Model, find: FindTexture) -> Result<(), GltfError> {
    // The engine keeps the order of the nodes, and leaves out points and lines.
    let meshes = model.get_scene().graph.linear_iter().filter_map(|node| node.cast::<Mesh>());
    let has_triangles = |it: &Primitive| {
        matches!(it.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
    };
    let sources = file.document.nodes().filter_map(|node| node.mesh());
    let primitives = sources.flat_map(|mesh| mesh.primitives()).filter(has_triangles);
    let mut textures = HashMap::new();
    for (surface, primitive) in meshes.flat_map(Mesh::surfaces).zip(primitives) {
        restore_vertices(file, &primitive, &mut surface.data_ref().data_ref())?;
        for (slot, source) in slots(&primitive.material()) {
            let texture = match textures.entry(source.source().index()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(texture(file, &source, find)?),
            };
            surface.material().data_ref().bind(slot, texture.clone());
        }
    }
    Ok(())
}

fn restore_vertices(
    file: &GltfFile,
    primitive: &Primitive,
    data: &mut SurfaceData,
) -> Result<(), GltfError> {
    if primitive.get(&Semantic::Normals).is_none() {
        data.calculate_normals().map_err(GltfError::invalid)?;
        data.calculate_tangents().map_err(GltfError::invalid)?;
    }
    let reader = primitive.reader(|buffer| file.buffers.get(buffer.index()).map(Vec::as_slice));
    if let Some(colours) = reader.read_colors(0) {
        let mut vertices = data.vertex_buffer.modify();
        vertices.add_attribute(COLOUR, [1.0f32; 4]).map_err(GltfError::invalid)?;
        for (mut vertex, colour) in vertices.iter_mut().zip(colours.into_rgba_f32()) {
            vertex.write_4_f32(COLOUR.usage, Vector4::from(colour)).map_err(GltfError::invalid)?;
        }
    }
    Ok(())
}

/// A material's textures, by their names in the engine's shader.
fn slots<'a>(
    material: &gltf::Material<'a>,
) -> impl Iterator<Item = (&'static str, gltf::Texture<'a>)> + use<'a> {
    let surface = material.pbr_metallic_roughness();
    let all = [
        ("diffuseTexture", surface.base_color_texture().map(|it| it.texture())),
        ("metallicRoughnessTexture", surface.metallic_roughness_texture().map(|it| it.texture())),
        ("normalTexture", material.normal_texture().map(|it| it.texture())),
        ("emissionTexture", material.emissive_texture().map(|it| it.texture())),
        ("aoTexture", material.occlusion_texture().map(|it| it.texture())),
    ];
    all.into_iter().filter_map(|(slot, texture)| Some((slot, texture?)))
}

fn texture(
    file: &GltfFile,
    source: &gltf::Texture,
    find: FindTexture,
) -> Result<TextureResource, GltfError> {
    match &file.images[source.source().index()] {
        Image::File(path) => find(path).ok_or_else(|| GltfError::NotATexture(path.clone())),
        Image::Embedded { buffer, bytes } => {
            let bytes = &file.buffers[*buffer][bytes.clone()];
            let texture = Texture::load_from_memory(bytes, options(&source.sampler()));
            texture.map(TextureResource::new_embedded).map_err(GltfError::invalid)
        }
    }
}

fn options(sampler: &Sampler) -> TextureImportOptions {
    let wrap = |mode| match mode {
        WrappingMode::Repeat => TextureWrapMode::Repeat,
        WrappingMode::ClampToEdge => TextureWrapMode::ClampToEdge,
        WrappingMode::MirroredRepeat => TextureWrapMode::MirroredRepeat,
    };
    let magnification = match sampler.mag_filter() {
        Some(MagFilter::Nearest) => TextureMagnificationFilter::Nearest,
        _ => TextureMagnificationFilter::Linear,
    };
    TextureImportOptions::default()
        .with_s_wrap_mode(wrap(sampler.wrap_s()))
        .with_t_wrap_mode(wrap(sampler.wrap_t()))
        .with_magnification_filter(magnification)
}
