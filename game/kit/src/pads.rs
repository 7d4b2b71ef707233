//! The scene's launch pads.

use crate::{
    LaunchPad,
    bodies::Bodies,
    node_map::NodeMap,
    nodes,
    shared::{Shared, presence},
    tracking::{FollowedNodes, Tracking},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::{Travel, Vec3},
    pads::{Aim, Pad, PadId},
};

/// A throw that would miss its target by more than this is reported.
const MAX_MISS: f32 = 0.5;

#[derive(Default)]
pub(crate) struct PadNodes {
    /// In the order of the level's pads.
    nodes: NodeMap<PadNode>,
    pub followed: FollowedNodes,
}

struct PadNode {
    script: LaunchPad,
    tracking: Tracking,
}

impl PadNodes {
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
        let Some(script) = nodes::script::<LaunchPad>(graph, node) else {
            return self.remove(shared, node);
        };
        if script.target.is_some() {
            shared.problems.existing(graph, node, "LaunchPad.target", *script.target);
        } else if script.direction.norm() == 0.0 {
            let fix = "point it somewhere, or assign a target";
            shared.problems.report(graph, node, "LaunchPad.direction is zero", fix);
        }
        let old = self.nodes.get(node);
        let tracking = Tracking::of(graph, shared, bodies, node, old.map(|old| old.tracking));
        let (presence, known) = (presence(graph, node), self.nodes.place(node));
        if (old.is_none_or(|old| (&old.script, old.tracking) != (script, tracking))
            || known.is_some_and(|place| shared.level.pads[place].presence != presence))
            && let Some(script) = shared.problems.checked::<LaunchPad>(graph, node)
        {
            let (mount, aim) = (tracking.mount(graph, shared, node), aim(graph, shared, &script));
            let pad = Pad { id: PadId(node.index()), mount, radius: *script.radius, aim, presence };
            let travel = (tracking == Tracking::Followed).then_some(Travel::still(mount.pose));
            self.followed.set(node, travel);
            self.nodes.insert(node, PadNode { script, tracking });
            match self.nodes.place(node).and_then(|place| shared.level.pads.get_mut(place)) {
                Some(old) => *old = pad,
                None => shared.level.pads.push(pad),
            }
        }
    }

    pub fn remove(&mut self, shared: &mut Shared, node: Handle<Node>) {
        if let Some(place) = self.nodes.place(node) {
            self.nodes.remove(node);
            self.followed.set(node, None);
            shared.level.pads.swap_remove(place);
        }
    }

    /// Where a pad throws, given where its target is now.
    pub fn aim(&self, graph: &Graph, shared: &Shared, node: Handle<Node>) -> Option<Aim> {
        self.nodes.get(node).map(|pad| aim(graph, shared, &pad.script))
    }

    /// The level's pads, each placed and aimed as the scene is now.
    pub fn snapshot(&self, graph: &Graph, shared: &Shared) -> Vec<Pad> {
        let now = |((node, own), pad): ((_, &PadNode), &Pad)| Pad {
            mount: shared.mount(graph, node),
            aim: aim(graph, shared, &own.script),
            ..*pad
        };
        self.nodes.iter().zip(&shared.level.pads).map(now).collect()
    }
}

/// Reports a pad whose throw has missed its target by too much.
pub(crate) fn check_throw(graph: &Graph, shared: &mut Shared, pad: Handle<Node>, miss: f32) {
    if miss.is_nan() || miss > MAX_MISS {
        let what = "LaunchPad finds no throw that reaches its target";
        shared.problems.report(graph, pad, what, "change `flight_time`, or move the target");
    }
}

fn aim(graph: &Graph, shared: &Shared, script: &LaunchPad) -> Aim {
    if nodes::is_enabled(graph, *script.target) {
        Aim::At { target: shared.mount(graph, *script.target), seconds: *script.flight_time }
    } else {
        Aim::Along(Vec3::from(*script.direction).normalize_or_zero() * *script.speed)
    }
}
