//! Showing the scene at a moment between two ticks.
//!
//! Only the global transforms of what is drawn are changed, and they are put back before the next
//! tick. No body is touched, so the simulation is the same at any frame rate.

use super::Stage;
use crate::nodes;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, joint::Joint, node::Node},
};
use planetwalk_motion::{
    math::{Pose, Quat, Vec3},
    parry3d::glamx::Affine3A,
};

impl Stage {
    /// Draws the moment that is `share` of the way through the last tick.
    pub fn draw(&mut self, graph: &mut Graph, share: f32, frame_size: Vector2<f32>) {
        self.drawn.clear();
        self.folds.apply_to_lively(graph);
        let awake = self.sleep.awake.iter().copied();
        for node in awake.chain(self.bodies.driven.iter().map(|(node, _)| node)) {
            let Ok(body) = graph.try_get_node(node) else {
                continue;
            };
            // A body's global transform is from before the step, and its local one from after.
            let before = nodes::rigid(nodes::affine(&body.global_transform()));
            let after = nodes::rigid(shown(graph, node));
            shift_children(
                graph,
                node,
                before.lerp(&after, share) * before.inverse(),
                &mut self.drawn,
            );
        }
        for node in self.movers.all() {
            let Some(travel) = self.movers.travel(node).filter(|_| graph.is_valid_handle(node))
            else {
                continue;
            };
            let wanted = travel.from.lerp(&travel.to, share);
            if graph[node].is_rigid_body() {
                shift_children(
                    graph,
                    node,
                    wanted * self.last_seen(graph, node).inverse(),
                    &mut self.drawn,
                );
            } else {
                shift(
                    graph,
                    node,
                    wanted * nodes::rigid(shown(graph, node)).inverse(),
                    &mut self.drawn,
                );
            }
        }
        for (node, actor) in self.characters.iter() {
            if graph.is_valid_handle(node) {
                if let Some(degrees) =
                    self.view_settings.field_of_view.filter(|_| actor.is_player())
                {
                    actor.widen_camera(graph, degrees, frame_size);
                }
                let (body, pitch) = actor.view(share);
                actor.tilt_camera(graph, pitch);
                shift_children(
                    graph,
                    node,
                    body * self.last_seen(graph, node).inverse(),
                    &mut self.drawn,
                );
                actor.tilt_camera(graph, actor.motor.pitch());
            }
        }
        for (node, _) in self.cameras.iter() {
            if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(node) {
                camera.calculate_matrices(frame_size);
            }
        }
        self.backdrop.draw(graph, share * self.dt, frame_size);
    }

    /// Puts back what [`Self::draw`] changed.
    pub(super) fn undraw(&mut self, graph: &mut Graph) {
        for node in self.drawn.drain(..) {
            graph.update_hierarchical_data_for_descendants(node);
        }
    }

    /// The true pose that a body's children are shown for, when nothing shifts them.
    fn last_seen(&self, graph: &Graph, body: Handle<Node>) -> Pose {
        nodes::rigid(nodes::affine(&graph[body].global_transform()))
            * Pose::from_rotation(self.folds.of(body))
    }
}

/// Where a node's own transform puts it, under its parent as that is shown.
fn shown(graph: &Graph, node: Handle<Node>) -> Affine3A {
    parent_shown(graph, node) * nodes::affine(&graph[node].local_transform().matrix())
}

fn parent_shown(graph: &Graph, node: Handle<Node>) -> Affine3A {
    let parent = graph.try_get_node(graph[node].parent());
    parent.map_or(Affine3A::IDENTITY, |parent| nodes::affine(&parent.global_transform()))
}

fn shift_children(graph: &mut Graph, node: Handle<Node>, by: Pose, drawn: &mut Vec<Handle<Node>>) {
    for index in 0..graph[node].children().len() {
        shift(graph, graph[node].children()[index], by, drawn);
    }
}

/// Shows a node and all under it moved `by` a motion in the world, but for what the physics reads.
fn shift(graph: &mut Graph, node: Handle<Node>, by: Pose, drawn: &mut Vec<Handle<Node>>) {
    if graph[node].is_rigid_body() || !by.is_finite() {
        return;
    }
    let is_joint = |(_, node): (_, &Node)| node.cast::<Joint>().is_some();
    if graph[node].is_collider()
        || nodes::holds_body(graph, node)
        || graph.traverse_iter(node).any(is_joint)
    {
        return shift_children(graph, node, by, drawn);
    }
    let parent = parent_shown(graph, node);
    let local = parent.inverse()
        * Affine3A::from_rotation_translation(by.rotation, by.translation)
        * parent;
    let transform = graph[node].local_transform_mut();
    let (position, pre_rotation) = (**transform.position(), **transform.pre_rotation());
    let fixed = Vec3::from(**transform.rotation_offset() + **transform.rotation_pivot());
    transform.set_position((local.transform_point3(Vec3::from(position) + fixed) - fixed).into());
    transform.set_pre_rotation((nodes::rigid(local).rotation * Quat::from(pre_rotation)).into());
    graph.update_hierarchical_data_for_descendants(node);
    graph[node].local_transform_mut().set_position(position).set_pre_rotation(pre_rotation);
    drawn.push(node);
}
