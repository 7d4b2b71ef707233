//! The slow view behind the title screen and the results.

use super::fly_out::FlyOut;
use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        graph::Graph,
        node::Node,
    },
};
use planetwalk_level::Run;
use planetwalk_motion::math::PortableMath;

/// How far the camera floats from the player's eyes, in metres: to either side, up and back. A
/// level leaves room for a jump wherever a player stands, so this much hits nothing.
const REACH: Vector3<f32> = Vector3::new(1.1, 1.3, -0.6);
/// How far the camera turns to either side, in radians.
const TURN: f32 = 0.1;
/// How far the camera turns left to bring what is ahead out from behind a menu, in radians.
const ASIDE: f32 = 0.34;
/// Seconds that the camera takes to float away, and for one whole sway.
const DEPARTURE: f32 = 5.0;
const SWAY: f32 = 36.0;

/// Draws in place of the player's camera. It is that camera's child, unless it flies out.
#[derive(Debug)]
pub(super) struct DriftCamera {
    eyes: Handle<Camera>,
    camera: Handle<Camera>,
    pub seconds: f32,
    /// Whether a menu covers the left of the picture.
    is_beside_menu: bool,
    fly_out: Option<FlyOut>,
}

impl DriftCamera {
    pub fn start(graph: &mut Graph, is_beside_menu: bool) -> Option<Self> {
        let draws = |node: &Node| node.cast::<Camera>().is_some_and(Camera::is_enabled);
        let (eyes, _) = graph.pair_iter().find(|(_, it)| draws(it) && it.is_globally_enabled())?;
        let eyes: Handle<Camera> = eyes.to_variant();
        graph[eyes].set_enabled(false);
        let mut camera = CameraBuilder::new(BaseBuilder::new().with_name("Drift")).build_camera();
        camera.set_exposure(graph[eyes].exposure());
        let camera = graph.add_node(Node::new(camera));
        graph.link_nodes(camera, eyes);
        Some(Self {
            eyes,
            camera: camera.to_variant(),
            seconds: 0.0,
            is_beside_menu,
            fly_out: None,
        })
    }

    pub fn flying_out(graph: &mut Graph, run: &Run) -> Option<Self> {
        let new = Self::start(graph, false)?;
        graph.link_nodes(new.camera, graph.get_root());
        Some(Self { fly_out: FlyOut::plan(graph, run, new.eyes.to_base()), ..new })
    }

    /// Call before each frame.
    pub fn place(&self, graph: &mut Graph, seconds_ago: f32) {
        let seconds = (self.seconds - seconds_ago).max(0.0);
        let share = (seconds / DEPARTURE).min(1.0);
        let away = share * share * (3.0 - 2.0 * share);
        let sway = (seconds * std::f32::consts::TAU / SWAY).portable_sin();
        let turn = if self.is_beside_menu { ASIDE } else { 0.0 } - TURN * sway * away;
        let projection = graph[self.eyes].projection_value();
        let camera = &mut graph[self.camera];
        camera.set_projection(projection);
        let near = Isometry3::new(
            Vector3::new(REACH.x * sway, REACH.y, REACH.z) * away,
            Vector3::y() * turn,
        );
        let pose = self.fly_out.as_ref().map_or(near, |flight| flight.pose(seconds));
        camera
            .local_transform_mut()
            .set_position(pose.translation.vector)
            .set_rotation(pose.rotation);
        graph.update_hierarchical_data_for_descendants(self.camera);
    }
}
