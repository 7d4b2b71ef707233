//! The workaround for Fyrox corrupting a body's rotation near a half turn.
//!
//! The engine recovers the rotation from a matrix by an iteration that holds up to a little past a
//! quarter turn. Beyond that, the rotation is taken out of the body and folded into its children,
//! which leaves everything where it was. A body's true rotation is its own times its fold.

use crate::{KeepRotation, node_map::NodeMap, nodes};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::math::{Pose, Quat, Vec3};

/// The largest rotation that a body is left with, in radians.
const LIMIT: f32 = 1.6;

#[derive(Default)]
pub(crate) struct Folds {
    bodies: NodeMap<Quat>,
    /// The children of folded bodies, each with its body.
    children: NodeMap<(Handle<Node>, Child)>,
    /// The children that have scripts, which may move them.
    scripted: NodeMap<()>,
}

/// How a child takes the fold.
enum Child {
    /// In its position and rotation, as the physics reads nothing else. An edit to either is taken
    /// to be on the body's true axes.
    Physical { own: Pose, written: Pose },
    /// A body, which the physics also writes to, so each change of fold is applied only once.
    Body { applied: Quat },
    /// In its pre-rotation and offset, so that scripts and animations can go on setting its
    /// position and rotation as if nothing had happened.
    Plain { pre_rotation: Quat, offset: Vec3 },
}

/// Whether the engine can be trusted with a rotation that may grow by `margin` radians.
pub(crate) fn is_safe(rotation: Quat, margin: f32) -> bool {
    // 2 acos|w| < limit, with the cosine's series: this runs for every moving body.
    let half = (LIMIT - margin).max(0.1) / 2.0;
    rotation.w.abs() > 1.0 - half * half / 2.0 + half * half * half * half / 24.0
}

/// Whether a body has an uneven scale, which cannot be swapped with a rotation.
pub(crate) fn is_stretched(graph: &Graph, body: Handle<Node>) -> bool {
    let scale = graph[body].local_transform().scale();
    scale.max() - scale.min() > 1e-4
}

impl Folds {
    /// What has been folded out of a body.
    pub fn of(&self, body: Handle<Node>) -> Quat {
        self.bodies.get(body).copied().unwrap_or_default()
    }

    /// Where a node is, as if nothing had been folded.
    pub fn true_pose(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        nodes::pose(graph, node) * Pose::from_rotation(self.of(node))
    }

    /// A collider's pose on its body's true axes.
    pub fn collider_pose(&self, graph: &Graph, collider: Handle<Node>) -> Pose {
        let now = nodes::local_pose(&graph[collider]);
        match self.children.get(collider).filter(|(body, _)| *body == graph[collider].parent()) {
            Some((_, Child::Physical { own, written })) => after_edits(*own, *written, now),
            _ => now,
        }
    }

    /// Leaves a body with the rotation `keep` in the world, and folds the rest.
    pub fn fold(&mut self, graph: &mut Graph, body: Handle<Node>, keep: Quat) {
        if nodes::script::<KeepRotation>(graph, body).is_none() && !is_stretched(graph, body) {
            let pose = self.true_pose(graph, body);
            nodes::set_pose(graph, body, Pose::from_parts(pose.translation, keep));
            self.set(graph, body, (keep.inverse() * pose.rotation).normalize());
        }
    }

    /// Turns a body's children by `rotation` in place of its present fold.
    pub fn set(&mut self, graph: &mut Graph, body: Handle<Node>, rotation: Quat) {
        self.bodies.insert(body, rotation);
        for index in 0..graph[body].children().len() {
            self.apply_to_child(graph, graph[body].children()[index]);
        }
    }

    /// Takes over a body that was cloned or saved with `rotation` folded into its children. Returns
    /// false for one whose fold is known already.
    pub fn adopt(&mut self, graph: &mut Graph, body: Handle<Node>, rotation: Quat) -> bool {
        let is_copy = !self.bodies.contains(body);
        if is_copy {
            for child in graph[body].children().to_vec() {
                Child::new(graph, child).turn(&mut graph[child], rotation.inverse());
            }
            self.set(graph, body, rotation);
        }
        is_copy
    }

    /// Brings a node up to date with its parent's fold, if there is one.
    pub fn apply_to_child(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let body = graph[node].parent();
        // A node that has been given to another parent keeps the pose that it was given.
        if self.children.get(node).is_some_and(|(known, _)| *known != body) {
            self.children.remove(node);
        }
        let Some(&fold) = self.bodies.get(body) else {
            return;
        };
        let (_, child) = self.children.get_or_insert_with(node, || (body, Child::new(graph, node)));
        child.turn(&mut graph[node], fold);
        if graph[node].has_scripts_assigned() {
            self.scripted.insert(node, ());
        }
    }

    /// Follows the children that scripts move.
    pub fn apply_to_scripted(&mut self, graph: &mut Graph) {
        for place in 0..self.scripted.len() {
            let node = self.scripted.node_at(place);
            if graph.is_valid_handle(node) {
                self.apply_to_child(graph, node);
            }
        }
    }

    pub fn remove(&mut self, node: Handle<Node>) {
        self.bodies.remove(node);
        self.children.remove(node);
        self.scripted.remove(node);
    }
}

impl Child {
    fn new(graph: &Graph, handle: Handle<Node>) -> Self {
        let node = &graph[handle];
        if node.is_rigid_body() {
            Self::Body { applied: Quat::IDENTITY }
        } else if node.is_collider() || nodes::holds_body(graph, handle) {
            let own = nodes::local_pose(node);
            Self::Physical { own, written: own }
        } else {
            let transform = node.local_transform();
            Self::Plain {
                pre_rotation: (**transform.pre_rotation()).into(),
                offset: (**transform.rotation_offset()).into(),
            }
        }
    }

    fn turn(&mut self, node: &mut Node, fold: Quat) {
        let now = nodes::local_pose(node);
        match self {
            Self::Physical { own, written } => {
                *own = after_edits(*own, *written, now);
                nodes::set_local_pose(node, fold * *own);
                *written = nodes::local_pose(node);
            }
            Self::Body { applied } if *applied != fold => {
                nodes::set_local_pose(node, (fold * applied.inverse()).normalize() * now);
                *applied = fold;
            }
            Self::Body { .. } => {}
            Self::Plain { pre_rotation, offset } => {
                let transform = node.local_transform();
                let fixed = now.translation + Vec3::from(**transform.rotation_pivot());
                let offset = (fold * (fixed + *offset) - fixed).into();
                let turn = (fold * *pre_rotation).into();
                if **transform.rotation_offset() != offset || **transform.pre_rotation() != turn {
                    node.local_transform_mut().set_rotation_offset(offset).set_pre_rotation(turn);
                }
            }
        }
    }
}

fn after_edits(own: Pose, written: Pose, now: Pose) -> Pose {
    Pose::from_parts(
        if now.translation == written.translation { own.translation } else { now.translation },
        if now.rotation == written.rotation { own.rotation } else { now.rotation },
    )
}
