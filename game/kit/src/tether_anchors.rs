//! The scene's tether anchors.

use crate::{
    TetherAnchor,
    bodies::Bodies,
    node_map::NodeMap,
    nodes,
    shared::{Shared, presence, solid_id},
    tracking::{self, Tracking},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    anchors::{Anchor, AnchorId},
    math::Travel,
};

/// In the order of the level's anchors.
#[derive(Default)]
pub(crate) struct AnchorNodes(NodeMap<AnchorNode>);

struct AnchorNode {
    tracking: Tracking,
    /// In the current tick, if it is [followed](Tracking::Followed).
    travel: Option<Travel>,
}

impl AnchorNodes {
    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.0.contains(node)
    }

    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        bodies: &Bodies,
        node: Handle<Node>,
    ) {
        let script = nodes::script::<TetherAnchor>(graph, node)
            .is_some()
            .then(|| shared.problems.checked::<TetherAnchor>(graph, node));
        let Some(script) = script.flatten() else { return self.remove(shared, node) };
        let old = self.0.get(node);
        let tracking = Tracking::of(graph, shared, bodies, node, old.map(|old| old.tracking));
        let mount = tracking.mount(graph, shared, node);
        let travel = old.and_then(|old| old.travel).unwrap_or(Travel::still(mount.pose));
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
        let travel = (tracking == Tracking::Followed).then_some(travel);
        self.0.insert(node, AnchorNode { tracking, travel });
        match self.0.place(node).and_then(|place| shared.level.anchors.get_mut(place)) {
            Some(old) => *old = anchor,
            None => shared.level.anchors.push(anchor),
        }
    }

    pub fn remove(&mut self, shared: &mut Shared, node: Handle<Node>) {
        if let Some(place) = self.0.place(node) {
            self.0.remove(node);
            shared.level.anchors.swap_remove(place);
        }
    }

    /// Moves the followed anchors to where they are now.
    pub fn tick(&mut self, graph: &Graph, shared: &Shared) {
        for (node, own) in self.0.iter_mut() {
            own.travel = own.travel.map(|last| tracking::follow(graph, shared, node, last.to));
        }
    }

    /// How a followed anchor travels in the current tick.
    pub fn travel(&self, node: Handle<Node>) -> Option<Travel> {
        self.0.get(node)?.travel
    }

    /// The level's anchors, each placed as the scene is now.
    pub fn snapshot(&self, graph: &Graph, shared: &Shared) -> Vec<Anchor> {
        let now =
            |(node, anchor): (_, &Anchor)| Anchor { mount: shared.mount(graph, node), ..*anchor };
        self.0.nodes().zip(&shared.level.anchors).map(now).collect()
    }
}
