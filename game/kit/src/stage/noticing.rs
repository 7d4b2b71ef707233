//! Finding out what has changed in the scene.
//!
//! The graph announces only added and removed nodes. So a few nodes are read again on every tick,
//! in turn, together with whatever is near a character; [`crate::refresh`] jumps that queue.
//!
//! What the simulation depends on has rounds of its own. So scenery, such as a ghost or the repeats
//! of a sky, never changes the tick at which something is noticed.

use super::Stage;
use crate::{
    Fix, GravityBody, GravityField, LaunchPad, OneWayPlatform, node_map::NodeMap, nodes,
    physics::bodies::Role,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::{Graph, GraphUpdateSwitches, event::GraphEvent},
        joint::Joint,
        node::Node,
    },
};
use std::sync::mpsc::{Receiver, channel};

/// How many nodes that scripts are likely to change are read again in one tick.
const WATCHED_A_TICK: usize = 8;
/// And how many that take any part in the simulation.
const SIMULATED_A_TICK: usize = 4;
/// And how many of the graph's slots, for the scenery.
const SLOTS_A_TICK: usize = 2;

#[derive(Default)]
pub(super) struct Noticing {
    events: Option<Receiver<GraphEvent>>,
    is_embodied: bool,
    queue: NodeMap<()>,
    /// Fields, movers, pads and disabled bodies.
    watched: NodeMap<()>,
    simulated: NodeMap<()>,
    watched_turn: usize,
    simulated_turn: usize,
    slot_turn: usize,
    /// Kept between ticks for its memory.
    due: Vec<Handle<Node>>,
}

impl Stage {
    /// Reads a whole scene.
    pub(super) fn adopt(graph: &mut Graph) -> Self {
        let (sender, receiver) = channel();
        graph.event_broadcaster.subscribe(sender);
        let mut stage = Self::default();
        stage.noticing.events = Some(receiver);
        stage.queue_family(graph, graph.root());
        stage.catch_up(graph);
        stage.joints.rebind(graph, &stage.folds);
        graph.update_hierarchical_data();
        stage
    }

    /// Has the engine make the scene's bodies, if it has not yet, so that the first tick moves them.
    pub(super) fn embody(&mut self, graph: &mut Graph) {
        if std::mem::replace(&mut self.noticing.is_embodied, true) {
            return;
        }
        // Twice, since a collider or a joint that comes before its body in the pool waits for it.
        for _ in 0..2 {
            let no_time = GraphUpdateSwitches {
                physics: false,
                physics2d: false,
                node_overrides: Some(Default::default()),
                ..Default::default()
            };
            graph.update(Vector2::repeat(1.0), 0.0, no_time);
        }
    }

    /// Has a node read before the next tick.
    pub fn queue(&mut self, node: Handle<Node>) {
        self.noticing.queue.insert(node, ());
    }

    /// Has a node and all under it read before the next tick.
    pub fn queue_family(&mut self, graph: &Graph, node: Handle<Node>) {
        if graph.is_valid_handle(node) {
            graph.traverse_handle_iter(node).for_each(|node| self.queue(node));
        }
    }

    /// Takes in the nodes that were added, removed or queued.
    pub fn catch_up(&mut self, graph: &mut Graph) {
        while let Some(event) = self.noticing.events.as_ref().and_then(|e| e.try_recv().ok()) {
            match event {
                GraphEvent::Added(node) if graph.is_valid_handle(node) => self.queue(node),
                GraphEvent::Added(_) => {}
                GraphEvent::Removed(node) => self.bury(graph, node),
            }
        }
        if !self.noticing.queue.is_empty() {
            self.mend_nested_movers(graph);
        }
        // Reading a new mover queues what it carries, and a body queues its planet.
        while !self.noticing.queue.is_empty() {
            let queue = std::mem::take(&mut self.noticing.queue);
            let mut queue: Vec<_> = queue.iter().map(|(node, _)| node).collect();
            queue.sort_by_cached_key(|&node| (nodes::lineage(graph, node).count(), node.index()));
            queue.iter().for_each(|&node| self.notice_mover(graph, node));
            self.place_new_movers(graph);
            queue.iter().for_each(|&node| self.notice(graph, node, true));
        }
        self.rebuild_solids(graph);
    }

    /// Reads again this tick's share of the scene.
    pub(super) fn audit(&mut self, graph: &mut Graph) {
        let mut due = std::mem::take(&mut self.noticing.due);
        let Noticing { watched, simulated, watched_turn, simulated_turn, slot_turn, .. } =
            &mut self.noticing;
        let slots = in_turn(slot_turn, SLOTS_A_TICK, graph.capacity() as usize);
        let nodes = slots.map(|slot| graph.handle_from_index(slot as u32));
        due.extend(nodes.filter(|&node| !simulated.contains(node)));
        let places = in_turn(simulated_turn, SIMULATED_A_TICK, simulated.len());
        due.extend(places.map(|at| simulated.node_at(at)));
        let watched =
            in_turn(watched_turn, WATCHED_A_TICK, watched.len()).map(|at| watched.node_at(at));
        let is_plain = |node| !self.movers.contains(node) && !self.pads.contains(node);
        due.extend(
            watched.filter(|&node| !(is_plain(node) && self.fields.looks_unchanged(graph, node))),
        );
        for (node, actor) in self.characters.iter() {
            let field = actor.motor.pull().field.map(|field| field.0);
            let near = actor.surroundings.iter().flat_map(|part| [part.solid.0, part.tag]);
            due.push(node);
            due.extend(field.into_iter().chain(near).map(|slot| graph.handle_from_index(slot)));
        }
        let moved = self.movers.all().chain(self.bodies.driven.iter().map(|(node, _)| node));
        due.extend(moved.filter(|&node| !graph.is_valid_handle(node)));

        for node in due.drain(..) {
            // The graph does not announce a node that is taken out with `take_reserve`.
            if node.is_some() && !graph.is_valid_handle(node) {
                self.bury(graph, node);
            }
            self.notice_mover(graph, node);
            self.notice(graph, node, false);
        }
        self.noticing.due = due;
        self.place_new_movers(graph);
        self.catch_up(graph);
    }

    fn notice_mover(&mut self, graph: &mut Graph, node: Handle<Node>) {
        // A disabled mover keeps time, so it is in step with the others when it comes back.
        if graph.is_valid_handle(node) {
            self.sync_mover(graph, node);
        }
    }

    fn notice(&mut self, graph: &mut Graph, node: Handle<Node>, is_news: bool) {
        if !graph.is_valid_handle(node) {
            return;
        }
        self.folds.apply_to_child(graph, node);
        let is_enabled = nodes::is_enabled(graph, node);
        if is_enabled {
            let is_waking = graph[node].is_rigid_body() && self.bodies.role(node).is_none();
            self.sync_character(graph, node);
            self.sync_body(graph, node, is_news);
            if is_waking && !is_news {
                self.queue_family(graph, node);
            }
            self.notice_collider(graph, node);
            self.joints.sync(graph, &self.folds, node);
            self.sync_pad(graph, node);
            self.check_stray_scripts(graph, node);
        } else {
            self.forget(graph, node);
        }
        self.sync_field(graph, node, is_enabled);
        self.backdrop.notice(graph, node);
        if graph[node].is_camera() {
            self.cameras.insert(node, ());
        }
        let is_watched = self.fields.contains(node)
            || self.movers.contains(node)
            || self.pads.contains(node)
            || (!is_enabled && (graph[node].is_rigid_body() || graph[node].is_collider()));
        if is_watched {
            self.noticing.watched.insert(node, ());
        } else {
            self.noticing.watched.remove(node);
        }
        if is_watched || is_simulated(&graph[node]) {
            self.noticing.simulated.insert(node, ());
        }
    }

    fn notice_collider(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if graph[node].is_collider() {
            let stale = self.colliders.sync(graph, &self.folds, &mut self.problems, node);
            for body in stale.into_iter().flatten() {
                self.bodies.stale.insert(body, ());
            }
            self.sync_gate(graph, node);
        }
    }

    fn check_stray_scripts(&mut self, graph: &Graph, handle: Handle<Node>) {
        let (node, role) = (&graph[handle], self.bodies.role(handle));
        if !node.has_scripts_assigned() {
            return;
        }
        if node.has_script::<GravityBody>() && !matches!(role, Some(Role::Loose | Role::Character))
        {
            let what = "GravityBody is not on a dynamic rigid body, so nothing falls";
            self.problems.offer(
                graph,
                handle,
                what,
                "attach it to a Rigid Body whose Body Type is Dynamic",
                if node.is_rigid_body() { Fix::MakeDynamic } else { Fix::AddBody },
            );
        }
        if node.has_script::<OneWayPlatform>() && !node.is_rigid_body() && !node.is_collider() {
            let what = "OneWayPlatform is on neither a rigid body nor a collider";
            self.problems.offer(graph, handle, what, "attach it to the Rigid Body", Fix::AddBody);
        }
    }

    /// Drops what does not outlast being disabled.
    fn forget(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.forget_character(graph, node);
        self.forget_body(graph, node);
        if let Some(body) = self.colliders.forget(node) {
            self.bodies.stale.insert(body, ());
            self.sync_gate(graph, node);
        }
        self.pads.remove(node);
    }

    fn bury(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.forget(graph, node);
        self.forget_field(node);
        self.movers.forget(node);
        self.folds.forget(node);
        self.joints.forget(node);
        self.cameras.remove(node);
        self.noticing.watched.remove(node);
        self.noticing.simulated.remove(node);
        self.bodies.unlinked.remove(node);
        let unlinked = self.bodies.unlinked.iter().filter(|(_, parent)| **parent == node);
        for orphan in unlinked.map(|(orphan, _)| orphan).collect::<Vec<_>>() {
            if graph.is_valid_handle(orphan) {
                graph.remove_node(orphan);
            }
        }
    }
}

/// Whether a node can matter to the simulation, even if it is disabled or set up wrongly now.
fn is_simulated(node: &Node) -> bool {
    let is_scripted = || {
        node.has_script::<GravityField>()
            || node.has_script::<LaunchPad>()
            || crate::character::is_on(node)
    };
    node.is_rigid_body()
        || node.is_collider()
        || node.cast::<Joint>().is_some()
        || (node.has_scripts_assigned() && is_scripted())
}

/// The next `count` places of a list of `len`, going round.
pub(crate) fn in_turn(
    turn: &mut usize,
    count: usize,
    len: usize,
) -> impl Iterator<Item = usize> + use<> {
    let (first, count) = (*turn, count.min(len));
    *turn = (first + count) % len.max(1);
    (first..first + count).map(move |place| place % len)
}
