//! The rings that show an airborne player where they will land, and where gravity will change.

mod landing;

use self::landing::{LandingForecast, Spot};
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

/// Metres across when near. A ring grows with distance, to stay in sight from the start of a long leap.
const LANDING_WIDTH: f32 = 1.4;
const GRAVITY_WIDTH: f32 = 3.0;
const GROWTH_PER_METRE: f32 = 0.08;

/// A ring fades out between these times before it is reached, in seconds, so that a bump does not
/// make it flash.
const FADE: [f32; 2] = [0.1, 0.3];

static SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader_mesh::shader(include_str!("ring.shader")));

/// The rings in one scene.
#[derive(Debug)]
pub struct GroundMarker {
    landing: Ring,
    gravity_change: Ring,
    forecast: RefCell<LandingForecast>,
}

#[derive(Debug)]
struct Ring {
    node: Handle<Node>,
    material: MaterialResource,
    /// Metres across when near.
    width: f32,
}

impl GroundMarker {
    pub(crate) fn add_to(graph: &mut Graph) -> Self {
        let landing = Ring::add_to(graph, "Ground marker", LANDING_WIDTH);
        let gravity_change = Ring::add_to(graph, "Gravity marker", GRAVITY_WIDTH);
        gravity_change.material.data_ref().set_property("isGravity", 1.0f32);
        Self { landing, gravity_change, forecast: RefCell::default() }
    }

    /// Puts the rings where their spots were this long ago, or hides them. Call before each frame.
    pub fn follow(&self, graph: &mut Graph, player: Handle<Node>, seconds_ago: f32) {
        let spots = self.forecast.borrow_mut().of(graph, player, seconds_ago).unwrap_or_default();
        let feet = Character::of(graph, player).map(|it| it.feet()).unwrap_or_default();
        self.landing.show(graph, spots.landing, feet);
        self.gravity_change.show(graph, spots.gravity_change, feet);
    }
}

impl Ring {
    fn add_to(graph: &mut Graph, name: &str, width: f32) -> Self {
        let base = BaseBuilder::new().with_name(name).with_visibility(false);
        let quad = SurfaceData::make_quad(&Matrix4::identity());
        let (node, material) = shader_mesh::add(graph, base, quad, &SHADER);
        Self { node, material, width }
    }

    fn show(&self, graph: &mut Graph, spot: Option<Spot>, feet: Vector3<f32>) {
        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        node.set_visibility(spot.is_some());
        if let Some(Spot { pose, seconds_left }) = spot {
            let point = pose.translation.vector;
            node.local_transform_mut()
                .set_position(point)
                .set_rotation(pose.rotation)
                .set_scale(Vector3::repeat(self.width + GROWTH_PER_METRE * (point - feet).norm()));
            let opacity = (seconds_left - FADE[0]) / (FADE[1] - FADE[0]);
            (self.material.data_ref()).set_property("opacity", opacity.clamp(0.0, 1.0));
        }
        graph.update_hierarchical_data_for_descendants(self.node);
    }
}
