//! Glowing figures that retrace replays' paths. They touch nothing.

use crate::mesh::{Facets, Paint, Vec3, generated};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Isometry3, color::Color, pool::Handle},
    scene::{base::BaseBuilder, graph::Graph, mesh::MeshBuilder, node::Node},
};
use planetwalk_kit::Character;

/// A ghost that is nearer the player than this, in metres, would only be in the way.
const TOO_NEAR: f32 = 2.5;

/// Whose run a ghost retraces. Each has a colour, an outline and a name of its own.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub enum GhostKind {
    #[strum(to_string = "Your best")]
    Best,
    Par,
    /// A replay that was given on the command line.
    Ghost,
}

impl GhostKind {
    const ALL: [Self; 3] = [Self::Best, Self::Par, Self::Ghost];

    pub fn colour(self) -> Color {
        match self {
            Self::Best => Color::opaque(110, 204, 255),
            Self::Par => Color::opaque(255, 120, 210),
            Self::Ghost => Color::opaque(255, 243, 216),
        }
    }
}

/// A node for each [`GhostKind`].
#[doc(hidden)]
#[derive(Debug)]
pub struct Ghosts([Handle<Node>; GhostKind::ALL.len()]);

impl Ghosts {
    /// Each mesh is empty until it is first shown.
    pub(crate) fn add_to(graph: &mut Graph) -> Self {
        Self(GhostKind::ALL.map(|_| {
            let base = BaseBuilder::new().with_name("Ghost").with_cast_shadows(false);
            MeshBuilder::new(base.with_visibility(false)).build(graph).to_base()
        }))
    }

    /// Puts a ghost at a pose, or hides it. It shrinks away as `presence` falls from 1 to 0. Call
    /// before each frame.
    pub fn show(
        &self,
        graph: &mut Graph,
        kind: GhostKind,
        (feet, presence): (Option<Isometry3<f32>>, f32),
        player: Handle<Node>,
        resources: &ResourceManager,
    ) {
        let (node, player) = (self.0[kind as usize], Character::of(graph, player));
        let is_clear = |ghost: &Isometry3<f32>| {
            player.is_none_or(|it| (it.feet() - ghost.translation.vector).norm() > TOO_NEAR)
        };
        let feet = feet.filter(is_clear).filter(|_| presence > 0.0);
        if feet.is_none() && !graph[node].visibility() {
            return;
        }
        if graph[node].as_mesh().surfaces().is_empty() {
            generated::fill(graph, node, &figure(kind), generated::facet_material(resources));
        }
        graph[node].set_visibility(feet.is_some());
        if let Some(Isometry3 { translation, rotation }) = feet {
            let transform = graph[node].local_transform_mut();
            let lift = rotation * Vec3::y() * 2.0 * (1.0 - presence);
            transform.set_position(translation.vector + lift).set_rotation(rotation);
            transform.set_scale(Vec3::repeat(presence));
        }
        graph.update_hierarchical_data_for_descendants(node);
    }

    /// The ghosts that are shown.
    pub fn visible(&self, graph: &Graph) -> impl Iterator<Item = (GhostKind, Handle<Node>)> {
        GhostKind::ALL.into_iter().zip(self.0).filter(|(_, node)| graph[*node].visibility())
    }
}

/// A hovering walker with a visor, facing +Z. It is solid, or a bright sky would hide it.
fn figure(kind: GhostKind) -> Facets {
    let own = Paint::from(kind.colour()).glowing(0.6);
    let dark = Paint::hex(0x2a2058).glowing(0.3);
    let cloak = [(0.0, 0.25, dark), (0.34, 0.6, dark), (0.4, 0.7, own), (0.26, 1.2, own)];
    let mut figure = Facets::lathe(7, &[&cloak[..], &[(0.08, 1.38, dark)]].concat());
    figure.add(Facets::ball(2, own).scaled(0.25).moved(Vec3::y() * 1.62));
    let visor = [(-0.16, 1.57), (0.16, 1.57), (0.16, 1.69), (-0.16, 1.69)];
    figure.add(Facets::polygon(&visor.map(|(x, y)| Vec3::new(x, y, 0.26)), dark));
    let hat: &[_] = match kind {
        GhostKind::Par => {
            &[(0.0, 1.78, dark), (0.44, 1.8, dark), (0.2, 1.88, own), (0.0, 2.35, own)]
        }
        GhostKind::Ghost => &[(0.0, 1.95, dark), (0.14, 2.1, own), (0.0, 2.25, own)],
        GhostKind::Best => &[(0.03, 1.85, dark), (0.0, 2.15, own)],
    };
    figure.add(Facets::lathe(7, hat));
    figure.mottled(1, 0.12)
}
