//! Overriding colliders' solver groups, and restoring them.

use crate::{node_map::NodeMap, nodes};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        graph::Graph,
        node::Node,
    },
};
use planetwalk_motion::solids::Groups;

/// The solver groups that the kit keeps for one-way platforms: the top eight.
pub(crate) const RESERVED: u32 = 0xff << 24;

#[derive(Default)]
pub(crate) struct SolverGroups(NodeMap<Override>);

struct Override {
    own: Groups,
    written: Groups,
}

impl SolverGroups {
    /// The groups that the designer, or a script since, gave to a collider.
    pub fn own(&self, graph: &Graph, node: Handle<Node>) -> Groups {
        let now = nodes::collider(graph, node).map(Collider::solver_groups);
        let now = nodes::groups(now.unwrap_or_default());
        self.0.get(node).filter(|saved| saved.written == now).map_or(now, |saved| saved.own)
    }

    /// Gives a collider the groups that `change` makes of its own.
    pub fn set(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        change: impl FnOnce(Groups) -> Groups,
    ) {
        let own = self.own(graph, node);
        let written = change(own);
        let groups = InteractionGroups::new(BitMask(written.memberships), BitMask(written.filter));
        if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(node) {
            if collider.solver_groups() != groups {
                collider.set_solver_groups(groups);
            }
            self.0.insert(node, Override { own, written });
        }
    }

    pub fn restore(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if self.0.contains(node) {
            self.set(graph, node, |own| own);
            self.0.remove(node);
        }
    }
}
