//! Following a node that is not itself a solid, such as a field or a pad.

use crate::{
    nodes,
    physics::bodies::Role,
    stage::{Stage, travel_between},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::{Pose, Travel},
    rails::Mount,
};

/// How a node's pose is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    /// It has not been seen to move.
    Still(Pose),
    /// It is on rails, so its pose is known for any moment.
    Railed(Mount),
    /// Something else moves it, so it is read on every tick.
    Followed,
}

impl Stage {
    /// The anchor of a node that had `old` until now.
    pub(crate) fn anchor(&self, graph: &Graph, node: Handle<Node>, old: Option<Anchor>) -> Anchor {
        let mount = self.mount(graph, node);
        let is_free =
            |(handle, _)| self.bodies.role(handle).is_some_and(|role| role != Role::Still);
        match old {
            Some(Anchor::Railed(old))
                if old.carrier == mount.carrier && nodes::is_same_pose(old.pose, mount.pose) =>
            {
                Anchor::Railed(old)
            }
            _ if mount.carrier.is_some() => Anchor::Railed(mount),
            Some(Anchor::Still(pose)) if nodes::is_same_pose(pose, mount.pose) => {
                Anchor::Still(pose)
            }
            None if !nodes::lineage(graph, node).any(is_free) => Anchor::Still(mount.pose),
            _ => Anchor::Followed,
        }
    }

    /// Where an anchored node is at the end of the current tick.
    pub(crate) fn anchored_pose(&self, graph: &Graph, node: Handle<Node>, anchor: Anchor) -> Pose {
        match anchor {
            Anchor::Still(pose) => pose,
            Anchor::Railed(mount) => self.movers.rails.place(mount, self.time),
            Anchor::Followed => self.true_pose(graph, node),
        }
    }

    /// How an anchored node that was at `from` travels during the current tick.
    pub(crate) fn anchored_travel(
        &self,
        graph: &Graph,
        node: Handle<Node>,
        anchor: Anchor,
        from: Pose,
    ) -> Travel {
        match self.anchored_pose(graph, node, anchor) {
            to if !to.is_finite() => Travel::still(from),
            to if anchor == Anchor::Followed => travel_between(from, to),
            to => Travel { from, to },
        }
    }
}
