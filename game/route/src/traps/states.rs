//! Finding the states that can be reached, and what leads to what.

use super::{
    Finder,
    ways::{Effort, Key, Landmark, Options},
};
use crate::cells::Cell;
use planetwalk_motion::{
    math::{Pose, Travel},
    movers::Mount,
    power::{CrumbleState, Mode},
    state::State,
};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Bounds the number of states.
const MAX_NODES: usize = 1500;
/// The longest that a player lingers at a beacon while timers run out, in seconds.
const LONGEST_STAY: f32 = 600.0;

pub(super) struct Node {
    pub at: Landmark,
    pub key: Key,
    pub state: State,
    /// The nodes that it leads to.
    next: Vec<usize>,
    pub reaches_goal: bool,
    is_explored: bool,
}

/// The states that can be reached from the spawn, and what leads to what.
#[derive(Default)]
pub(super) struct StateGraph {
    pub nodes: Vec<Node>,
    /// The beacons to go to.
    beacons: Vec<usize>,
    /// A beacon to keep away from.
    avoided: Option<usize>,
    /// For each key, cells from which the landmarks listed with them cannot be reached.
    dead_ends: HashMap<Key, (BTreeSet<Landmark>, HashSet<Cell>)>,
}

impl StateGraph {
    /// A node and all that it leads to, by way of those that pass the test.
    pub fn closure(&self, from: usize, may_pass: impl Fn(&Node) -> bool) -> Vec<&Node> {
        let (mut found, mut next) = (vec![from], 0);
        let mut is_found = HashSet::from([from]);
        while let Some(&node) = found.get(next) {
            if node == from || may_pass(&self.nodes[node]) {
                found.extend(self.nodes[node].next.iter().filter(|&&it| is_found.insert(it)));
            }
            next += 1;
        }
        found.into_iter().map(|node| &self.nodes[node]).collect()
    }
}

impl Finder<'_> {
    pub(super) fn explore(&mut self, beacons: Vec<usize>, avoided: Option<usize>) -> StateGraph {
        let mut graph = StateGraph { beacons, avoided, ..StateGraph::default() };
        self.add_node(&mut graph, Landmark::Spawn, self.problem.search.start.clone());
        // The newest comes first: what it reaches need not be sought from those that lead to it.
        while let Some(node) = graph.nodes.iter().rposition(|node| !node.is_explored) {
            let is_outdated = avoided.is_none() && self.needed != self.relevant;
            if self.is_stopped || is_outdated {
                break;
            }
            graph.nodes[node].is_explored = !self.extend(&mut graph, node);
        }
        graph
    }

    /// Finds a way from a node to one more landmark. Returns whether there was one.
    fn extend(&mut self, graph: &mut StateGraph, from: usize) -> bool {
        let sought = self.sought(graph, from);
        if sought.is_empty() {
            return false;
        }
        let Node { key, state, .. } = &graph.nodes[from];
        let is_usable =
            |(missed, _): &&(BTreeSet<_>, _)| sought.iter().all(|it| missed.contains(it));
        let dead_ends = graph.dead_ends.get(key).filter(is_usable).map(|(_, cells)| cells);
        // The other latches are landmarks, so their states are all tried anyway.
        let is_latch = |place: &usize| self.wiring().switches[*place].mode == Mode::Latch;
        let switches = self.relevant.iter().filter_map(|it| match it {
            Landmark::Switch(place) => Some(*place).filter(is_latch),
            _ => None,
        });
        // With one state only, a way back to a known beacon adds no node. To miss it makes a
        // suspect, which is then searched for thoroughly.
        let is_known = |it: &Landmark| graph.nodes.iter().any(|node| node.at == *it);
        let is_only_a_link = self.relevant.is_empty() && sought.iter().all(is_known);
        let options = Options {
            timeline: self.problem.search.timeline,
            avoided: graph.avoided,
            left_alone: switches.collect(),
            dead_ends,
            effort: if is_only_a_link { Effort::Brief } else { Effort::Usual },
        };
        match self.find_way(state, &sought, options) {
            Ok((Landmark::Goal, _)) => graph.nodes[from].reaches_goal = true,
            Ok((landmark, end)) => {
                let Some(node) = self.add_node(graph, landmark, end) else { return false };
                graph.nodes[from].next.push(node);
            }
            Err(mut cells) => {
                cells.extend(dead_ends.into_iter().flatten());
                // With the switches in another state, those cells might lead somewhere.
                if self.wiring().switches.is_empty() {
                    graph.dead_ends.insert(key.clone(), (sought.into_iter().collect(), cells));
                }
                return false;
            }
        }
        true
    }

    /// The landmarks that a node is not yet known to lead to with its switches as they are.
    fn sought(&self, graph: &StateGraph, from: usize) -> Vec<Landmark> {
        let own = &graph.nodes[from];
        let is_alike = |node: &Node| node.key == own.key;
        let passed: Vec<_> =
            graph.closure(from, is_alike).into_iter().filter(|it| is_alike(it)).collect();
        let next = passed.iter().flat_map(|node| &node.next);
        let mut known: BTreeSet<_> = next.map(|&node| graph.nodes[node].at).collect();
        known.extend(Some(own.at).filter(|it| matches!(it, Landmark::Beacon(_))));
        if graph.avoided.is_some() || graph.closure(from, |_| true).iter().any(|it| it.reaches_goal)
        {
            known.insert(Landmark::Goal);
        }
        // There are too many sets of tiles, so each node uses up only the nearest.
        let has_crumbled =
            own.next.iter().any(|&it| matches!(graph.nodes[it].at, Landmark::Crumble(_)));
        let can_change = |landmark: &Landmark| match *landmark {
            Landmark::Switch(place) => {
                !own.key.contains(landmark) || self.wiring().switches[place].mode == Mode::Toggle
            }
            _ => !has_crumbled && !own.key.contains(landmark),
        };
        let beacons = graph.beacons.iter().map(|&it| Landmark::Beacon(it));
        let all =
            beacons.chain([Landmark::Goal]).chain(self.relevant.iter().copied().filter(can_change));
        all.filter(|it| !known.contains(it)).collect()
    }

    /// The node for an arrival at a landmark, unless there is no room for another.
    fn add_node(
        &mut self,
        graph: &mut StateGraph,
        at: Landmark,
        mut state: State,
    ) -> Option<usize> {
        if let Landmark::Beacon(beacon) = at {
            state = self.respawned(beacon, state);
        }
        let is_set = |landmark: &Landmark| match *landmark {
            Landmark::Switch(place) => state.power.switches[place].is_on,
            Landmark::Crumble(place) => state.power.crumbles[place] != CrumbleState::Whole,
            _ => false,
        };
        let key: Key = self.relevant.iter().copied().filter(is_set).collect();
        let known = graph.nodes.iter().position(|node| node.at == at && node.key == key);
        if known.is_none() && graph.nodes.len() >= MAX_NODES {
            self.result.is_out_of_room = true;
            self.is_stopped = true;
            return None;
        }
        known.or_else(|| {
            let node =
                Node { at, key, state, next: Vec::new(), reaches_goal: false, is_explored: false };
            graph.nodes.push(node);
            Some(graph.nodes.len() - 1)
        })
    }

    /// The state after a respawn at a beacon, for a player who came to it in `state` and stayed
    /// until every timer had run out.
    fn respawned(&mut self, beacon: usize, mut state: State) -> State {
        let (region, wiring) = (&self.problem.beacons[beacon], self.wiring());
        let offset = Pose::from_translation(self.problem.respawn_offset);
        let feet = Mount { pose: region.mount.pose * offset, ..region.mount };
        let timeline = &mut self.runner.timeline;
        timeline.respawn(&mut state, feet);
        let end = state.clock.tick + (LONGEST_STAY / timeline.dt()) as u64;
        let mut staying = state.clone();
        loop {
            self.runner.timeline.step(&mut staying, Default::default());
            let body = Travel::still(staying.player().motor.pose());
            if self.runner.met(std::slice::from_ref(region), body, &staying, None).is_none() {
                break;
            }
            state.clone_from(&staying);
            if state.clock.tick >= end || !state.power.is_settling(wiring, state.clock.time) {
                break;
            }
        }
        self.runner.timeline.respawn(&mut state, feet);
        state
    }
}
