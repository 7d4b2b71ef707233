//! A mesh of glowing lines, which its shader lays in the world and turns to the eye.

use crate::mesh::{Facets, Paint, Vec3};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, algebra::Vector4},
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{SurfaceBuilder, SurfaceResource},
        },
    },
};
use std::sync::LazyLock;

/// As many as the shader's arrays hold.
pub(super) const MAX_LINES: usize = 64;

// Shared by all runs, so that a restart compiles nothing.
static SHADER: LazyLock<ShaderResource> = LazyLock::new(|| {
    ShaderResource::from_str(Uuid::new_v4(), include_str!("lines.shader"), ResourceKind::Embedded)
        .expect("the lines' shader is part of the program")
});

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub head: Vec3,
    pub tail: Vec3,
    pub width: f32,
    pub opacity: f32,
}

#[derive(Debug)]
pub(super) struct Lines(MaterialResource);

impl Lines {
    /// `colour` is in linear light. A line that tapers fades toward its tail.
    pub fn add_to(graph: &mut Graph, name: &str, colour: Vec3, tapers: bool) -> Self {
        // A corner's X is its end, its Y its side, and its Z the number of its line.
        let quad = |line: usize| {
            let corners = [(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)];
            let corners = corners.map(|(end, side)| Vec3::new(end, side, line as f32));
            Facets::polygon(&corners, Paint::hex(0xffffff))
        };
        let quads = (0..MAX_LINES).map(quad).collect::<Facets>().to_surface();
        let mut material = Material::from_shader(SHADER.clone());
        material.set_property("colour", colour);
        material.set_property("taper", f32::from(tapers));
        let lines = Self(MaterialResource::new_embedded(material));
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(quads))
            .with_material(lines.0.clone());
        let base = BaseBuilder::new().with_name(name).with_cast_shadows(false);
        MeshBuilder::new(base.with_frustum_culling(false))
            .with_surfaces(vec![surface.build()])
            .with_render_path(RenderPath::Forward)
            .build(graph);
        lines.show([]);
        lines
    }

    /// Shows these, and no others.
    pub fn show(&self, lines: impl IntoIterator<Item = Line>) {
        let all = lines.into_iter().chain(std::iter::repeat(Line::default())).take(MAX_LINES);
        let ends = |it: Line| (it.head.push(it.width / 2.0), it.tail.push(it.opacity));
        let (heads, tails): (Vec<Vector4<f32>>, Vec<Vector4<f32>>) = all.map(ends).unzip();
        let mut material = self.0.data_ref();
        material.set_property("heads", heads);
        material.set_property("tails", tails);
    }
}
