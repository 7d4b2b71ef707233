//! Figures of light that retrace replays' paths. They touch nothing.

use crate::build::{
    facets::{Facets, Paint, Vec3},
    generated,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Isometry3, color::Color, futures::executor::block_on, pool::Handle},
    material::Material,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{MeshBuilder, RenderPath},
        node::Node,
    },
};
use planetwalk_kit::Character;

const MATERIAL: &str = "data/materials/light.material";

/// A ghost that is nearer the player than this, in metres, would only be a haze over the view.
const TOO_NEAR: f32 = 1.5;

/// Whose run a ghost retraces. Each has a colour, an outline and a name of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub(crate) enum Runner {
    #[strum(to_string = "Your best")]
    Best,
    Par,
    /// One that was given on the command line.
    Ghost,
}

impl Runner {
    const ALL: [Self; 3] = [Self::Best, Self::Par, Self::Ghost];

    pub fn colour(self) -> Color {
        match self {
            Self::Best => Color::opaque(150, 224, 255),
            Self::Par => Color::opaque(255, 140, 220),
            Self::Ghost => Color::opaque(255, 243, 216),
        }
    }
}

/// One for each [`Runner`].
#[derive(Debug)]
pub(crate) struct Ghosts([Handle<Node>; Runner::ALL.len()]);

impl Ghosts {
    /// Each is empty until it is first shown.
    pub fn add_to(graph: &mut Graph) -> Self {
        Self(Runner::ALL.map(|_| {
            let base = BaseBuilder::new().with_name("Ghost").with_cast_shadows(false);
            let mesh = MeshBuilder::new(base.with_visibility(false));
            mesh.with_render_path(RenderPath::Forward).build(graph).to_base()
        }))
    }

    /// Stands one at a pose, or hides it. Call before each frame.
    pub fn show(
        &self,
        graph: &mut Graph,
        runner: Runner,
        feet: Option<Isometry3<f32>>,
        player: Handle<Node>,
        resources: &ResourceManager,
    ) {
        let (node, player) = (self.0[runner as usize], Character::of(graph, player));
        let is_clear = |ghost: &Isometry3<f32>| {
            player.is_none_or(|it| (it.feet() - ghost.translation.vector).norm() > TOO_NEAR)
        };
        let feet = feet.filter(is_clear);
        if feet.is_none() && !graph[node].visibility() {
            return;
        }
        if graph[node].as_mesh().surfaces().is_empty() {
            let material = resources.request::<Material>(MATERIAL);
            let material = block_on(material.clone()).unwrap_or(material);
            generated::fill(graph, node, &figure(runner), material);
        }
        graph[node].set_visibility(feet.is_some());
        if let Some(Isometry3 { translation, rotation }) = feet {
            let transform = graph[node].local_transform_mut();
            transform.set_position(translation.vector).set_rotation(rotation);
        }
        graph.update_hierarchical_data_for_descendants(node);
    }

    /// Those that are shown.
    pub fn in_sight(&self, graph: &Graph) -> impl Iterator<Item = (Runner, Handle<Node>)> {
        Runner::ALL.into_iter().zip(self.0).filter(|(_, node)| graph[*node].visibility())
    }
}

/// A cloaked walker with a visor, facing +Z. The material takes a paint's glow for its opacity.
fn figure(runner: Runner) -> Facets {
    let Color { r, g, b, .. } = runner.colour();
    let pale = |opacity| Paint::hex(u32::from_be_bytes([0, r, g, b])).glowing(opacity);
    let turned = |profile: &[(f32, f32, f32)]| {
        let painted = profile.iter().map(|&(radius, y, opacity)| (radius, y, pale(opacity)));
        Facets::lathe(7, &painted.collect::<Vec<_>>())
    };
    let mut figure =
        turned(&[(0.48, 0.1, 0.3), (0.4, 0.6, 0.4), (0.33, 1.15, 0.55), (0.1, 1.38, 0.7)]);
    figure.add(Facets::ball(2, pale(0.7)).scaled(0.27).moved(Vec3::y() * 1.64));
    let visor = [(-0.17, 1.6), (0.17, 1.6), (0.17, 1.72), (-0.17, 1.72)];
    figure.add(Facets::polygon(&visor.map(|(x, y)| Vec3::new(x, y, 0.28)), pale(1.0)));
    match runner {
        Runner::Par => figure.add(turned(&[(0.46, 1.8, 0.8), (0.2, 1.88, 0.8), (0.0, 2.35, 0.8)])),
        Runner::Ghost => figure.add(turned(&[(0.2, 2.02, 0.9), (0.32, 2.04, 0.9)])),
        Runner::Best => {}
    }
    figure.mottled(1, 0.12)
}
