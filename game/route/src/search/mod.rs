//! Best-first search over the places where legs end, from one state of the switches.
//!
//! Places are cells, on the axes of whatever is stood on. A cell keeps the first arrival that is
//! found, and others only as `places::may_enter` allows. So time enters the search mainly
//! through waits, and only where something will change.
//!
//! Playing a leg is nearly all of the cost. So the queue holds legs, ranked by where they should
//! end, and each is played only when it is the most promising.

mod attempt;
mod open_list;
mod places;
mod queue;

use self::{
    attempt::{Attempt, attempt},
    open_list::OpenList,
    places::Place,
    queue::Queued,
};
use crate::{
    cells::{Cell, SearchStats},
    index::SearchIndex,
    leg::{Action, HOP, Leg, LegRunner},
    moves::{Candidate, Purpose},
    pool::RunnerPool,
    problem::{SearchProblem, SearchResult},
};
use planetwalk_motion::{movers::Mount, state::State};
use std::collections::HashSet;

/// Legs are played this many at a time, whatever the number of cores, so that the order of the
/// search does not depend on it. A long search takes more at once.
const SMALLEST_BATCH: usize = 4;
const LARGEST_BATCH: usize = 64;
/// A leg that leads nowhere counts as one more try for each this many ticks, since falls are long.
const TICKS_PER_TRY: u32 = 60;
/// Bounds the memory used.
const MAX_PLACES: usize = 200_000;
/// A quick search gives up after this many legs that got it no nearer and to no new ground.
const PATIENCE: u32 = 160;

/// A race gives up after this many legs, and tries to beat its first win for this many more.
const RACE_LEGS: usize = 3000;
const LEGS_AFTER_RACE_WIN: usize = 700;

/// Legs, and the state that they end in.
#[derive(Clone)]
pub(crate) struct Way {
    pub legs: Vec<Leg>,
    pub end: State,
    /// The target that they touch.
    pub touched: Option<usize>,
}

/// What one search is for. Touching one of the problem's targets ends any.
#[derive(Clone, Copy)]
pub(crate) enum Task<'a> {
    /// Going everywhere that can be reached.
    Flood,
    /// A quick search for a way to work the switch at this place in the wiring.
    Switch(usize),
    /// A quick search for new ground near these points, and then all of that ground.
    Probe(&'a [Mount]),
    /// A quick search for the quickest way.
    Race,
}

/// What one search found.
#[derive(Default)]
pub(crate) struct Findings {
    pub win: Option<Way>,
    /// The first way to work each switch.
    pub switches: Vec<Option<Way>>,
    /// Where the character stood, for the places on new ground and those of a flood or a probe.
    pub visited: Vec<Visit>,
}

pub(crate) struct Visit {
    pub state: State,
    pub is_new_ground: bool,
    pub has_switched: bool,
}

/// Runs the searches for one problem, and keeps what they have in common.
pub(crate) struct Explorer<'a> {
    pub runner: LegRunner<'a>,
    pub pool: RunnerPool<'a>,
    should_continue: &'a mut dyn FnMut(usize) -> bool,
    pub is_stopped: bool,
    /// Every cell that has been entered.
    pub known: HashSet<Cell>,
    /// Cells from which no target can be reached.
    pub dead_ends: Option<&'a HashSet<Cell>>,
    pub result: SearchResult,
    /// For each target, the distance of `result.nearest`.
    gaps: Vec<f32>,
    searches: u64,
}

struct Search<'a, 'b> {
    explorer: &'a mut Explorer<'b>,
    task: Task<'a>,
    /// Where to head on known ground, in a quick search.
    guides: Vec<Mount>,
    places: Vec<Place>,
    queued: Vec<Queued>,
    open: OpenList,
    waiting: HashSet<Cell>,
    stats: SearchStats,
    findings: Findings,
    played: usize,
    /// Once there is a win, how many legs will have been played when the search ends.
    ends_at: Option<usize>,
    /// The least distance to a guide, and the legs played since that or new ground.
    nearest: f32,
    fruitless: u32,
}

impl<'a> Explorer<'a> {
    pub fn new(
        problem: &'a SearchProblem<'a>,
        index: &'a SearchIndex,
        should_continue: &'a mut dyn FnMut(usize) -> bool,
    ) -> Self {
        let nearest = vec![problem.start.player().feet(); problem.targets.len()];
        Self {
            runner: LegRunner::new(problem, index),
            pool: RunnerPool::new(problem, index),
            should_continue,
            is_stopped: false,
            known: HashSet::new(),
            dead_ends: None,
            result: SearchResult { nearest, ..SearchResult::default() },
            gaps: vec![f32::INFINITY; problem.targets.len()],
            searches: 0,
        }
    }

    pub fn search(&mut self, start: &State, task: Task) -> Findings {
        self.search_from(std::slice::from_ref(start), task)
    }

    /// A way that is found begins at one of the starts.
    pub fn search_from(&mut self, starts: &[State], task: Task) -> Findings {
        self.searches += 1;
        let switches = &self.runner.timeline.level().wiring.switches;
        let guides = match task {
            Task::Flood | Task::Race => Vec::new(),
            Task::Switch(place) => vec![switches[place].mount],
            Task::Probe(guides) => guides.to_vec(),
        };
        let findings = Findings { switches: vec![None; switches.len()], ..Findings::default() };
        let mut search = Search {
            explorer: self,
            task,
            guides,
            places: Vec::new(),
            queued: Vec::new(),
            open: OpenList::default(),
            waiting: HashSet::new(),
            stats: SearchStats::default(),
            findings,
            played: 0,
            ends_at: None,
            nearest: f32::INFINITY,
            fruitless: 0,
        };
        starts.iter().for_each(|start| search.land(start));
        while !search.is_over() {
            search.play_batch();
        }
        search.findings
    }

    pub fn into_result(self) -> SearchResult {
        let has_met_dynamic = self.pool.has_met_dynamic() || self.runner.has_met_dynamic;
        SearchResult { has_met_dynamic, ..self.result }
    }

    fn note_ground(&mut self, state: &State, spot: Mount) {
        let (problem, timeline) = (self.runner.problem, &self.runner.timeline);
        let feet = state.player().feet();
        self.result.ground.push(timeline.place(spot, state.now().at(0)).translation);
        let nearest = self.gaps.iter_mut().zip(&mut self.result.nearest);
        for (target, (gap, nearest)) in problem.targets.iter().zip(nearest) {
            let distance = timeline.place(target.mount, state.now()).translation.distance(feet);
            if distance < *gap {
                (*gap, *nearest) = (distance, feet);
            }
        }
    }
}

impl Search<'_, '_> {
    fn is_over(&mut self) -> bool {
        let explorer = &mut *self.explorer;
        let is_full = self.places.len() >= MAX_PLACES;
        explorer.result.is_out_of_room |= is_full;
        explorer.is_stopped |= !(explorer.should_continue)(explorer.known.len());
        let is_on_known_ground = |next: usize| !self.places[self.queued[next].from].is_new_ground;
        let is_done = match self.task {
            Task::Flood => false,
            Task::Race => self.ends_at.is_none() && self.played >= RACE_LEGS,
            Task::Switch(place) if self.findings.switches[place].is_some() => true,
            _ => self.fruitless > PATIENCE && self.open.firsts().all(is_on_known_ground),
        };
        self.ends_at.is_some_and(|played| self.played >= played)
            || self.open.firsts().next().is_none()
            || is_done
            || is_full
            || explorer.is_stopped
    }

    /// Takes the first leg, which for a character in the air is to come down: as it falls, or
    /// steering for a target.
    fn land(&mut self, start: &State) {
        let root = self.places.len();
        self.places.push(Place {
            first_tick: start.clock.tick,
            touched: None,
            followers: 0,
            state: start.clone(),
            way: None,
            wait_budget: None,
            waits: 0,
            dodge: None,
            has_switched: false,
            is_new_ground: false,
            cost: 0.0,
        });
        let runner = &mut self.explorer.runner;
        let wait = Leg::new(Action::Wait { until: start.clock.tick + 1 }, Mount::default());
        let mut fallen = start.clone();
        // A walk goes on after a mere hop, and would settle for any target that it can get to.
        let is_high = !runner.run(&mut fallen, &wait).is_safe
            || fallen.clock.tick > start.clock.tick + 2 * u64::from(HOP);
        let steered = runner.problem.targets.iter().filter(|_| is_high);
        for leg in [wait].into_iter().chain(steered.map(|it| Leg::new(Action::Walk, it.mount))) {
            let mut end = start.clone();
            let outcome = self.explorer.runner.run(&mut end, &leg);
            if outcome.is_safe {
                let first =
                    Candidate { leg, purpose: Purpose::Variant, estimate: leg.toward, cost: 0.0 };
                self.add_place(root, first, Attempt { leg, outcome, end, is_useful: true });
            }
        }
    }

    fn play_batch(&mut self) {
        let size = (self.played / 32).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        let batch: Vec<_> = std::iter::from_fn(|| self.pop()).take(size).collect();
        let (places, stats) = (&self.places, &self.stats);
        let attempts = self.explorer.pool.map(&batch, |runner, &(_, from, candidate)| {
            attempt(runner, stats, &places[from], candidate.leg)
        });
        for ((kind, from, candidate), attempt) in batch.into_iter().zip(attempts) {
            self.played += 1;
            self.fruitless += u32::from(!self.places[from].is_new_ground);
            let (outcome, last_tick) = (attempt.outcome, attempt.end.clock.tick);
            let ticks = last_tick - self.places[from].state.clock.tick;
            self.open.charge(kind, Some(ticks));
            if !attempt.is_useful {
                *self.stats.tries.entry(self.aim(from, &candidate)).or_default() +=
                    ticks as u32 / TICKS_PER_TRY;
            }
            self.queue(from, |expansion| match candidate.leg.action {
                Action::Wait { .. } if !outcome.is_safe => {
                    expansion.wait_to_dodge(candidate, last_tick)
                }
                _ => expansion.vary(candidate, outcome),
            });
            if attempt.is_useful {
                self.add_place(from, candidate, attempt);
            }
        }
    }
}
