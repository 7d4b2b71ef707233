//! Runs every parallax layer of one scene.

use super::{
    flat::Flat,
    layer::{ParallaxLayer, ParallaxMode},
    mistakes::Mistake,
    sphere::Sphere,
    viewer::{Cameras, Viewer},
};
use crate::problem::Problems;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The parallax layers of one scene.
#[derive(Default)]
pub(crate) struct Layers {
    /// Whether the layers are kept from drifting.
    pub is_still: bool,
    layers: Vec<Layer>,
    cameras: Cameras,
    /// How many seconds behind the end of the last tick the layers were last drawn.
    behind: f64,
    /// The length of the last tick.
    dt: f64,
}

#[derive(Default)]
struct Layer {
    node: Handle<Node>,
    /// The script's fields, with their numbers fixed.
    settings: ParallaxLayer,
    /// The camera, and whether the layer carries it.
    camera: Option<(Handle<Node>, bool)>,
    flat: Flat,
    sphere: Sphere,
}

impl Layers {
    /// Reads a node that is new or may have changed. It is called many times for the same node.
    pub fn read(&mut self, graph: &Graph, node: Handle<Node>) {
        let Ok(new) = graph.try_get_node(node) else {
            return;
        };
        self.cameras.read(new);
        if new.has_script::<ParallaxLayer>() && self.layers.iter().all(|old| old.node != node) {
            self.layers.push(Layer { node, ..Default::default() });
        }
    }

    /// Advances the layers by one tick.
    pub fn tick(
        &mut self,
        graph: &mut Graph,
        dt: f32,
        frame_size: Vector2<f32>,
        problems: &mut Problems,
    ) {
        self.cameras.remove_missing(graph);
        self.layers.retain_mut(|layer| layer.read_script(graph, problems));
        // A layer that carries the camera goes first, so that the rest see where it has got to.
        self.layers.sort_by_key(|layer| !*layer.settings.linked_to_camera);
        let mut carried = Vec::new();
        for layer in &mut self.layers {
            let mut mistakes = Vec::new();
            layer.camera = None;
            if layer.is_enabled(graph) {
                mistakes = Mistake::in_layer(graph, &graph[layer.node], &layer.settings);
                mistakes.extend(layer.choose_camera(graph, &self.cameras, &mut carried));
                mistakes.extend(layer.flat.overflowed.then_some(Mistake::TooManyRepeats));
            }
            for mistake in mistakes {
                mistake.report(graph, layer.node, problems);
            }
        }
        self.dt = f64::from(dt);
        self.advance(graph, self.dt + self.behind, frame_size);
        self.behind = 0.0;
    }

    pub fn cameras(&self) -> impl Iterator<Item = Handle<Node>> {
        self.cameras.all()
    }

    /// Shows the layers as they were `seconds` into the last tick, to the cameras as they are now.
    pub fn draw(&mut self, graph: &mut Graph, seconds: f32, frame_size: Vector2<f32>) {
        self.cameras.update_matrices(graph, frame_size);
        let behind = self.dt - f64::from(seconds);
        self.advance(graph, self.behind - behind, frame_size);
        self.behind = behind;
    }

    fn advance(&mut self, graph: &mut Graph, seconds: f64, frame_size: Vector2<f32>) {
        for layer in &mut self.layers {
            if layer.is_enabled(graph) {
                let viewer = (layer.camera.filter(|&(camera, _)| graph.is_valid_handle(camera)))
                    .map(|(camera, linked)| Viewer { camera, linked, frame_size });
                let drifts = !self.is_still || viewer.is_some_and(|viewer| viewer.linked);
                layer.advance(graph, if drifts { seconds } else { 0.0 }, viewer);
            }
        }
    }
}

impl Layer {
    fn is_enabled(&self, graph: &Graph) -> bool {
        graph.try_get_node(self.node).is_ok_and(|node| node.is_globally_enabled())
    }

    /// Reads changes to the script's fields. If the script is gone, cleans up and returns false.
    fn read_script(&mut self, graph: &mut Graph, problems: &mut Problems) -> bool {
        let Ok(script) = graph.try_get_script_of::<ParallaxLayer>(self.node) else {
            self.flat.release(graph);
            self.sphere.release(graph);
            return false;
        };
        if *script != self.settings {
            self.settings = problems.checked(graph, self.node).unwrap_or_default();
        }
        true
    }

    /// `carried` lists the cameras that other layers carry.
    fn choose_camera(
        &mut self,
        graph: &Graph,
        cameras: &Cameras,
        carried: &mut Vec<Handle<Node>>,
    ) -> Option<Mistake> {
        let wants_link = *self.settings.linked_to_camera;
        let loops = *self.settings.looping && *self.settings.mode == ParallaxMode::Flat;
        let Some(camera) = cameras.named_or_first(graph, *self.settings.camera) else {
            return (loops || wants_link).then_some(Mistake::NoCamera);
        };
        if Cameras::is_under(graph, camera, self.node) {
            return Some(Mistake::CameraInsideLayer);
        }
        self.camera = Some((camera, false));
        if !wants_link {
            return None;
        }
        if cameras.belongs_to_character(graph, camera) {
            return Some(Mistake::CharactersCamera);
        }
        if carried.contains(&camera) {
            return Some(Mistake::CameraAlreadyLinked);
        }
        carried.push(camera);
        self.camera = Some((camera, true));
        None
    }

    fn advance(&mut self, graph: &mut Graph, seconds: f64, viewer: Option<Viewer>) {
        let travel = self.settings.velocity().cast::<f64>() * seconds;
        let linked = viewer.filter(|viewer| viewer.linked);
        match *self.settings.mode {
            ParallaxMode::Flat => {
                self.sphere.release(graph);
                self.flat.advance(graph, self.node, &self.settings, travel, viewer);
            }
            ParallaxMode::Sky => {
                self.flat.release(graph);
                let camera = linked.map(|linked| linked.camera);
                self.sphere.advance(graph, self.node, travel, camera);
            }
        }
        graph.update_hierarchical_data_for_descendants(self.node);
        if let Some(linked) = linked {
            linked.refresh(graph);
        }
    }
}
