//! A figure of light that retraces a replay's path. It touches nothing.

use crate::build::{
    facets::{Facets, Paint, Vec3},
    generated,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Isometry3, futures::executor::block_on, pool::Handle},
    material::Material,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{MeshBuilder, RenderPath},
        node::Node,
    },
};

const MATERIAL: &str = "data/materials/light.material";

#[derive(Debug)]
pub(crate) struct Ghost(Handle<Node>);

impl Ghost {
    /// It is empty until it is first shown.
    pub fn add_to(graph: &mut Graph) -> Self {
        let base = BaseBuilder::new().with_name("Ghost").with_cast_shadows(false);
        let mesh = MeshBuilder::new(base.with_visibility(false));
        Self(mesh.with_render_path(RenderPath::Forward).build(graph).to_base())
    }

    /// Stands it at a pose, or hides it. Call before each frame.
    pub fn show(
        &self,
        graph: &mut Graph,
        feet: Option<Isometry3<f32>>,
        resources: &ResourceManager,
    ) {
        if graph[self.0].as_mesh().surfaces().is_empty() {
            let material = resources.request::<Material>(MATERIAL);
            generated::fill(
                graph,
                self.0,
                &figure(),
                block_on(material.clone()).unwrap_or(material),
            );
        }
        graph[self.0].set_visibility(feet.is_some());
        if let Some(Isometry3 { translation, rotation }) = feet {
            let transform = graph[self.0].local_transform_mut();
            transform.set_position(translation.vector).set_rotation(rotation);
        }
        graph.update_hierarchical_data_for_descendants(self.0);
    }
}

/// A cloaked walker with a visor, facing +Z. The material takes a paint's glow for its opacity.
fn figure() -> Facets {
    let pale = |opacity| Paint::hex(0xc8f0ff).glowing(opacity);
    let cloak = [(0.48, 0.1, 0.3), (0.4, 0.6, 0.3), (0.33, 1.15, 0.45), (0.1, 1.38, 0.6)];
    let mut figure =
        Facets::lathe(7, &cloak.map(|(radius, y, opacity)| (radius, y, pale(opacity))));
    figure.add(Facets::ball(2, pale(0.6)).scaled(0.27).moved(Vec3::y() * 1.64));
    let visor = [(-0.17, 1.6), (0.17, 1.6), (0.17, 1.72), (-0.17, 1.72)];
    figure.add(Facets::polygon(&visor.map(|(x, y)| Vec3::new(x, y, 0.28)), pale(1.0)));
    figure.mottled(1, 0.12)
}
