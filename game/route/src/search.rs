//! Best-first search over the places where legs end.
//!
//! Places are cells, on the axes of whatever is stood on. Only the earliest arrival in each
//! cell is kept, since the character could have waited there. So time enters the search only
//! through waits, and only where something that moves will come near.

use crate::{
    SearchProblem, SearchResult,
    dodge::Dodge,
    index::{JumpRange, SearchIndex},
    leg::{Action, HOP, Leg, LegRunner, Outcome},
    moves::{CELL, Cell, Expansion, Move, SearchStats, cell},
    waits::TimedWait,
};
use planetwalk_motion::{math::Vec3, movers::Mount, solids::PartId, state::State};
use rayon::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    sync::Mutex,
};

/// One place in each cell of this size waits for movers.
const WAITING_CELL: f32 = 2.4;
/// The longest wait in one place, in seconds.
const LONGEST_WAIT: f32 = 90.0;

/// Places are expanded this many at a time, whatever the number of cores, so that the order of
/// the search does not depend on it.
const BATCH: usize = 16;
/// Bounds the memory used.
const MAX_PLACES: usize = 400_000;

/// How a place is ranked, in seconds: the time taken, the time to walk straight to a target, and a
/// cost for a second visit or a further wait. The search is greedy, and shortening makes up for it.
const TIME_TAKEN_WEIGHT: f32 = 0.5;
const TIME_TO_GO_WEIGHT: f32 = 1.5;
const SECOND_VISIT_COST: f32 = 40.0;
const WAIT_COST: f32 = 0.15;
/// The cost of a wait that is not for anything new, and of each metre of penalty in one that is.
const IDLE_WAIT_COST: f32 = 25.0;
const GAP_COST: f32 = 0.7;

struct Place {
    state: State,
    /// The place that this was reached from, and the leg that led here.
    way: Option<(usize, Leg)>,
    /// How many more ticks the character may wait, if this is the waiting place of its cell.
    wait_budget: Option<u64>,
    waits: u32,
    dodge: Option<Dodge>,
}

struct Search<'a> {
    runner: LegRunner<'a>,
    places: Vec<Place>,
    /// By rank in thousandths of a second.
    open: BinaryHeap<Reverse<(u64, usize)>>,

    waiting: HashSet<Cell>,
    stats: SearchStats,
    result: SearchResult,
    /// For each target, the distance of `result.nearest`.
    gaps: Vec<f32>,
}

pub(crate) fn search(
    problem: &SearchProblem,
    index: &SearchIndex,
    should_continue: &mut dyn FnMut(usize) -> bool,
) -> (Option<Vec<Leg>>, SearchResult) {
    let runners: Vec<_> = (0..rayon::current_num_threads())
        .map(|_| Mutex::new(LegRunner::new(problem, index)))
        .collect();
    let mut search = Search::new(problem, index);
    let mut found = search.land();
    while found.is_none()
        && !search.open.is_empty()
        && search.places.len() < MAX_PLACES
        && should_continue(search.stats.visits.len())
    {
        let batch: Vec<_> = std::iter::from_fn(|| search.open.pop())
            .take(BATCH)
            .map(|Reverse((_, place))| place)
            .collect();
        let expand = |&place: &usize| {
            let thread = rayon::current_thread_index().unwrap_or(0) % runners.len();
            let mut runner =
                runners[thread].lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            search.expand(place, &mut runner)
        };
        let expanded: Vec<_> = batch.par_iter().with_max_len(1).map(expand).collect();
        let mut winners = Vec::new();
        for (place, (moves, timed_waits, aimed_at)) in batch.into_iter().zip(expanded) {
            for part in aimed_at {
                *search.stats.aims.entry(part).or_default() += 1;
            }
            winners.extend(
                moves.into_iter().filter_map(|step| search.add_place(place, step, IDLE_WAIT_COST)),
            );
            winners.extend(timed_waits.into_iter().filter_map(|it| search.add_wait(place, it)));
        }
        found = search.soonest(winners);
    }
    let has_met_dynamic =
        runners.into_iter().any(|runner| runner.into_inner().is_ok_and(|r| r.has_met_dynamic));
    (found.map(|place| search.legs_to(place)), SearchResult { has_met_dynamic, ..search.result })
}

impl<'a> Search<'a> {
    fn new(problem: &'a SearchProblem<'a>, index: &'a SearchIndex) -> Self {
        let start = Place {
            state: problem.start.clone(),
            way: None,
            wait_budget: None,
            waits: 0,
            dodge: None,
        };
        let nearest = vec![problem.start.player().feet(); problem.targets.len()];
        Self {
            runner: LegRunner::new(problem, index),
            places: vec![start],
            open: BinaryHeap::new(),

            waiting: HashSet::new(),
            stats: SearchStats::default(),
            result: SearchResult { nearest, ..SearchResult::default() },
            gaps: vec![f32::INFINITY; problem.targets.len()],
        }
    }

    /// Takes the first leg, which for a character in the air is to come down: as it falls, or
    /// steering for a target. Returns the place if that is already a win.
    fn land(&mut self) -> Option<usize> {
        let start = self.runner.problem.start;
        let wait = Leg::new(Action::Wait { until: start.clock.tick + 1 }, Mount::default());
        let mut fallen = start.clone();
        // A walk goes on after a mere hop, and would settle for any target that it can get to.
        let is_high = !self.runner.run(&mut fallen, &wait).is_safe
            || fallen.clock.tick > start.clock.tick + 2 * u64::from(HOP);
        let steered = self.runner.problem.targets.iter().filter(|_| is_high);
        let mut winners = Vec::new();
        for leg in
            [wait].into_iter().chain(steered.map(|region| Leg::new(Action::Walk, region.mount)))
        {
            let mut end = start.clone();
            let Outcome { is_safe, has_touched, .. } = self.runner.run(&mut end, &leg);
            if is_safe {
                winners.extend(self.add_place(0, Move { leg, end, has_touched }, 0.0));
            }
        }
        self.soonest(winners)
    }

    fn soonest(&self, places: Vec<usize>) -> Option<usize> {
        places.into_iter().min_by_key(|&place| self.places[place].state.clock.tick)
    }

    fn expand(
        &self,
        index: usize,
        runner: &mut LegRunner,
    ) -> (Vec<Move>, Vec<TimedWait>, Vec<PartId>) {
        let place = &self.places[index];
        let random = fastrand::Rng::with_seed(
            runner.problem.seed ^ (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let (from, has_waited) = (&place.state, place.waits > 0);
        let mut expansion = Expansion {
            runner,
            from,
            stats: &self.stats,
            has_waited,
            dodge: place.dodge,
            random,
            moves: Vec::new(),
            aimed_at: Vec::new(),
        };
        expansion.explore();
        if let Some(wait_budget) = place.wait_budget.filter(|_| self.runner.problem.is_thorough) {
            expansion.wait(wait_budget);
        }
        let is_new = place.wait_budget.is_some() && !has_waited;
        let timed_waits = if is_new { expansion.plan_waits() } else { Vec::new() };
        (expansion.moves, timed_waits, expansion.aimed_at)
    }

    fn add_wait(
        &mut self,
        parent: usize,
        TimedWait { wait, solid, gap, dodge }: TimedWait,
    ) -> Option<usize> {
        let cost = GAP_COST * self.stats.penalty(solid, gap);
        *self.stats.timed_waits.entry(solid).or_default() += 1;
        let winner = self.add_place(parent, wait, cost);
        let place = self.places.last_mut()?;
        place.wait_budget = None;
        place.dodge = dodge;
        winner
    }

    /// Adds the end of a move, with a cost if it is a wait. Returns its place if it touched a
    /// target.
    fn add_place(
        &mut self,
        parent: usize,
        Move { leg, end, has_touched }: Move,
        mut cost: f32,
    ) -> Option<usize> {
        let (problem, timeline) = (self.runner.problem, &self.runner.timeline);
        let (spot, ground) = (
            self.runner.spot(&end, end.player().feet()),
            end.player().motor.ground().map(|ground| ground.part),
        );
        let before = &self.places[parent];
        let dodge = before.dodge.filter(|dodge| dodge.covers(spot));
        let cell = |size| cell(&end, spot, size, dodge);
        let is_wait = matches!(leg.action, Action::Wait { .. }) && parent != 0;

        let (wait_budget, waits) = if is_wait {
            (
                before
                    .wait_budget
                    .map(|left| left.saturating_sub(end.clock.tick - before.state.clock.tick)),
                before.waits + 1,
            )
        } else {
            let visits = self.stats.visits.entry(cell(CELL)).or_default();
            if *visits >= problem.visits() && !has_touched {
                return None;
            }
            cost = f32::from(*visits) * SECOND_VISIT_COST;
            *visits = visits.saturating_add(1);
            if *visits == 1 {
                self.result
                    .ground
                    .push(timeline.place(spot, timeline.idle().now().at(0)).translation);
                if let Some(part) = ground {
                    *self.stats.landings.entry(part).or_default() += 1;
                    self.stats.stood_on.insert(part.solid);
                }
            }
            let waits_here =
                self.waiting.insert(cell(if dodge.is_some() { CELL } else { WAITING_CELL }));
            (waits_here.then_some((LONGEST_WAIT / timeline.dt()) as u64), 0)
        };

        let mut to_go = f32::MAX;
        for ((region, gap), nearest) in
            problem.targets.iter().zip(&mut self.gaps).zip(&mut self.result.nearest)
        {
            let target: Vec3 = timeline.place(region.mount, end.now()).translation;
            let distance = target.distance(end.player().feet());
            to_go = to_go.min(distance / JumpRange::of(&end).speed);
            if distance < *gap {
                *gap = distance;
                *nearest = end.player().feet();
            }
        }
        let taken = (end.clock.tick - problem.start.clock.tick) as f32 * timeline.dt();
        let rank =
            TIME_TAKEN_WEIGHT * taken + TIME_TO_GO_WEIGHT * to_go + WAIT_COST * waits as f32 + cost;
        self.places.push(Place { state: end, way: Some((parent, leg)), wait_budget, waits, dodge });
        let index = self.places.len() - 1;
        self.open.push(Reverse(((rank * 1000.0) as u64, index)));
        has_touched.then_some(index)
    }

    fn legs_to(&self, place: usize) -> Vec<Leg> {
        let ways =
            std::iter::successors(self.places[place].way, |(parent, _)| self.places[*parent].way);
        let mut legs: Vec<_> = ways.map(|(_, leg)| leg).collect();
        legs.reverse();
        legs
    }
}
