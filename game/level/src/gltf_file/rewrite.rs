//! Rewrites a model into the part of glTF that the engine's loader handles.

use super::{GltfError, GltfFile};
use crate::read_only_io::FilesInMemory;
use gltf::json::{
    Index, Material, Root, material::StrengthFactor, mesh::Semantic, validation::Checked::Valid,
};

/// The description, and beside it a file for each buffer.
pub(super) fn for_engine(model: &GltfFile) -> Result<FilesInMemory, GltfError> {
    let (mut root, mut files) = (model.document.as_json().clone(), FilesInMemory::new());
    // The engine decodes the wrong kind of base64, and no percent signs.
    for (index, (buffer, bytes)) in root.buffers.iter_mut().zip(&model.buffers).enumerate() {
        let name = format!("{index}.buffer");
        files.insert(model.path.with_file_name(&name), bytes.clone());
        buffer.uri = Some(name);
    }
    remove_textures(&mut root);
    give_each_node_its_mesh(&mut root);
    complete_primitives(&mut root);
    files.insert(model.path.clone(), root.to_vec().map_err(GltfError::invalid)?);
    Ok(files)
}

/// The engine drops a texture that is a separate file, and with it every material that has one.
fn remove_textures(root: &mut Root) {
    root.textures.clear();
    root.images.clear();
    for material in &mut root.materials {
        material.pbr_metallic_roughness.base_color_texture = None;
        material.pbr_metallic_roughness.metallic_roughness_texture = None;
        material.normal_texture = None;
        material.occlusion_texture = None;
        material.emissive_texture = None;
    }
}

/// The engine lists the meshes in the order of the nodes, but looks them up by their own numbers.
fn give_each_node_its_mesh(root: &mut Root) {
    let shared = std::mem::take(&mut root.meshes);
    for index in root.nodes.iter_mut().filter_map(|node| node.mesh.as_mut()) {
        *index = Index::push(&mut root.meshes, shared[index.value()].clone());
    }
}

/// The engine drops a primitive that has no material, and fails on one that has no normals. Until
/// they are worked out, the positions stand in for them.
fn complete_primitives(root: &mut Root) {
    let mut plain = Material::default();
    plain.pbr_metallic_roughness.metallic_factor = StrengthFactor(0.0);
    let plain = Index::push(&mut root.materials, plain);
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material.get_or_insert(plain);
        if let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) {
            primitive.attributes.entry(Valid(Semantic::Normals)).or_insert(positions);
        }
    }
}
