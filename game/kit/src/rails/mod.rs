//! Moving the nodes that are on rails, and whatever is parented to them.

mod anchor;
mod reading;

pub(crate) use self::anchor::Anchor;

use self::reading::Motions;
use crate::{
    node_map::NodeMap,
    nodes,
    physics::fold,
    stage::{Stage, solid_id},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    math::{Pose, Quat, Travel},
    parry3d::glamx::Affine3A,
    rails::{MoverId, Rails},
};

#[derive(Default)]
pub(crate) struct Movers {
    pub rails: Rails,
    nodes: NodeMap<Railed>,
    /// Parents before their children.
    order: Vec<Handle<Node>>,
}

struct Railed {
    motions: Motions,
    /// The movers that carry it and the centre of its orbit.
    carriers: [Option<Handle<Node>>; 2],
    is_body: bool,
    /// From its carrier's axes to its parent's.
    to_parent: Affine3A,
    /// `None` until it has been put where its phase says.
    travel: Option<Travel>,
}

pub(crate) fn mover_id(node: Handle<Node>) -> MoverId {
    MoverId(node.index())
}

/// The nearest of a node and its ancestors that is on rails.
pub(crate) fn carrier(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let mut nearest_body = None;
    for (handle, node) in nodes::lineage(graph, node) {
        if Motions::are_on(node) {
            return nearest_body.or(Some(handle));
        }
        if let Some(body) = nodes::body(graph, handle) {
            if body.body_type() == RigidBodyType::Dynamic || crate::character::is_on(node) {
                return None;
            }
            nearest_body = nearest_body.or(Some(handle));
        }
    }
    None
}

impl Movers {
    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.nodes.contains(node)
    }

    pub fn travel(&self, node: Handle<Node>) -> Option<Travel> {
        self.nodes.get(node)?.travel
    }

    /// Parents before their children.
    pub fn all(&self) -> impl Iterator<Item = Handle<Node>> {
        self.order.iter().copied()
    }

    pub fn bodies(&self) -> impl Iterator<Item = Handle<Node>> {
        self.nodes.iter().filter(|(_, railed)| railed.is_body).map(|(node, _)| node)
    }

    pub fn forget(&mut self, node: Handle<Node>) {
        if self.nodes.remove(node).is_some() {
            self.rails.remove(mover_id(node));
            self.order.retain(|other| *other != node);
        }
    }
}

impl Stage {
    /// Puts each new mover where its phase says, before any time passes.
    pub(crate) fn place_new_movers(&mut self, graph: &mut Graph) {
        if self.movers.order.len() == self.movers.nodes.len() {
            return;
        }
        self.movers.order = self.movers.nodes.iter().map(|(node, _)| node).collect();
        self.movers.order.sort_by_cached_key(|&node| nodes::lineage(graph, node).count());
        for place in 0..self.movers.order.len() {
            let node = self.movers.order[place];
            let Some(pose) = self.movers.rails.pose(mover_id(node), self.time) else {
                let what = "the mover depends on too many other movers, so it does not move";
                self.problems.report(graph, node, what, "shorten its chain of parents and orbits");
                continue;
            };
            if let Some(railed) = self.movers.nodes.get_mut(node).filter(|r| r.travel.is_none()) {
                railed.travel = Some(Travel::still(pose));
                self.world.solids.set_travel(solid_id(node), Travel::still(pose));
                self.put(graph, node, pose);
            }
        }
    }

    /// The physics writes a body's place relative to where its parent was before the step.
    pub(crate) fn mend_nested_movers(&mut self, graph: &mut Graph) {
        for place in 0..self.movers.order.len() {
            let node = self.movers.order[place];
            if let Some(travel) = self.movers.travel(node)
                && nodes::body(graph, node).is_some_and(|body| body.parent() != graph.get_root())
            {
                self.put(graph, node, travel.to);
            }
        }
    }

    /// Sends every mover to where it is at `self.time`.
    pub(crate) fn advance_movers(&mut self, graph: &mut Graph) {
        for place in 0..self.movers.order.len() {
            let node = self.movers.order[place];
            let to = self.movers.rails.pose(mover_id(node), self.time);
            let Some((railed, to)) = self.movers.nodes.get_mut(node).zip(to) else {
                continue;
            };
            let from = railed.travel.map_or(to, |travel| travel.to);
            railed.travel = Some(Travel { from, to });
            if !railed.is_body {
                self.put(graph, node, to);
                continue;
            }
            let unfolded =
                |folds: &fold::Folds| (to.rotation * folds.of(node).inverse()).normalize();
            if graph[node].parent() != graph.get_root() {
                self.put(graph, node, from);
            }
            if !fold::is_safe(unfolded(&self.folds), 0.0) {
                self.folds.fold(graph, node, Quat::IDENTITY);
            }
            // With the other sign the engine takes the long way round, at enormous speed.
            let rotation = unfolded(&self.folds);
            let target = Pose::from_parts(to.translation, rotation * rotation.w.signum());
            if let Some(body) = nodes::body_mut(graph, node) {
                body.set_next_kinematic_position(target.into());
            }
            self.world.solids.set_travel(solid_id(node), Travel { from, to });
        }
    }

    /// Sets a mover's transform. One that is not a body is set relative to its carrier.
    fn put(&mut self, graph: &mut Graph, node: Handle<Node>, pose: Pose) {
        let Some(railed) = self.movers.nodes.get(node) else {
            return;
        };
        if railed.is_body {
            let own = pose * Pose::from_rotation(self.folds.of(node).inverse());
            nodes::set_pose(graph, node, own);
            if !fold::is_safe(own.rotation, 0.0) {
                self.folds.fold(graph, node, Quat::IDENTITY);
            }
            return;
        }
        let carrier =
            railed.carriers[0].and_then(|c| self.movers.rails.pose(mover_id(c), self.time));
        let on_carrier = carrier.unwrap_or_default().inv_mul(&pose);
        let position = railed.to_parent.transform_point3(on_carrier.translation);
        let rotation = nodes::rigid(railed.to_parent).rotation * on_carrier.rotation;
        nodes::set_local_pose(&mut graph[node], Pose::from_parts(position, rotation));
        self.folds.apply_to_child(graph, node);
    }
}
