//! The scene's switches, what they power, and what crumbles.

mod event;
mod mistakes;
mod wiring;

pub use self::event::{CrumbleState, SceneEvent};

use crate::{
    Crumble, Powered, Switch,
    bodies::Bodies,
    dynamic::DynamicBodies,
    movers::MoverNodes,
    node_map::NodeMap,
    nodes, scripts,
    shared::{Shared, presence, solid_id},
    tracking::{FollowedNodes, Tracking},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::Travel,
    parry3d::bounding_volume::BoundingVolume,
    power::{PowerState, Wiring},
    presence::PresenceId,
    solids::BodyType,
    volume::Volume,
};

/// A body this near to a solid that comes or goes is woken, in metres.
const WAKE_DISTANCE: f32 = 0.1;

#[derive(Default)]
pub(crate) struct PowerNodes {
    nodes: NodeMap<PowerNode>,
    /// Nodes with no [`Switch`] that a game lets be sources. Each acts as a latch.
    sources: NodeMap<Volume>,
    pub followed: FollowedNodes,
    /// The revision of the movers that the level's wiring was made for, unless it is out of date.
    wired_for: Option<u64>,
    /// For each of the wiring's removables, whether its node has been made to match.
    shown: Vec<Option<bool>>,
    /// The state as of the last `events`.
    seen: PowerState,
    events: Vec<SceneEvent>,
}

/// Copies of a node's scripts, and where it is.
#[derive(PartialEq)]
struct PowerNode {
    switch: Option<(Switch, Tracking)>,
    powered: Option<Powered>,
    crumble: Option<Crumble>,
    /// Its own, and its parent's.
    presences: [Option<PresenceId>; 2],
}

impl PowerNodes {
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
        let own = &graph[node];
        let scripts = (own.try_get_script(), own.try_get_script(), own.try_get_script());
        if let (None, None, None) = scripts {
            return self.remove(graph, shared, node);
        }
        let old = self.nodes.get(node);
        let old_tracking = old.and_then(|old| old.switch.as_ref()).map(|(_, tracking)| *tracking);
        let tracking = Tracking::of(graph, shared, bodies, node, old_tracking);
        let presences = [node, own.parent()].map(|it| presence(graph, it));
        let is_same = |old: &PowerNode| {
            let switch = old.switch.as_ref().map(|(script, _)| script);
            (switch, old.powered.as_ref(), old.crumble.as_ref()) == scripts
                && old_tracking.is_none_or(|old| old == tracking)
                && old.presences == presences
        };
        if old.is_some_and(is_same) {
            return;
        }
        if old.map_or(presences[1], |old| old.presences[0]) != presences[0] {
            shared.mark_dirty(graph, node);
        }
        let new = PowerNode {
            switch: shared.problems.checked(graph, node).map(|script| (script, tracking)),
            powered: shared.problems.checked(graph, node),
            crumble: shared.problems.checked(graph, node),
            presences,
        };
        let is_followed = new.switch.is_some() && tracking == Tracking::Followed;
        self.followed.set(node, is_followed.then(|| Travel::still(shared.true_pose(graph, node))));
        if !scripts::is_removable(&graph[node]) {
            bring_back(graph, shared, node);
        }
        self.nodes.insert(node, new);
        self.wired_for = None;
    }

    pub fn remove(&mut self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
        if self.nodes.remove(node).is_some() {
            self.followed.set(node, None);
            self.wired_for = None;
            bring_back(graph, shared, node);
            shared.mark_dirty(graph, node);
        }
    }

    /// Lets a node be named in [`Powered::by`], and acts for it as a latch of this volume.
    pub fn add_source(&mut self, node: Handle<Node>, volume: Volume) {
        self.sources.insert(node, volume);
        self.wired_for = None;
    }

    /// Makes the level's wiring again, if anything that it was made from has changed.
    pub fn update_wiring(&mut self, graph: &mut Graph, shared: &mut Shared, movers: &MoverNodes) {
        if self.wired_for.replace(movers.revision()) == Some(movers.revision())
            || (self.nodes.is_empty() && shared.level.wiring.is_empty())
        {
            return;
        }
        let (new, time) = (self.wiring(graph, shared), shared.state.clock.time);
        let old: Wiring = std::mem::replace(&mut shared.level.wiring, new);
        let wiring = &shared.level.wiring;
        shared.state.power = PowerState::new(wiring, (&old, &shared.state.power), time);
        self.seen = PowerState::new(wiring, (&old, &self.seen), time);
        self.shown = vec![None; wiring.removables.len()];
        for character in &mut shared.state.characters {
            character.switches.retain(|id| wiring.find_switch(*id).is_some());
        }
        shared.world.follow_power(wiring, &shared.state.power);
        movers.follow_clocks(graph, shared);
    }

    /// Disables the nodes that have gone, and enables those that have come back.
    pub fn show_presence(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        (bodies, dynamic): (&Bodies, &mut DynamicBodies),
    ) {
        for place in 0..self.shown.len() {
            let is_present = shared.state.power.removables[place].is_present;
            if self.shown[place].replace(is_present) == Some(is_present) {
                continue;
            }
            let node = graph.handle_from_index(shared.level.wiring.removables[place].id.0);
            let is_under = |&(_, parent): &_| presence(graph, parent) == presence(graph, node);
            let unlinked = bodies.unlinked().filter(is_under).map(|(body, _)| body);
            for node in unlinked.chain([node]).collect::<Vec<_>>() {
                nodes::set_gone(graph, node, !is_present);
                notify_dynamic_bodies(graph, shared, dynamic, node);
            }
        }
    }

    /// The level's wiring, with each followed switch where it is now.
    pub fn snapshot(&self, graph: &Graph, shared: &Shared) -> Wiring {
        let mut wiring = shared.level.wiring.clone();
        for switch in &mut wiring.switches {
            if let Some(travel) = self.followed.travel(graph.handle_from_index(switch.id.0)) {
                switch.mount.pose = travel.to;
            }
        }
        wiring
    }

    /// Publishes what has changed since the last tick ended.
    pub fn end_tick(&mut self, graph: &Graph, shared: &Shared) {
        let (wiring, power) = (&shared.level.wiring, &shared.state.power);
        self.events = event::changes(graph, wiring, &self.seen, power);
        self.seen.clone_from(power);
    }

    pub fn events(&self) -> &[SceneEvent] {
        &self.events
    }
}

/// Undoes all that was done to a node while it was gone.
fn bring_back(graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
    shared.world.set_present(PresenceId(node.index()), true);
    nodes::set_gone(graph, node, false);
}

/// Has the dynamic bodies under a node that has come or gone read again, and wakes those near it.
fn notify_dynamic_bodies(
    graph: &mut Graph,
    shared: &mut Shared,
    dynamic: &mut DynamicBodies,
    node: Handle<Node>,
) {
    if !graph.is_valid_handle(node) {
        return;
    }
    let mut near = Vec::new();
    for (handle, own) in graph.traverse_iter(node) {
        if scripts::is_moved_by_forces(own) {
            shared.mark_dirty(graph, handle);
        }
        let (solids, body) = (&shared.world.solids, nodes::body(graph, own.parent()));
        if own.is_collider()
            && let Some(solid) = body.and_then(|_| solids.get(solid_id(own.parent())))
        {
            let region = solid.swept_bounds().loosened(WAKE_DISTANCE);
            near.extend(solids.near(BodyType::Dynamic, &region).map(|(id, _)| id.0));
        }
    }
    for slot in near {
        dynamic.wake(graph, graph.handle_from_index(slot));
    }
}
