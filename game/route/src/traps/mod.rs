//! Looking for traps: beacons at which a player can be stranded.
//!
//! A beacon is a trap in some state of the switches if, after a respawn there, the goal cannot be
//! reached, or another beacon that may still be unlit cannot. If none is, then every run can be
//! finished: lighting any beacon leads to another that is no trap.
//!
//! The states are found by going from each beacon and switch to every other. Only the switches and
//! the crumbling ground that matter tell states apart: those whose devices some way passes near.
//! That set starts empty, and grows until the ways that are found add nothing to it.

mod states;
mod ways;

use self::{
    states::StateGraph,
    ways::{Effort, Key, Landmark, Options},
};
use crate::{
    index::SearchIndex,
    leg::LegRunner,
    problem::{Region, SearchProblem},
};
use planetwalk_motion::{math::Vec3, power::Wiring, solids::BodyType, state::State};
use std::collections::{BTreeSet, HashMap};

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

impl<'a> Finder<'a> {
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
                effort: Effort::Thorough,
            };
            self.find_way(state, &[missed], options).is_err()
        });
        is_missed && !self.is_stopped
    }

    fn wiring(&self) -> &'a Wiring {
        &self.problem.search.timeline.level().wiring
    }
}
