//! The nodes that the mover scripts move, and the bodies that are parented to them.

mod reading;

use self::reading::MoverScripts;
use crate::{
    node_map::NodeMap,
    nodes, rotation_fold,
    shared::{Shared, mover_id},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::{Pose, Quat, Travel},
    parry3d::glamx::Affine3A,
};

#[derive(Default)]
pub(crate) struct MoverNodes {
    nodes: NodeMap<MoverNode>,
    /// Parents before their children.
    order: Vec<Handle<Node>>,
    /// Changes whenever a track is made or removed.
    revision: u64,
}

struct MoverNode {
    scripts: MoverScripts,
    /// The movers that carry this one and the centre of its orbit.
    carriers: [Option<Handle<Node>>; 2],
    is_body: bool,
    /// From its carrier's axes to its parent's.
    to_parent: Affine3A,
}

impl MoverNodes {
    /// Parents before their children.
    pub fn all(&self) -> impl Iterator<Item = Handle<Node>> {
        self.order.iter().copied()
    }

    pub fn bodies(&self) -> impl Iterator<Item = Handle<Node>> {
        self.nodes.iter().filter(|(_, mover)| mover.is_body).map(|(node, _)| node)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn remove(&mut self, shared: &mut Shared, node: Handle<Node>) {
        if self.nodes.remove(node).is_some() {
            self.revision += 1;
            shared.movers.remove(node);
            shared.level.movers.remove(mover_id(node));
            shared.world.remove_mover(mover_id(node));
            self.order.retain(|other| *other != node);
        }
    }

    /// Puts each new mover where its phase says, before any time passes.
    pub fn place_new(&mut self, graph: &mut Graph, shared: &mut Shared) {
        if self.order.len() == self.nodes.len() {
            return;
        }
        self.order = self.nodes.nodes().collect();
        self.order.sort_by_cached_key(|&node| nodes::ancestors(graph, node).count());
        for &node in &self.order {
            let (id, clock) = (mover_id(node), shared.state.clock);
            let Some(pose) = shared.level.movers.pose(id, shared.state.now()) else {
                let what = "the mover depends on too many other movers, so it does not move";
                shared.problems.report(
                    graph,
                    node,
                    what,
                    "shorten its chain of parents and orbits",
                );
                continue;
            };
            if shared.mover_travel(node).is_none() {
                shared.world.add_mover(id, pose, clock);
                self.set_pose(graph, shared, node, pose);
            }
        }
    }

    /// Puts the movers where their clocks say, after those were set. Nothing is carried along.
    pub fn follow_clocks(&self, graph: &mut Graph, shared: &mut Shared) {
        for &node in &self.order {
            let pose = shared.level.movers.pose(mover_id(node), shared.state.now());
            let last = shared.mover_travel(node).map(|travel| travel.to);
            if let Some(pose) = pose.filter(|&pose| Some(pose) != last) {
                shared.world.add_mover(mover_id(node), pose, shared.state.clock);
                self.set_pose(graph, shared, node, pose);
            }
        }
        for (&field, &mount) in &shared.level.carried_fields {
            shared.world.fields.set_travel(field, shared.level.travel(mount, shared.state.now()));
        }
    }

    /// Undoes the physics writing a body's place relative to where its parent was before the step.
    pub fn fix_nested_bodies(&self, graph: &mut Graph, shared: &mut Shared) {
        for &node in &self.order {
            if nodes::body(graph, node).is_some_and(|body| body.parent() != graph.get_root())
                && let Some(travel) = shared.mover_travel(node)
            {
                self.set_pose(graph, shared, node, travel.to);
            }
        }
    }

    /// Sends every node to where the tick has put its mover.
    pub fn tick(&self, graph: &mut Graph, shared: &mut Shared) {
        for &node in &self.order {
            let Some(Travel { from, to }) = shared.mover_travel(node) else {
                continue;
            };
            // The engine has no body for a node that is disabled.
            if !graph[node].is_rigid_body() || !graph[node].is_globally_enabled() {
                self.set_pose(graph, shared, node, to);
                continue;
            }
            if graph[node].parent() != graph.get_root() {
                self.set_pose(graph, shared, node, from);
            }
            let folds = &mut shared.folds;
            let unfolded = |fold: Quat| (to.rotation * fold.inverse()).normalize();
            if !rotation_fold::is_safe(unfolded(folds.of(node)), 0.0) {
                folds.fold(graph, node, Quat::IDENTITY);
            }
            // With the other sign the engine takes the long way round, at enormous speed.
            let rotation = unfolded(folds.of(node));
            let target = Pose::from_parts(to.translation, rotation * rotation.w.signum());
            if let Some(body) = nodes::body_mut(graph, node) {
                body.set_next_kinematic_position(target.into());
            }
        }
    }

    /// Sets a mover's transform. A node that is not a body is set relative to its carrier.
    fn set_pose(&self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>, pose: Pose) {
        let Some(mover) = self.nodes.get(node) else {
            return;
        };
        if mover.is_body {
            let own = pose * Pose::from_rotation(shared.folds.of(node).inverse());
            nodes::set_pose(graph, node, own);
            if !rotation_fold::is_safe(own.rotation, 0.0) {
                shared.folds.fold(graph, node, Quat::IDENTITY);
            }
            return;
        }
        let now = shared.state.now();
        let carrier = mover.carriers[0].and_then(|it| shared.level.movers.pose(mover_id(it), now));
        let on_carrier = carrier.unwrap_or_default().inv_mul(&pose);
        let position = mover.to_parent.transform_point3(on_carrier.translation);
        let rotation = nodes::rigid(mover.to_parent).rotation * on_carrier.rotation;
        nodes::set_local_pose(&mut graph[node], Pose::from_parts(position, rotation));
        shared.folds.apply_to_child(graph, node);
    }
}
