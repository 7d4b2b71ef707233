//! A place to take a picture from, other than the player's eyes.

use fyrox::{
    core::algebra::{UnitQuaternion, Vector2, Vector3},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        graph::Graph,
    },
};
use std::{fmt, str::FromStr};

/// In metres. A viewpoint is usually much further from the level than the player is.
const RANGE: f32 = 2000.0;

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    from: Vector3<f32>,
    toward: Vector3<f32>,
    up: Vector3<f32>,
}

impl Viewpoint {
    pub const FORMAT: &str = "X,Y,Z,X,Y,Z[,X,Y,Z]";

    /// Turns the scene's cameras off, and adds one here.
    pub fn take_over(&self, graph: &mut Graph, frame: Vector2<f32>) {
        let mut camera = CameraBuilder::new(BaseBuilder::new()).with_z_far(RANGE).build_camera();
        for old in graph.linear_iter_mut().filter_map(|node| node.cast_mut::<Camera>()) {
            if old.set_enabled(false) {
                camera.set_exposure(old.exposure());
            }
        }
        camera.set_position(self.from);
        camera.set_rotation(UnitQuaternion::face_towards(&(self.toward - self.from), &self.up));
        let camera = graph.add_node(camera.into());
        graph.update_hierarchical_data_for_descendants(camera);
        graph[camera].as_camera_mut().calculate_matrices(frame);
    }
}

impl FromStr for Viewpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |part: &str| part.trim().parse().ok().filter(|it: &f32| it.abs() <= 1e6);
        let numbers: Vec<f32> =
            text.split(',').map(number).collect::<Option<_>>().unwrap_or_default();
        let (from, toward, up) = match numbers.as_chunks::<3>() {
            (&[from, toward], []) => (from.into(), toward.into(), Vector3::y()),
            (&[from, toward, up], []) => (from.into(), toward.into(), up.into()),
            _ => {
                return Err("give six or nine numbers with commas between, such as 0,40,-40,0,0,0");
            }
        };
        let view = Self { from, toward, up };
        let side = (view.toward - view.from).cross(&view.up);
        side.norm().is_normal().then_some(view).ok_or("the view must not be along its own up")
    }
}

impl fmt::Display for Viewpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = [self.from, self.toward, self.up].into_iter().flat_map(<[f32; 3]>::from);
        f.write_str(&Vec::from_iter(numbers.map(|number| number.to_string())).join(","))
    }
}
