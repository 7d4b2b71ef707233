//! Showing the scene at a moment between two ticks.
//!
//! Only the global transforms of what is drawn are changed, and they are put back before the next
//! tick. No body is touched, so the simulation is the same at any frame rate.

use crate::{nodes, simulation::Simulation};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, joint::Joint, node::Node},
};
use planetwalk_motion::{
    math::{Pose, Quat, Vec3},
    parry3d::glamx::Affine3A,
};

#[derive(Default)]
pub(crate) struct Interpolation {
    /// Nodes whose global transforms hold a moment between two ticks.
    shifted: Vec<Handle<Node>>,
}

impl Interpolation {
    /// Shows the moment that is `share` of the way through the last tick.
    pub fn draw(&mut self, graph: &mut Graph, simulation: &Simulation, share: f32) {
        let Simulation { shared, bodies, characters, dynamic, movers, .. } = simulation;
        // The true pose that a body's children are shown for, when nothing shifts them.
        let unshifted = |graph: &Graph, body| {
            global_pose(graph, body) * Pose::from_rotation(shared.folds.of(body))
        };
        self.shifted.clear();
        for node in dynamic.awake().chain(bodies.driven()) {
            if graph.is_valid_handle(node) {
                // A body's global transform is from before the step, and its local one from after.
                let (before, after) = (global_pose(graph, node), nodes::rigid(shown(graph, node)));
                self.shift_children(graph, node, before.lerp(&after, share) * before.inverse());
            }
        }
        for node in movers.all() {
            if let Some(travel) = shared.mover_travel(node).filter(|_| graph.is_valid_handle(node))
            {
                let wanted = travel.from.lerp(&travel.to, share);
                if graph[node].is_rigid_body() {
                    self.shift_children(graph, node, wanted * unshifted(graph, node).inverse());
                } else {
                    self.shift(graph, node, wanted * nodes::rigid(shown(graph, node)).inverse());
                }
            }
        }
        for character in characters.iter() {
            let (node, (centre, pitch)) = (character.node(), character.view(share));
            if graph.is_valid_handle(node) {
                let wanted = centre * Pose::from_translation(-shared.capsule_centre(node));
                character.tilt_camera(graph, pitch);
                self.shift_children(graph, node, wanted * unshifted(graph, node).inverse());
                character.tilt_camera(graph, shared.character(node).motor.pitch());
            }
        }
    }

    /// Puts back what [`Self::draw`] changed.
    pub fn restore_transforms(&mut self, graph: &mut Graph) {
        for node in self.shifted.drain(..) {
            graph.update_hierarchical_data_for_descendants(node);
        }
    }

    fn shift_children(&mut self, graph: &mut Graph, node: Handle<Node>, by: Pose) {
        for index in 0..graph[node].children().len() {
            self.shift(graph, graph[node].children()[index], by);
        }
    }

    /// Shows a node and all under it moved `by` a motion in the world, except what the physics
    /// reads.
    fn shift(&mut self, graph: &mut Graph, node: Handle<Node>, by: Pose) {
        if graph[node].is_rigid_body() || !by.is_finite() {
            return;
        }
        let is_joint = |(_, node): (_, &Node)| node.cast::<Joint>().is_some();
        if graph[node].is_collider()
            || nodes::holds_body(graph, node)
            || graph.traverse_iter(node).any(is_joint)
        {
            return self.shift_children(graph, node, by);
        }
        let parent = parent_shown(graph, node);
        let local = parent.inverse()
            * Affine3A::from_rotation_translation(by.rotation, by.translation)
            * parent;
        let transform = graph[node].local_transform_mut();
        let (position, pre_rotation) = (**transform.position(), **transform.pre_rotation());
        let fixed = Vec3::from(**transform.rotation_offset() + **transform.rotation_pivot());
        transform
            .set_position((local.transform_point3(Vec3::from(position) + fixed) - fixed).into());
        transform
            .set_pre_rotation((nodes::rigid(local).rotation * Quat::from(pre_rotation)).into());
        graph.update_hierarchical_data_for_descendants(node);
        graph[node].local_transform_mut().set_position(position).set_pre_rotation(pre_rotation);
        self.shifted.push(node);
    }
}

/// A node's pose in a frame that has been drawn at `share`. Bodies themselves are never shifted.
pub(crate) fn pose(graph: &Graph, simulation: &Simulation, node: Handle<Node>, share: f32) -> Pose {
    let shared = &simulation.shared;
    if let Some(character) = simulation.characters.get(node) {
        return character.view(share).0 * Pose::from_translation(-shared.capsule_centre(node));
    }
    let fold = Pose::from_rotation(shared.folds.of(node));
    match shared.mover_travel(node) {
        Some(travel) => travel.from.lerp(&travel.to, share),
        None if graph[node].is_rigid_body() => {
            global_pose(graph, node).lerp(&nodes::rigid(shown(graph, node)), share) * fold
        }
        None => global_pose(graph, node),
    }
}

fn global_pose(graph: &Graph, node: Handle<Node>) -> Pose {
    nodes::rigid(nodes::affine(&graph[node].global_transform()))
}

/// Where a node's own transform puts it, under its parent as that is shown.
fn shown(graph: &Graph, node: Handle<Node>) -> Affine3A {
    parent_shown(graph, node) * nodes::affine(&graph[node].local_transform().matrix())
}

fn parent_shown(graph: &Graph, node: Handle<Node>) -> Affine3A {
    let parent = graph.try_get_node(graph[node].parent());
    parent.map_or(Affine3A::IDENTITY, |parent| nodes::affine(&parent.global_transform()))
}
