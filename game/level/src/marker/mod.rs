//! The soft ring on the ground where an airborne player will land.

mod landing;

use self::landing::{Landing, LandingForecast};
use crate::shader_mesh;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    material::{MaterialResource, shader::ShaderResource},
    scene::{base::BaseBuilder, graph::Graph, mesh::surface::SurfaceData, node::Node},
};
use planetwalk_kit::Character;
use std::{cell::RefCell, sync::LazyLock};

/// Metres across when near. It grows with distance, to stay in sight from the start of a long leap.
const WIDTH: f32 = 1.4;
const GROWTH_PER_METRE: f32 = 0.08;

/// It fades out between these times before the landing, in seconds, so that a bump does not make it
/// flash.
const FADE: [f32; 2] = [0.1, 0.3];

static SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader_mesh::shader(include_str!("ring.shader")));

/// The ring's node in one scene.
#[derive(Debug)]
pub struct GroundMarker {
    node: Handle<Node>,
    material: MaterialResource,
    forecast: RefCell<LandingForecast>,
}

impl GroundMarker {
    pub(crate) fn add_to(graph: &mut Graph) -> Self {
        let base = BaseBuilder::new().with_name("Ground marker").with_visibility(false);
        let quad = SurfaceData::make_quad(&Matrix4::identity());
        let (node, material) = shader_mesh::add(graph, base, quad, &SHADER);
        Self { node, material, forecast: RefCell::default() }
    }

    /// Puts the ring where the player will land, as that spot was this long ago, or hides it.
    /// Call before each frame.
    pub fn follow(&self, graph: &mut Graph, player: Handle<Node>, seconds_ago: f32) {
        let landing = self.forecast.borrow_mut().of(graph, player, seconds_ago);
        let feet = Character::of(graph, player).map(|it| it.feet()).unwrap_or_default();
        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        node.set_visibility(landing.is_some());
        if let Some(Landing { pose, seconds_left }) = landing {
            let point = pose.translation.vector;
            node.local_transform_mut()
                .set_position(point)
                .set_rotation(pose.rotation)
                .set_scale(Vector3::repeat(WIDTH + GROWTH_PER_METRE * (point - feet).norm()));
            let opacity = (seconds_left - FADE[0]) / (FADE[1] - FADE[0]);
            (self.material.data_ref()).set_property("opacity", opacity.clamp(0.0, 1.0));
        }
        graph.update_hierarchical_data_for_descendants(self.node);
    }
}
