//! The scene's rigid bodies and colliders, as the motor's solids.

mod colliders;
mod mesh_cache;
pub(crate) mod shapes;

use self::colliders::Colliders;
use crate::{
    Fix, OneWayPlatform,
    node_map::NodeMap,
    nodes, rotation_fold,
    shared::{Shared, carrier, solid_id, travel_between},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    math::{Pose, Quat, Travel, Vec3},
    solids::{BodyType, Solid},
};

/// Who moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Nobody.
    Static,
    /// Something other than the kit: a script or an animation.
    Driven,
    /// One of the kit's movers.
    Mover,
    /// The physics solver.
    Dynamic,
    /// The motor.
    Character,
}

#[derive(Default)]
pub(crate) struct Bodies {
    roles: NodeMap<Role>,
    colliders: Colliders,
    /// The bodies whose role is [`Role::Driven`].
    driven: NodeMap<()>,
    /// The local rotation that each folded static or driven body was left with.
    left_with: NodeMap<Quat>,
    /// Bodies that were moved to the root, with the old parents that they are removed with.
    unlinked: NodeMap<Handle<Node>>,
    /// Bodies whose solids are out of date.
    stale: NodeMap<()>,
}

impl Bodies {
    pub fn role(&self, node: Handle<Node>) -> Option<Role> {
        self.roles.get(node).copied()
    }

    pub fn driven(&self) -> impl Iterator<Item = Handle<Node>> {
        self.driven.nodes()
    }

    pub fn colliders(&self) -> &Colliders {
        &self.colliders
    }

    /// Reads a rigid body or a collider. A known body is folded only when `is_dirty`: folding one
    /// that a script keeps turning would double the script's rotation.
    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        node: Handle<Node>,
        is_dirty: bool,
    ) {
        if graph[node].is_collider() {
            let stale = self.colliders.read(graph, &shared.folds, &mut shared.problems, node);
            for body in stale.into_iter().flatten() {
                self.stale.insert(body, ());
            }
        }
        let Some(body) = nodes::body(graph, node) else {
            return;
        };
        let old = self.role(node);
        let mut role = match body.body_type() {
            _ if shared.characters.contains(node) => Role::Character,
            _ if shared.movers.contains(node) => Role::Mover,
            RigidBodyType::Dynamic => Role::Dynamic,
            RigidBodyType::Static if old != Some(Role::Driven) => Role::Static,
            _ => Role::Driven,
        };
        if !nodes::matrix(graph, node).is_finite() {
            let fix = "give it a finite position, rotation and scale";
            shared.problems.report(graph, node, "the body is nowhere", fix);
            return self.remove(shared, node);
        }
        if matches!(role, Role::Static | Role::Driven) {
            self.undo_fold_if_turned(graph, shared, node);
            if is_dirty || old.is_none() {
                self.fold_at_rest(graph, shared, node);
            }
        }
        let known = shared.world.solids.get(solid_id(node)).filter(|_| old == Some(Role::Static));
        let has_moved = |solid: &Solid| {
            !nodes::is_same_pose(solid.travel.to, shared.folds.true_pose(graph, node))
        };
        if role == Role::Static && known.is_some_and(has_moved) {
            // A body that was moved without a refresh will probably move again.
            role = if is_dirty { Role::Static } else { Role::Driven };
            shared.world.solids.remove(solid_id(node));
            self.stale.insert(node, ());
        }
        if old != Some(role) {
            self.change_role(graph, node, role);
        }
        if graph[node].has_script::<OneWayPlatform>()
            && nodes::colliders(graph, node).next().is_none()
        {
            let (what, fix) = ("OneWayPlatform has no collider", "add a Collider as its child");
            shared.problems.report_fixable(graph, node, what, fix, Fix::AddCollider);
        }
    }

    pub fn remove(&mut self, shared: &mut Shared, node: Handle<Node>) {
        if self.roles.remove(node).is_some() {
            self.driven.remove(node);
            shared.world.solids.remove(solid_id(node));
        }
        if let Some(body) = self.colliders.remove(node) {
            self.stale.insert(body, ());
        }
    }

    /// Removes from the graph the bodies that were moved to the root from under a removed node.
    pub fn remove_unlinked_children(&mut self, graph: &mut Graph, removed: Handle<Node>) {
        self.unlinked.remove(removed);
        for (child, &parent) in self.unlinked.iter() {
            if parent == removed && graph.is_valid_handle(child) {
                graph.remove_node(child);
            }
        }
    }

    /// The bodies that were moved to the root, each with its old parent.
    pub fn unlinked(&self) -> impl Iterator<Item = (Handle<Node>, Handle<Node>)> {
        self.unlinked.iter().map(|(body, &parent)| (body, parent))
    }

    /// Makes the solid of one body whose colliders or role have changed, and returns that body.
    pub fn rebuild_next_solid(
        &mut self,
        graph: &Graph,
        shared: &mut Shared,
    ) -> Option<Handle<Node>> {
        let node = self.stale.node_at(self.stale.len().checked_sub(1)?);
        self.stale.remove(node);
        let body_type = match self.role(node) {
            None => return Some(node),
            Some(Role::Static) => BodyType::Static,
            Some(Role::Driven | Role::Mover) => BodyType::Kinematic,
            Some(Role::Dynamic | Role::Character) => BodyType::Dynamic,
        };
        let parts = self.colliders.parts(graph, node);
        let mut solid = Solid::new(shared.true_pose(graph, node), body_type, parts);
        solid.is_character = self.role(node) == Some(Role::Character);
        let solids = &mut shared.world.solids;
        if let Some(old) = solids.get(solid_id(node)).filter(|old| old.body_type == body_type) {
            solid.travel = old.travel;
        }
        solids.insert(solid_id(node), solid);
        Some(node)
    }

    /// Follows the bodies that other scripts move. Those scripts run after the kit, so each body is
    /// expected to go on as it did in the last tick.
    pub fn tick(&mut self, graph: &mut Graph, shared: &mut Shared) {
        for place in 0..self.driven.len() {
            let node = self.driven.node_at(place);
            self.undo_fold_if_turned(graph, shared, node);
            let Some((body, solid)) =
                nodes::body(graph, node).zip(shared.world.solids.get(solid_id(node)))
            else {
                continue;
            };
            let (velocity, spin) = (Vec3::from(body.lin_vel()), Vec3::from(body.ang_vel()));
            let now = shared.folds.true_pose(graph, node);
            let travel = match travel_between(solid.travel.to, now) {
                travel if !now.is_finite() => Travel::still(travel.from),
                travel => Travel { to: extrapolate(now, velocity, spin, shared.dt()), ..travel },
            };
            shared.world.solids.set_travel(solid_id(node), travel);
        }
    }

    /// Moves a body to the root if its parent would teleport it or half turn it.
    pub fn unlink(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let parent = graph[node].parent();
        let is_turned = !rotation_fold::is_safe(nodes::pose(graph, parent).rotation, 0.6);
        if parent != graph.root() && (is_turned || carrier(graph, parent).is_some()) {
            let pose = nodes::pose(graph, node);
            graph.link_nodes(node, graph.root());
            nodes::set_pose(graph, node, pose);
            self.unlinked.insert(node, parent);
        }
    }

    fn change_role(&mut self, graph: &mut Graph, node: Handle<Node>, role: Role) {
        self.roles.insert(node, role);
        self.stale.insert(node, ());
        self.driven.remove(node);
        match role {
            Role::Driven => _ = self.driven.insert(node, ()),
            Role::Dynamic => self.unlink(graph, node),
            _ => {}
        }
    }

    fn fold_at_rest(&mut self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
        let is_static =
            nodes::body(graph, node).is_some_and(|b| b.body_type() == RigidBodyType::Static);
        let parent = nodes::pose(graph, graph[node].parent()).rotation;
        let rotation = nodes::pose(graph, node).rotation;
        // The engine writes a kinematic body's local rotation back, so that must be safe as well.
        let (local, keep) = match is_static {
            true => (rotation, Quat::IDENTITY),
            false => (parent.inverse() * rotation, Quat::IDENTITY.slerp(parent, 0.5)),
        };
        if rotation_fold::is_safe(rotation, 0.0) && rotation_fold::is_safe(local, 0.0) {
            return;
        }
        if rotation_fold::is_stretched(graph, node) {
            let what = "the body is scaled unevenly and turned by more than a quarter, so the engine may misplace it";
            shared.problems.report(graph, node, what, "scale its meshes instead of the body");
        }
        shared.folds.fold(graph, node, keep);
        self.left_with.insert(node, nodes::local_pose(&graph[node]).rotation);
    }

    /// A script that sets a folded body's rotation means the whole rotation, so the fold is
    /// dropped.
    fn undo_fold_if_turned(&mut self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
        let now = || nodes::local_pose(&graph[node]).rotation;
        if self.left_with.get(node).is_some_and(|left| left.dot(now()).abs() < 1.0 - 1e-6) {
            self.left_with.remove(node);
            shared.folds.set(graph, node, Quat::IDENTITY);
        }
    }
}

/// Where a body is after `dt` at steady velocities.
pub(crate) fn extrapolate(pose: Pose, velocity: Vec3, spin: Vec3, dt: f32) -> Pose {
    if spin == Vec3::ZERO {
        return pose.append_translation(velocity * dt);
    }
    let turn = Quat::from_vec4((spin * (dt / 2.0)).extend(1.0));
    Pose::from_parts(pose.translation + velocity * dt, (turn * pose.rotation).normalize())
}
