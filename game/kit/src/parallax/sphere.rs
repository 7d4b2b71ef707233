//! Runs a layer in sky mode: turns its node, and makes sure that a `Sky` draws it.

use super::{dome::Dome, sky::Sky};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        math::Matrix4Ext,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
};

/// What a sky layer remembers between ticks.
#[derive(Default)]
pub(super) struct Sphere {
    /// The node's rotation. A far layer turns too little in a frame for single precision to count.
    rotation: UnitQuaternion<f64>,
    /// The `Sky` that was put above the layer because it had none.
    own_sky: Handle<Node>,
}

impl Sphere {
    /// Drifts the layer by `travel` metres, and turns `linked` with it.
    pub fn advance(
        &mut self,
        graph: &mut Graph,
        layer: Handle<Node>,
        travel: Vector2<f64>,
        linked: Option<Handle<Node>>,
    ) {
        self.ensure_sky(graph, layer);
        let Some(dome) = Dome::of(graph, &graph[layer]) else {
            return;
        };
        let turn = dome.turn(travel);
        if let Some(camera) = linked {
            turn_with(graph, camera, layer, turn.scaled_axis().cast());
        }

        let actual = **graph[layer].local_transform().rotation();
        if actual.coords != self.rotation.coords.cast::<f32>() {
            self.rotation = actual.cast();
        }
        self.rotation *= turn;
        self.rotation.renormalize();
        graph[layer].set_rotation(self.rotation.cast());
    }

    /// Only a parent can stop the engine from drawing a node in its usual way.
    fn ensure_sky(&mut self, graph: &mut Graph, layer: Handle<Node>) {
        let parent = graph[layer].parent();
        if parent.is_none() || graph[parent].cast::<Sky>().is_some() {
            return;
        }
        self.release(graph);
        let name = format!("Sky of {}", graph[layer].name());
        let sky = Sky::new(BaseBuilder::new().with_name(name), None);
        self.own_sky = graph.add_node(Node::new(sky));
        graph.link_nodes(self.own_sky, parent);
        graph.link_nodes(layer, self.own_sky);
        graph.update_hierarchical_data_for_descendants(self.own_sky);
    }

    /// Removes what was added to the scene.
    pub fn release(&mut self, graph: &mut Graph) {
        let sky = std::mem::take(&mut self.own_sky);
        let Ok(node) = graph.try_get_node(sky) else {
            return;
        };
        let parent = node.parent();
        for child in node.children().to_vec() {
            graph.link_nodes(child, parent);
        }
        graph.remove_node(sky);
    }
}

/// Turns a camera by `turn`, an axis times an angle in the layer's axes.
fn turn_with(graph: &mut Graph, camera: Handle<Node>, layer: Handle<Node>, turn: Vector3<f32>) {
    // By way of matrices, since `Graph::global_rotation` goes wrong near a half turn.
    let axes = |node: Handle<Node>| graph.try_get_node(node).map(|n| n.global_transform().basis());
    let to_parent = axes(graph[camera].parent()).ok().and_then(|axes| axes.try_inverse());
    let in_world = graph[layer].global_transform().basis() * turn;
    let Some(axis) = to_parent.and_then(|to_parent| (to_parent * in_world).try_normalize(0.0))
    else {
        return;
    };
    let mut rotation = UnitQuaternion::from_scaled_axis(axis * turn.norm())
        * **graph[camera].local_transform().rotation();
    rotation.renormalize();
    graph[camera].set_rotation(rotation);
}
