//! The scene's tether anchors.

use crate::{
    TetherAnchor,
    bodies::Bodies,
    node_map::NodeMap,
    nodes,
    shared::{Shared, presence, solid_id},
    tracking::{FollowedNodes, Tracking},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    anchors::{Anchor, AnchorId},
    math::Travel,
};

#[derive(Default)]
pub(crate) struct AnchorNodes {
    /// In the order of the level's anchors.
    nodes: NodeMap<Tracking>,
    pub followed: FollowedNodes,
}

impl AnchorNodes {
    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.nodes.contains(node)
    }

    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        bodies: &Bodies,
        node: Handle<Node>,
    ) {
        let Some(script) = shared.problems.checked::<TetherAnchor>(graph, node) else {
            return self.remove(shared, node);
        };
        let tracking = Tracking::of(graph, shared, bodies, node, self.nodes.get(node).copied());
        let mount = tracking.mount(graph, shared, node);
        let travel = self.followed.travel(node).unwrap_or(Travel::still(mount.pose));
        let body = if graph[node].is_collider() { graph[node].parent() } else { node };
        let anchor = Anchor {
            id: AnchorId(node.index()),
            mount,
            range: *script.range,
            pull: *script.pull,
            top_speed: *script.top_speed,
            solid: nodes::body(graph, body).map(|_| solid_id(body)),
            presence: presence(graph, node),
        };
        self.followed.set(node, (tracking == Tracking::Followed).then_some(travel));
        self.nodes.insert(node, tracking);
        match self.nodes.place(node).and_then(|place| shared.level.anchors.get_mut(place)) {
            Some(old) => *old = anchor,
            None => shared.level.anchors.push(anchor),
        }
    }

    pub fn remove(&mut self, shared: &mut Shared, node: Handle<Node>) {
        if let Some(place) = self.nodes.place(node) {
            self.nodes.remove(node);
            self.followed.set(node, None);
            shared.level.anchors.swap_remove(place);
        }
    }

    /// The level's anchors, each placed as the scene is now.
    pub fn snapshot(&self, graph: &Graph, shared: &Shared) -> Vec<Anchor> {
        let now =
            |(node, anchor): (_, &Anchor)| Anchor { mount: shared.mount(graph, node), ..*anchor };
        self.nodes.nodes().zip(&shared.level.anchors).map(now).collect()
    }
}
