//! Looking for traps: beacons at which a player can be stranded.
//!
//! A beacon is a trap in some state of the switches if, after a respawn there, the goal cannot be
//! reached, or another beacon that may still be unlit cannot. If none is, then every run can be
//! finished: lighting any beacon leads to another that is no trap.
//!
//! The states are found by going from each beacon and switch to every other. Only the switches and
//! the crumbling ground that matter tell states apart: those whose devices some way passes near.
//! That set starts empty, and grows until the ways that are found add nothing to it.

use crate::{
    cells::Cell,
    devices::Device,
    index::SearchIndex,
    leg::{Leg, LegRunner},
    problem::{Region, SearchProblem, Touch},
    search::{Explorer, Way},
    switching,
};
use planetwalk_motion::{
    math::{Pose, Travel, Vec3},
    movers::Mount,
    power::{CrumbleState, Mode, Wiring},
    solids::BodyType,
    state::State,
    timeline::Timeline,
};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Bounds the number of states.
const MAX_NODES: usize = 1500;
/// A way depends on a device that comes this near to the capsule's surface, in metres.
const NEAR: f32 = 1.0;
/// The longest that a player lingers at a beacon while timers run out, in seconds.
const LONGEST_STAY: f32 = 600.0;

/// Where to look for traps.
pub struct TrapProblem<'a> {
    /// The level, the character at its spawn, the hazards and the seed. Its targets are the goals.
    pub search: SearchProblem<'a>,
    /// What lights each beacon.
    pub beacons: &'a [Region],
    /// Where the feet respawn, on a beacon's axes.
    pub respawn_offset: Vec3,
}

/// A beacon, and a state in which it strands the player.
pub struct Trap {
    /// Its place among the problem's beacons.
    pub beacon: usize,
    /// The state after a respawn there.
    pub state: State,
    /// The beacon that cannot be reached, or else it is the goal.
    pub unreachable: Option<usize>,
}

/// What the search for traps found.
#[derive(Default)]
pub struct TrapResult {
    /// At most one for each beacon.
    pub traps: Vec<Trap>,
    /// How many pairs of a beacon and a state were tried.
    pub checkpoints: usize,
    /// Whether there were more states or places than the search keeps.
    pub is_out_of_room: bool,
}

/// Something to go to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Landmark {
    Spawn,
    Goal,
    Beacon(usize),
    Switch(usize),
    /// Ground that crumbles for ever.
    Crumble(usize),
}

/// The switches that are on and the ground that is gone, of those that matter.
type Key = BTreeSet<Landmark>;

struct Node {
    at: Landmark,
    key: Key,
    state: State,
    /// The nodes that it leads to.
    next: Vec<usize>,
    reaches_goal: bool,
    is_explored: bool,
}

/// The states that can be reached from the spawn, and what leads to what.
#[derive(Default)]
struct StateGraph {
    nodes: Vec<Node>,
    /// The beacons to go to.
    beacons: Vec<usize>,
    /// A beacon to keep away from.
    avoided: Option<usize>,
    /// For each key, cells from which the landmarks listed with them cannot be reached.
    dead_ends: HashMap<Key, (BTreeSet<Landmark>, HashSet<Cell>)>,
}

struct Finder<'a> {
    problem: &'a TrapProblem<'a>,
    /// Has the beacons among its targets, so that they are among its devices.
    runner: LegRunner<'a>,
    should_continue: &'a mut dyn FnMut(usize) -> bool,
    /// The switches and the crumbling ground that tell states apart.
    relevant: Key,
    /// The same, with all that the ways found so far depend on.
    needed: Key,
    is_stopped: bool,
    result: TrapResult,
}

impl TrapProblem<'_> {
    /// Searches until every state has been tried, or `should_continue`, which is told how many
    /// places have been reached, says no.
    pub fn search(&self, should_continue: &mut dyn FnMut(usize) -> bool) -> TrapResult {
        let targets = [self.search.targets, self.beacons].concat();
        let everything = SearchProblem { targets: &targets, ..self.search };
        let index = SearchIndex::new(&everything);
        let problem = SearchProblem { targets: &[], ..self.search };
        let mut finder = Finder {
            problem: self,
            runner: LegRunner::new(&problem, &index),
            should_continue,
            relevant: Key::new(),
            needed: Key::new(),
            is_stopped: false,
            result: TrapResult::default(),
        };
        let graph = loop {
            finder.relevant = finder.needed.clone();
            let graph = finder.explore((0..self.beacons.len()).collect(), None);
            if finder.needed == finder.relevant || finder.is_stopped {
                break graph;
            }
        };
        finder.find_traps(&graph);
        finder.result
    }
}

impl StateGraph {
    /// A node and all that it leads to, by way of those that pass the test.
    fn closure(&self, from: usize, may_pass: impl Fn(&Node) -> bool) -> Vec<&Node> {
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
    fn explore(&mut self, beacons: Vec<usize>, avoided: Option<usize>) -> StateGraph {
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
        let options = Options {
            timeline: self.problem.search.timeline,
            avoided: graph.avoided,
            left_alone: switches.collect(),
            dead_ends,
            is_thorough: false,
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

    fn find_traps(&mut self, graph: &StateGraph) {
        let reached = |from| -> BTreeSet<_> {
            let nodes = graph.closure(from, |_| true);
            let goal = nodes.iter().any(|node| node.reaches_goal).then_some(Landmark::Goal);
            nodes.into_iter().map(|node| node.at).chain(goal).collect()
        };
        // What cannot be reached at all is no fault of a beacon's.
        let mut required = reached(0);
        required.retain(|it| matches!(it, Landmark::Goal | Landmark::Beacon(_)));
        let mut suspects = Vec::new();
        for (place, node) in graph.nodes.iter().enumerate() {
            if let Landmark::Beacon(beacon) = node.at {
                self.result.checkpoints += 1;
                suspects.extend(required.difference(&reached(place)).map(|&it| (it, beacon, node)));
            }
        }
        // The simplest state is the one to name.
        suspects.sort_by_key(|&(missed, _, node)| (missed, node.key.len()));
        let mut without: HashMap<usize, StateGraph> = HashMap::new();
        for &(missed, beacon, node) in &suspects {
            if self.is_stopped || self.result.traps.iter().any(|trap| trap.beacon == beacon) {
                continue;
            }
            let unreachable = match missed {
                Landmark::Beacon(other) => Some(other),
                _ => None,
            };
            if let Some(other) = unreachable {
                let beacons = suspects.iter().filter(|it| it.0 == missed).map(|it| it.1);
                let beacons = beacons.collect::<BTreeSet<_>>().into_iter().collect();
                let unlit =
                    without.entry(other).or_insert_with(|| self.explore(beacons, Some(other)));
                if !unlit.nodes.iter().any(|it| it.at == node.at && it.key == node.key) {
                    continue;
                }
            }
            if self.is_stranded(&node.state, missed) {
                self.result.traps.push(Trap { beacon, state: node.state.clone(), unreachable });
            }
        }
    }

    /// Searches as hard as can be for a landmark, with the dynamic bodies and then without.
    fn is_stranded(&mut self, state: &State, missed: Landmark) -> bool {
        let (timeline, mut cleared) = (self.problem.search.timeline, None);
        for (id, _) in
            timeline.world().solids.iter().filter(|it| it.1.body_type == BodyType::Dynamic)
        {
            cleared.get_or_insert_with(|| timeline.clone()).remove(id);
        }
        let is_missed = [timeline].into_iter().chain(&cleared).all(|timeline| {
            let options = Options {
                timeline,
                avoided: None,
                left_alone: Vec::new(),
                dead_ends: None,
                is_thorough: true,
            };
            self.find_way(state, &[missed], options).is_err()
        });
        is_missed && !self.is_stopped
    }

    /// The first of the landmarks that can be reached and the state there, or else the cells that can.
    fn find_way(
        &mut self,
        start: &State,
        sought: &[Landmark],
        Options { timeline, avoided, left_alone, dead_ends, is_thorough }: Options,
    ) -> Result<(Landmark, State), HashSet<Cell>> {
        let regions = sought
            .iter()
            .flat_map(|&it| self.regions(it).into_iter().map(move |region| (it, region)));
        let (landmarks, targets): (Vec<_>, Vec<_>) = regions.unzip();
        let mut hazards = self.problem.search.hazards.to_vec();
        hazards.extend(avoided.map(|beacon| self.problem.beacons[beacon].clone()));
        let problem = SearchProblem {
            timeline,
            start,
            targets: &targets,
            hazards: &hazards,
            must_survive: !sought
                .iter()
                .all(|it| matches!(it, Landmark::Goal | Landmark::Beacon(_))),
            is_thorough,
            ..self.problem.search
        };
        let index = SearchIndex::new(&problem);
        let mut explorer = Explorer::new(&problem, &index, self.should_continue);
        explorer.dead_ends = dead_ends;
        let way = switching::find_way(&mut explorer, &left_alone);
        self.is_stopped |= explorer.is_stopped;
        self.result.is_out_of_room |= way.is_none() && explorer.result.is_out_of_room;
        let Some(Way { legs, end, touched: Some(target) }) = way else {
            return Err(explorer.known);
        };
        self.note_devices(start, &legs, &problem, &index);
        Ok((landmarks[target], end))
    }

    fn regions(&self, landmark: Landmark) -> Vec<Region> {
        let devices = &self.runner.index.devices;
        match landmark {
            Landmark::Spawn => Vec::new(),
            Landmark::Goal => self.problem.search.targets.to_vec(),
            Landmark::Beacon(beacon) => vec![self.problem.beacons[beacon].clone()],
            Landmark::Switch(place) => {
                let switch = &self.wiring().switches[place];
                let (reach, touch) = (switch.volume.reach(), Touch::Switch(place));
                vec![Region { mount: switch.mount, presence: switch.presence, reach, touch }]
            }
            Landmark::Crumble(place) => {
                let region = |mount| Region {
                    mount,
                    presence: None,
                    reach: 1.0,
                    touch: Touch::Crumble(place),
                };
                devices.crumbles[place].guides().into_iter().map(region).collect()
            }
        }
    }

    /// Adds the switches and the crumbling ground that a way may depend on to those `needed`.
    fn note_devices(
        &mut self,
        start: &State,
        legs: &[Leg],
        problem: &SearchProblem,
        index: &SearchIndex,
    ) {
        let (wiring, devices) = (self.wiring(), &self.runner.index.devices);
        if wiring.is_empty() {
            return;
        }
        let mut runner = LegRunner::new(problem, index);
        let (mut state, mut passed) = (start.clone(), Vec::new());
        for (tick, (command, _)) in runner.record(start, legs).into_iter().enumerate() {
            runner.timeline.step(&mut state, command);
            passed.extend((tick % 4 == 0).then(|| state.clone()));
        }
        passed.push(state);
        let reach = start.player().settings.half_height() + NEAR;
        let is_passed = |device: &Device| {
            let gap = |it: &State| {
                device.distance(problem.timeline, it, it.player().motor.pose().translation)
            };
            device.has_field || passed.iter().any(|state| gap(state) < reach)
        };
        for (powered, _) in wiring.powered.iter().zip(&devices.powered).filter(|it| is_passed(it.1))
        {
            let sources = powered.sources.iter().flatten().filter(|&&it| devices.is_useful[it]);
            self.needed.extend(sources.map(|&place| Landmark::Switch(place)));
        }
        for (place, crumble) in wiring.crumbles.iter().enumerate() {
            if crumble.respawn.is_none() && is_passed(&devices.crumbles[place]) {
                self.needed.insert(Landmark::Crumble(place));
            }
        }
    }
}

impl<'a> Finder<'a> {
    fn wiring(&self) -> &'a Wiring {
        &self.problem.search.timeline.level().wiring
    }
}

/// How one search differs from another.
struct Options<'a> {
    timeline: &'a Timeline,
    /// A beacon to keep away from.
    avoided: Option<usize>,
    /// Switches not to go out of the way for.
    left_alone: Vec<usize>,
    dead_ends: Option<&'a HashSet<Cell>>,
    is_thorough: bool,
}
