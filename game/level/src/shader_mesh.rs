//! Meshes that a shader of the program's own draws: cables, rings, lines and particles.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, pool::Handle},
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};

/// Keep it in a static, so that a restart compiles nothing.
pub fn shader(source: &str) -> ShaderResource {
    ShaderResource::from_str(Uuid::new_v4(), source, ResourceKind::Embedded)
        .expect("the shader is part of the program")
}

/// Adds a mesh that casts no shadow, with a material of its own.
pub fn add(
    graph: &mut Graph,
    base: BaseBuilder,
    surface: SurfaceData,
    shader: &ShaderResource,
) -> (Handle<Node>, MaterialResource) {
    let material = MaterialResource::new_embedded(Material::from_shader(shader.clone()));
    let surface =
        SurfaceBuilder::new(SurfaceResource::new_embedded(surface)).with_material(material.clone());
    let mesh = MeshBuilder::new(base.with_cast_shadows(false))
        .with_surfaces(vec![surface.build()])
        .with_render_path(RenderPath::Forward);
    (mesh.build(graph).to_base(), material)
}
