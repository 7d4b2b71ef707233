//! Following a node that is not itself a solid, such as a field or a pad.

use crate::{
    bodies::{Bodies, Role},
    node_map::NodeMap,
    nodes,
    shared::{Shared, travel_between},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::{Pose, Travel},
    movers::Mount,
};

/// How a node's pose is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tracking {
    /// The node has not been seen to move.
    Static(Pose),
    /// A mover carries the node, so its pose is known for any moment.
    Carried(Mount),
    /// Something else moves the node, so it is read on every tick.
    Followed,
}

impl Tracking {
    /// The tracking of a node that had `old` until now.
    pub fn of(
        graph: &Graph,
        shared: &Shared,
        bodies: &Bodies,
        node: Handle<Node>,
        old: Option<Self>,
    ) -> Self {
        let mount = shared.mount(graph, node);
        let can_move = |(handle, _)| bodies.role(handle).is_some_and(|role| role != Role::Static);
        match old {
            Some(Self::Carried(old))
                if old.carrier == mount.carrier && nodes::is_same_pose(old.pose, mount.pose) =>
            {
                Self::Carried(old)
            }
            _ if mount.carrier.is_some() => Self::Carried(mount),
            Some(Self::Static(pose)) if nodes::is_same_pose(pose, mount.pose) => Self::Static(pose),
            None if !nodes::ancestors(graph, node).any(can_move) => Self::Static(mount.pose),
            _ => Self::Followed,
        }
    }

    /// Where the node is, as far as can be known at the end of the current tick.
    pub fn mount(self, graph: &Graph, shared: &Shared, node: Handle<Node>) -> Mount {
        match self {
            Self::Static(pose) => Mount { carrier: None, pose },
            Self::Carried(mount) => mount,
            Self::Followed => Mount { carrier: None, pose: shared.true_pose(graph, node) },
        }
    }
}

/// How a [followed](Tracking::Followed) node that was at `from` travels during the current tick.
pub(crate) fn follow(graph: &Graph, shared: &Shared, node: Handle<Node>, from: Pose) -> Travel {
    let to = shared.true_pose(graph, node);
    if to.is_finite() { travel_between(from, to) } else { Travel::still(from) }
}

/// The nodes of one kind that are [followed](Tracking::Followed), with their travel in the current
/// tick.
#[derive(Default)]
pub(crate) struct FollowedNodes(NodeMap<Travel>);

impl FollowedNodes {
    /// `None` stops following the node.
    pub fn set(&mut self, node: Handle<Node>, travel: Option<Travel>) {
        match travel {
            Some(travel) => _ = self.0.insert(node, travel),
            None => _ = self.0.remove(node),
        }
    }

    /// Moves each to where it is now.
    pub fn tick(&mut self, graph: &Graph, shared: &Shared) {
        for (node, travel) in self.0.iter_mut() {
            *travel = follow(graph, shared, node, travel.to);
        }
    }

    pub fn travel(&self, node: Handle<Node>) -> Option<Travel> {
        self.0.get(node).copied()
    }
}
