//! The camera that a layer is laid out for.

use crate::{CharacterJumper, RigidbodyWalker, nodes};
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

#[derive(Clone, Copy)]
pub(super) struct Viewer {
    /// A `Camera` that is in the graph.
    pub camera: Handle<Node>,
    /// Whether the layer takes the camera along.
    pub linked: bool,
    pub frame_size: Vector2<f32>,
}

impl Viewer {
    pub fn position(&self, graph: &Graph) -> Vector3<f64> {
        graph[self.camera].global_position().cast()
    }

    pub fn move_to(&self, graph: &mut Graph, position: Vector3<f32>) {
        graph.set_global_position(self.camera, position);
    }

    /// The camera's own matrices are a tick old, and too coarse to say where its far plane is.
    pub fn view_projection(&self, graph: &Graph) -> Matrix4<f64> {
        let node = &graph[self.camera];
        let Some(camera) = node.cast::<Camera>() else {
            return Matrix4::identity();
        };
        let eye = Point3::from(self.position(graph));
        let target = eye + node.look_vector().cast();
        let view = Matrix4::look_at_rh(&eye, &target, &node.up_vector().cast());
        let lens = camera.projection();
        let mut projection = lens.matrix(picture_size(camera, self.frame_size)).cast::<f64>();
        if lens.is_perspective() && lens.z_near() < lens.z_far() {
            let (near, far) = (f64::from(lens.z_near()), f64::from(lens.z_far()));
            projection[(2, 2)] = (far + near) / (near - far);
            projection[(2, 3)] = 2.0 * far * near / (near - far);
        }
        projection * view
    }

    /// Brings the camera's matrices up to date after a layer has moved it.
    pub fn refresh(&self, graph: &mut Graph) {
        graph.update_hierarchical_data_for_descendants(self.camera);
        if let Some(camera) = graph[self.camera].cast_mut::<Camera>() {
            camera.calculate_matrices(picture_size(camera, self.frame_size));
        }
    }
}

/// The size of the camera's own render target, or else of the frame.
fn picture_size(camera: &Camera, frame_size: Vector2<f32>) -> Vector2<f32> {
    (camera.render_target())
        .and_then(|target| target.state().data_ref()?.kind().rectangle_size())
        .map_or(frame_size, |size| size.cast())
        .sup(&Vector2::repeat(1.0))
}

/// A scene's cameras, and the characters that may own them.
#[derive(Default)]
pub(super) struct Cameras {
    cameras: Vec<Handle<Node>>,
    characters: Vec<Handle<Node>>,
}

impl Cameras {
    pub fn read(&mut self, node: &Node) {
        if node.is_camera() && !self.cameras.contains(&node.handle()) {
            self.cameras.push(node.handle());
        }
        if named_camera(node).is_some() && !self.characters.contains(&node.handle()) {
            self.characters.push(node.handle());
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Handle<Node>> {
        self.cameras.iter().copied()
    }

    pub fn remove_missing(&mut self, graph: &Graph) {
        self.cameras.retain(|&node| graph.is_valid_handle(node));
        self.characters.retain(|&node| graph.is_valid_handle(node));
    }

    /// Brings every camera's matrices up to date with where it is shown.
    pub fn update_matrices(&self, graph: &mut Graph, frame_size: Vector2<f32>) {
        for &node in &self.cameras {
            if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(node) {
                camera.calculate_matrices(picture_size(camera, frame_size));
            }
        }
    }

    /// The `named` camera if it draws, or else the first that does.
    pub fn named_or_first(&self, graph: &Graph, named: Handle<Node>) -> Option<Handle<Node>> {
        let draws = |&node: &Handle<Node>| graph.try_get_node(node).is_ok_and(is_live_camera);
        let first = || self.cameras.iter().copied().filter(draws).min_by_key(|node| node.index());
        Some(named).filter(draws).or_else(first)
    }

    pub fn belongs_to_character(&self, graph: &Graph, camera: Handle<Node>) -> bool {
        self.characters.iter().any(|&character| {
            (graph.try_get_node(character).ok().and_then(named_camera))
                .is_some_and(|named| named == camera || Self::is_under(graph, camera, character))
        })
    }

    pub fn is_under(graph: &Graph, camera: Handle<Node>, ancestor: Handle<Node>) -> bool {
        nodes::ancestors(graph, camera).any(|(node, _)| node == ancestor)
    }
}

/// The `camera` field of a node that is a character.
fn named_camera(node: &Node) -> Option<Handle<Node>> {
    let walker = node.try_get_script::<RigidbodyWalker>().map(|walker| *walker.camera);
    walker.or_else(|| node.try_get_script::<CharacterJumper>().map(|jumper| *jumper.camera))
}

fn is_live_camera(node: &Node) -> bool {
    node.cast::<Camera>().is_some_and(|camera| camera.is_enabled() && node.is_globally_enabled())
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{
        resource::texture::{TextureResource, TextureResourceExtension},
        scene::{base::BaseBuilder, camera::CameraBuilder},
    };

    #[test]
    fn a_camera_with_a_render_target_keeps_the_shape_of_that() {
        let (mut graph, mut cameras) = (Graph::new(), Cameras::default());
        let target = Some(TextureResource::new_render_target(64, 64));
        let camera = CameraBuilder::new(BaseBuilder::new()).with_render_target(target);
        let camera = graph.add_node(camera.build_node());
        cameras.read(&graph[camera]);
        cameras.update_matrices(&mut graph, Vector2::new(1280.0, 720.0));
        let lens = graph[camera].as_camera().projection_matrix();
        assert_eq!(lens[(0, 0)], lens[(1, 1)]);
    }
}
