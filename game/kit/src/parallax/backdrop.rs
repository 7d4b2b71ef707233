//! Runs every parallax layer of one scene.

use super::{
    flat::Flat,
    layer::{ParallaxLayer, ParallaxMode},
    mistakes::Mistake,
    sphere::Sphere,
    viewer::{Viewer, is_live_camera},
};
use crate::{CharacterJumper, Problem, RigidbodyWalker};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// The parallax layers of one scene.
#[derive(Default)]
pub(crate) struct Backdrop {
    layers: Vec<Layer>,
    cameras: Vec<Handle<Node>>,
    characters: Vec<Handle<Node>>,
    /// How many seconds past the last tick the layers were last drawn.
    ahead: f64,
}

struct Layer {
    node: Handle<Node>,
    /// The script's fields when their numbers were last checked.
    checked: Option<ParallaxLayer>,
    reported: Vec<Mistake>,
    flat: Flat,
    sphere: Sphere,
}

impl Backdrop {
    /// Looks at a node that is new or may have changed. It is called many times for the same node.
    pub fn notice(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let Ok(new) = graph.try_get_node(node) else {
            return;
        };
        if new.cast::<Camera>().is_some() && !self.cameras.contains(&node) {
            self.cameras.push(node);
        }
        if characters_camera(new).is_some() && !self.characters.contains(&node) {
            self.characters.push(node);
        }
        if new.has_script::<ParallaxLayer>() && self.layers.iter().all(|old| old.node != node) {
            self.layers.push(Layer::new(node));
        }
    }

    /// Advances the layers by one tick.
    pub fn tick(&mut self, graph: &mut Graph, dt: f32, frame_size: Vector2<f32>) {
        let seconds = f64::from(dt) - std::mem::take(&mut self.ahead);
        self.advance(graph, seconds, frame_size);
        for layer in &mut self.layers {
            layer.check(graph);
        }
    }

    /// Shows the layers as they will be `seconds_ahead` of the last tick, to the camera as it is now.
    pub fn draw(&mut self, graph: &mut Graph, seconds_ahead: f32, frame_size: Vector2<f32>) {
        let ahead = f64::from(seconds_ahead);
        let seconds = ahead - std::mem::replace(&mut self.ahead, ahead);
        self.advance(graph, seconds, frame_size);
    }

    fn advance(&mut self, graph: &mut Graph, seconds: f64, frame_size: Vector2<f32>) {
        self.cameras.retain(|&camera| graph.is_valid_handle(camera));
        self.characters.retain(|&node| graph.is_valid_handle(node));
        let first_camera =
            (self.cameras.iter().copied()).find(|&node| is_live_camera(&graph[node]));
        self.layers.retain_mut(|layer| layer.read_script(graph));
        // A layer that carries the camera goes first, so that the rest see where it has got to.
        let (carriers, others): (Vec<_>, Vec<_>) = (self.layers.iter_mut())
            .partition(|layer| (layer.checked.as_ref()).is_some_and(|s| *s.linked_to_camera));
        let mut carried = Vec::new();
        for layer in carriers.into_iter().chain(others) {
            let enabled = (graph.try_get_node(layer.node)).is_ok_and(|n| n.is_globally_enabled());
            let Some(settings) = layer.checked.clone().filter(|_| enabled) else {
                continue;
            };
            let viewer = (layer.camera(graph, &settings, first_camera)).map(|camera| Viewer {
                camera,
                linked: *settings.linked_to_camera
                    && layer.may_carry(graph, camera, &self.characters, &mut carried),
                frame_size,
            });
            layer.advance(graph, &settings, seconds, viewer);
        }
    }
}

impl Layer {
    fn new(node: Handle<Node>) -> Self {
        Self {
            node,
            checked: None,
            reported: Vec::new(),
            flat: Flat::default(),
            sphere: Sphere::default(),
        }
    }

    /// Takes up changes to the script's fields. False, and tidies up, if the script is gone.
    fn read_script(&mut self, graph: &mut Graph) -> bool {
        let Ok(script) = graph.try_get_script_of::<ParallaxLayer>(self.node) else {
            self.flat.release(graph);
            self.sphere.release(graph);
            return false;
        };
        if self.checked.as_ref() != Some(script) {
            let mut settings = script.clone();
            for problem in Problem::in_numbers(graph, self.node, &mut settings) {
                problem.log();
            }
            if let Ok(script) = graph.try_get_script_of_mut::<ParallaxLayer>(self.node) {
                script.clone_from(&settings);
            }
            self.checked = Some(settings);
        }
        true
    }

    fn check(&mut self, graph: &Graph) {
        let (Some(settings), Ok(node)) = (&self.checked, graph.try_get_node(self.node)) else {
            return;
        };
        let overflow = self.flat.overflowed.then_some(Mistake::TooManyRepeats);
        for mistake in (Mistake::in_layer(graph, node, settings).into_iter()).chain(overflow) {
            self.report(graph, mistake);
        }
    }

    fn report(&mut self, graph: &Graph, mistake: Mistake) {
        if !self.reported.contains(&mistake) {
            self.reported.push(mistake);
            mistake.problem(graph, self.node).log();
        }
    }

    fn camera(
        &mut self,
        graph: &Graph,
        settings: &ParallaxLayer,
        first: Option<Handle<Node>>,
    ) -> Option<Handle<Node>> {
        let named = graph
            .try_get_node(*settings.camera)
            .is_ok_and(is_live_camera);
        let camera = if named { Some(*settings.camera) } else { first };
        let loops = *settings.looping && *settings.mode == ParallaxMode::Flat;
        if camera.is_none() && (loops || *settings.linked_to_camera) {
            self.report(graph, Mistake::NoCamera);
        }
        if camera.is_some_and(|camera| lineage(graph, camera).any(|n| n.handle() == self.node)) {
            self.report(graph, Mistake::CameraInsideLayer);
            return None;
        }
        camera
    }

    fn may_carry(
        &mut self,
        graph: &Graph,
        camera: Handle<Node>,
        characters: &[Handle<Node>],
        carried: &mut Vec<Handle<Node>>,
    ) -> bool {
        let named_by = |&character| {
            graph
                .try_get_node(character)
                .ok()
                .and_then(characters_camera)
        };
        if lineage(graph, camera).any(|node| characters_camera(node).is_some())
            || characters
                .iter()
                .filter_map(named_by)
                .any(|named| named == camera)
        {
            self.report(graph, Mistake::CharactersCamera);
            return false;
        }
        if carried.contains(&camera) {
            self.report(graph, Mistake::CameraAlreadyLinked);
            return false;
        }
        carried.push(camera);
        true
    }

    fn advance(
        &mut self,
        graph: &mut Graph,
        settings: &ParallaxLayer,
        seconds: f64,
        viewer: Option<Viewer>,
    ) {
        let travel = settings.velocity().cast::<f64>() * seconds;
        let passenger = viewer.filter(|viewer| viewer.linked);
        match *settings.mode {
            ParallaxMode::Flat => {
                self.sphere.release(graph);
                self.flat
                    .advance(graph, self.node, settings, travel, viewer);
            }
            ParallaxMode::Sky => {
                self.flat.release(graph);
                let camera = passenger.map(|passenger| passenger.camera);
                self.sphere.advance(graph, self.node, travel, camera);
            }
        }
        graph.update_hierarchical_data_for_descendants(self.node);
        if let Some(passenger) = passenger {
            passenger.refresh(graph);
        }
    }
}

/// The `camera` field of a node that is a character.
fn characters_camera(node: &Node) -> Option<Handle<Node>> {
    (node
        .try_get_script::<RigidbodyWalker>()
        .map(|walker| *walker.camera))
    .or_else(|| {
        node.try_get_script::<CharacterJumper>()
            .map(|jumper| *jumper.camera)
    })
}

/// A node and its ancestors.
fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    std::iter::successors(graph.try_get_node(node).ok(), |node| {
        graph.try_get_node(node.parent()).ok()
    })
}
