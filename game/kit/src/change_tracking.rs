//! Finding out which nodes may have changed.
//!
//! The graph announces only added and removed nodes. So a few nodes are polled on every tick, in
//! turn, and `refresh` has a node read at once.
//!
//! The nodes that the simulation depends on have their own round robin. So scenery, such as a ghost
//! or the repeats of a sky, never changes the tick at which a change is seen.

use crate::{
    Crumble, GravityField, LaunchPad, Powered, Switch, TetherAnchor,
    node_map::{NodeMap, RoundRobin},
    scripts,
};
use fyrox::{
    core::pool::Handle,
    scene::{
        graph::{Graph, event::GraphEvent},
        joint::Joint,
        node::Node,
    },
};
use std::sync::mpsc::{Receiver, channel};

/// How many nodes that scripts are likely to change are polled in one tick.
const WATCHED_PER_TICK: usize = 8;
/// And how many that take any part in the simulation.
const SIMULATED_PER_TICK: usize = 4;
/// And how many of the graph's slots, for the scenery.
const SLOTS_PER_TICK: usize = 2;

pub(crate) struct ChangeTracker {
    events: Receiver<GraphEvent>,
    /// Fields, movers, pads, switches, what they power, and disabled bodies.
    watched: NodeMap<()>,
    simulated: NodeMap<()>,
    /// For the watched nodes, the simulated nodes and the slots.
    turns: [RoundRobin; 3],
}

impl ChangeTracker {
    pub fn new(graph: &mut Graph) -> Self {
        let (sender, events) = channel();
        graph.event_broadcaster.subscribe(sender);
        Self {
            events,
            watched: NodeMap::default(),
            simulated: NodeMap::default(),
            turns: Default::default(),
        }
    }

    /// The next node that was added or removed.
    pub fn next_event(&self) -> Option<GraphEvent> {
        self.events.try_recv().ok()
    }

    /// Lists this tick's nodes to poll, less the watched nodes that `looks_unchanged`.
    pub fn poll(
        &mut self,
        graph: &Graph,
        due: &mut Vec<Handle<Node>>,
        looks_unchanged: impl Fn(Handle<Node>) -> bool,
    ) {
        let Self { watched, simulated, turns: [watched_turn, simulated_turn, slot_turn], .. } =
            self;
        let slots = slot_turn.take(SLOTS_PER_TICK, graph.capacity() as usize);
        let nodes = slots.map(|slot| graph.handle_from_index(slot as u32));
        due.extend(nodes.filter(|&node| !simulated.contains(node)));
        let places = simulated_turn.take(SIMULATED_PER_TICK, simulated.len());
        due.extend(places.map(|place| simulated.node_at(place)));
        let places = watched_turn.take(WATCHED_PER_TICK, watched.len());
        due.extend(
            places.map(|place| watched.node_at(place)).filter(|&node| !looks_unchanged(node)),
        );
    }

    /// Decides how often a node that has just been read is polled.
    pub fn track(&mut self, graph: &Graph, node: Handle<Node>, is_watched: bool) {
        if is_watched {
            self.watched.insert(node, ());
        } else {
            self.watched.remove(node);
        }
        if is_watched || is_simulated(&graph[node]) {
            self.simulated.insert(node, ());
        }
    }

    pub fn remove(&mut self, node: Handle<Node>) {
        self.watched.remove(node);
        self.simulated.remove(node);
    }
}

/// Whether a node can matter to the simulation, even if it is disabled or set up wrongly now.
fn is_simulated(node: &Node) -> bool {
    let is_scripted = || {
        node.has_script::<GravityField>()
            || node.has_script::<LaunchPad>()
            || node.has_script::<TetherAnchor>()
            || node.has_script::<Switch>()
            || node.has_script::<Powered>()
            || node.has_script::<Crumble>()
            || scripts::is_character(node)
    };
    node.is_rigid_body()
        || node.is_collider()
        || node.cast::<Joint>().is_some()
        || (node.has_scripts_assigned() && is_scripted())
}
