//! The scene's rigid bodies, and which of them have to be read on every tick.

use super::fold;
use crate::{
    Fix, OneWayPlatform,
    node_map::NodeMap,
    nodes,
    stage::{Stage, solid_id, travel_between},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    math::{Pose, Quat, Travel, Vec3},
    solids::{Mobility, Solid},
};

/// Who moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Nobody.
    Still,
    /// Something other than the kit: a script or an animation.
    Driven,
    /// One of the kit's movers.
    Railed,
    /// The physics solver.
    Loose,
    /// The motor.
    Character,
}

#[derive(Default)]
pub(crate) struct Bodies {
    roles: NodeMap<Role>,
    /// The bodies whose role is [`Role::Driven`].
    pub driven: NodeMap<()>,
    /// The local rotation that each folded still or driven body was left with.
    left_with: NodeMap<Quat>,
    /// Bodies that were moved to the root, with the parents that they still end with.
    pub unlinked: NodeMap<Handle<Node>>,
    /// Bodies whose solids are out of date.
    pub stale: NodeMap<()>,
}

impl Bodies {
    pub fn role(&self, node: Handle<Node>) -> Option<Role> {
        self.roles.get(node).copied()
    }
}

impl Stage {
    /// Reads a rigid body. It is folded if need be only when `is_news`: folding one that a script
    /// keeps turning would double the script's rotation.
    pub(crate) fn sync_body(&mut self, graph: &mut Graph, node: Handle<Node>, is_news: bool) {
        let Some(body) = nodes::body(graph, node) else {
            return;
        };
        let old = self.bodies.role(node);
        let mut role = match body.body_type() {
            _ if self.characters.contains(node) => Role::Character,
            _ if self.movers.contains(node) => Role::Railed,
            RigidBodyType::Dynamic => Role::Loose,
            RigidBodyType::Static if old != Some(Role::Driven) => Role::Still,
            _ => Role::Driven,
        };
        if !nodes::matrix(graph, node).is_finite() {
            let mend = "give it a finite position, rotation and scale";
            self.problems.report(graph, node, "the body is nowhere", mend);
            return self.forget_body(graph, node);
        }
        if matches!(role, Role::Still | Role::Driven) {
            self.undo_fold_if_turned(graph, node);
            if is_news || old.is_none() {
                self.fold_at_rest(graph, node);
            }
        }
        let known = self.world.solids.get(solid_id(node)).filter(|_| old == Some(Role::Still));
        let is_elsewhere = |solid: &Solid| {
            !nodes::is_same_pose(solid.travel.to, self.folds.true_pose(graph, node))
        };
        if role == Role::Still && known.is_some_and(is_elsewhere) {
            // What has moved once without a word will move again.
            role = if is_news { Role::Still } else { Role::Driven };
            self.world.solids.remove(solid_id(node));
            self.bodies.stale.insert(node, ());
        }
        if old != Some(role) {
            self.change_role(graph, node, role);
        }
        if role == Role::Loose {
            self.sync_loose(graph, node);
        }
        if nodes::script::<OneWayPlatform>(graph, node).is_some()
            && nodes::colliders(graph, node).next().is_none()
        {
            self.problems.offer(
                graph,
                node,
                "OneWayPlatform has no collider",
                "add a Collider as its child",
                Fix::AddCollider,
            );
        }
    }

    pub(crate) fn forget_body(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if self.bodies.roles.remove(node).is_some() {
            self.bodies.driven.remove(node);
            self.world.solids.remove(solid_id(node));
            self.forget_loose(graph, node);
        }
    }

    /// Makes the solids of the bodies whose colliders or roles have changed.
    pub(crate) fn rebuild_solids(&mut self, graph: &Graph) {
        while !self.bodies.stale.is_empty() {
            let node = self.bodies.stale.node_at(self.bodies.stale.len() - 1);
            self.bodies.stale.remove(node);
            let Some(role) = self.bodies.role(node) else {
                continue;
            };
            let mobility = match role {
                Role::Still => Mobility::Still,
                Role::Driven | Role::Railed => Mobility::Moving,
                Role::Loose | Role::Character => Mobility::Loose,
            };
            let mut solid = Solid::new(
                self.true_pose(graph, node),
                mobility,
                self.colliders.parts(graph, node),
            );
            if let Some(old) =
                self.world.solids.get(solid_id(node)).filter(|old| old.mobility == mobility)
            {
                solid.travel = old.travel;
            }
            self.world.solids.insert(solid_id(node), solid);
            if let Some(loose) = self.loose.get_mut(node) {
                loose.weigh(self.colliders.mass(graph, node));
            }
        }
    }

    /// Follows the bodies that other scripts move. They will have their say after the kit's, so
    /// each is expected to go on as it did in the last tick.
    pub(crate) fn track_driven(&mut self, graph: &mut Graph, dt: f32) {
        for place in 0..self.bodies.driven.len() {
            let node = self.bodies.driven.node_at(place);
            self.undo_fold_if_turned(graph, node);
            let (Some(body), Some(solid)) =
                (nodes::body(graph, node), self.world.solids.get(solid_id(node)))
            else {
                continue;
            };
            let (velocity, spin) = (Vec3::from(body.lin_vel()), Vec3::from(body.ang_vel()));
            let now = self.folds.true_pose(graph, node);
            let travel = match travel_between(solid.travel.to, now) {
                travel if !now.is_finite() => Travel::still(travel.from),
                travel => Travel { to: coast(now, velocity, spin, dt), ..travel },
            };
            self.world.solids.set_travel(solid_id(node), travel);
        }
    }

    fn change_role(&mut self, graph: &mut Graph, node: Handle<Node>, role: Role) {
        self.bodies.roles.insert(node, role);
        self.bodies.stale.insert(node, ());
        self.bodies.driven.remove(node);
        self.forget_loose(graph, node);
        match role {
            Role::Driven => _ = self.bodies.driven.insert(node, ()),
            Role::Loose => self.free_from_parent(graph, node),
            _ => {}
        }
    }

    /// Moves a body to the root if its parent would teleport it or half turn it.
    pub(crate) fn free_from_parent(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let parent = graph[node].parent();
        let is_turned = !fold::is_safe(nodes::pose(graph, parent).rotation, 0.6);
        if parent != graph.root() && (is_turned || crate::rails::carrier(graph, parent).is_some()) {
            let pose = nodes::pose(graph, node);
            graph.link_nodes(node, graph.root());
            nodes::set_pose(graph, node, pose);
            self.bodies.unlinked.insert(node, parent);
        }
    }

    fn fold_at_rest(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let is_static =
            nodes::body(graph, node).is_some_and(|b| b.body_type() == RigidBodyType::Static);
        let parent = nodes::pose(graph, graph[node].parent()).rotation;
        let rotation = nodes::pose(graph, node).rotation;
        // The engine writes a kinematic body's local rotation back, so that must be safe as well.
        let (local, keep) = match is_static {
            true => (rotation, Quat::IDENTITY),
            false => (parent.inverse() * rotation, Quat::IDENTITY.slerp(parent, 0.5)),
        };
        if fold::is_safe(rotation, 0.0) && fold::is_safe(local, 0.0) {
            return;
        }
        if fold::is_stretched(graph, node) {
            let what = "the body is scaled unevenly and turned by more than a quarter, so the engine may misplace it";
            self.problems.report(graph, node, what, "scale its meshes instead of the body");
        }
        self.folds.fold(graph, node, keep);
        self.bodies.left_with.insert(node, nodes::local_pose(&graph[node]).rotation);
    }

    /// A script that sets a folded body's rotation means the whole of it.
    fn undo_fold_if_turned(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let now = || nodes::local_pose(&graph[node]).rotation;
        if self.bodies.left_with.get(node).is_some_and(|left| left.dot(now()).abs() < 1.0 - 1e-6) {
            self.bodies.left_with.remove(node);
            self.folds.set(graph, node, Quat::IDENTITY);
        }
    }
}

/// Where a body is after `dt` at steady velocities.
pub(super) fn coast(pose: Pose, velocity: Vec3, spin: Vec3, dt: f32) -> Pose {
    if spin == Vec3::ZERO {
        return pose.append_translation(velocity * dt);
    }
    let turn = Quat::from_vec4((spin * (dt / 2.0)).extend(1.0));
    Pose::from_parts(pose.translation + velocity * dt, (turn * pose.rotation).normalize())
}
