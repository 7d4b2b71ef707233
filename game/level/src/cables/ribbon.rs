//! The mesh of one cable: a strip that its shader lays along a path and turns to the eye.

use super::path::POINTS;
use crate::{
    mesh::{Facets, POWER_PAINT, Vec3},
    shader_mesh,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector4},
        pool::Handle,
    },
    graph::SceneGraph,
    material::{MaterialResource, shader::ShaderResource},
    scene::{base::BaseBuilder, graph::Graph, node::Node},
};
use std::sync::LazyLock;

static SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader_mesh::shader(include_str!("cable.shader")));

#[derive(Debug)]
pub(super) struct Ribbon {
    node: Handle<Node>,
    material: MaterialResource,
}

impl Ribbon {
    /// It is hidden until it is laid.
    pub fn add_to(graph: &mut Graph) -> Self {
        // A corner's X is the number of its point, and its Y is its side.
        let quad = |point: usize| {
            let corners = [(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)];
            let corners = corners.map(|(next, side)| Vec3::new((point + next) as f32, side, 0.0));
            Facets::polygon(&corners, POWER_PAINT)
        };
        let strip = (0..POINTS - 1).map(quad).collect::<Facets>().to_surface();
        let base = BaseBuilder::new().with_name("Cable").with_visibility(false);
        let (node, material) =
            shader_mesh::add(graph, base.with_frustum_culling(false), strip, &SHADER);
        Self { node, material }
    }

    /// With no path, it is hidden.
    pub fn lay(&self, graph: &mut Graph, path: Option<[Vec3; POINTS]>) {
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        if node.visibility() != path.is_some() {
            node.set_visibility(path.is_some());
            graph.update_hierarchical_data_for_descendants(self.node);
        }
        let Some(path) = path else { return };
        let (mut last, mut metres) = (path[0], 0.0);
        let points: [Vector4<f32>; POINTS] = path.map(|point| {
            metres += (point - std::mem::replace(&mut last, point)).norm();
            point.push(metres)
        });
        self.material.data_ref().set_property("points", points.to_vec());
    }

    /// `lit` is the part that shines, in shares of the way from the source.
    pub fn light(&self, lit: [f32; 2], brightness: f32, seconds: f32) {
        let mut material = self.material.data_ref();
        material.set_property("lit", Vector2::from(lit));
        material.set_property("brightness", brightness);
        material.set_property("seconds", seconds);
    }
}
