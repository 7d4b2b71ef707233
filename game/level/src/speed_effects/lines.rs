//! A mesh of glowing lines, which its shader lays in the world and turns to the eye.

use crate::{
    mesh::{Facets, Paint, Vec3},
    shader_mesh,
};
use fyrox::{
    core::algebra::Vector4,
    material::{MaterialResource, shader::ShaderResource},
    scene::{base::BaseBuilder, graph::Graph},
};
use std::sync::LazyLock;

/// As many as the shader's arrays hold.
pub(super) const MAX_LINES: usize = 64;

static SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader_mesh::shader(include_str!("lines.shader")));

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
        let base = BaseBuilder::new().with_name(name).with_frustum_culling(false);
        let lines = Self(shader_mesh::add(graph, base, quads, &SHADER).1);
        lines.0.data_ref().set_property("colour", colour);
        lines.0.data_ref().set_property("taper", f32::from(tapers));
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
