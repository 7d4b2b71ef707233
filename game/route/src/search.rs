//! Best-first search over the places where legs end, from one state of the switches.
//!
//! Places are cells, on the axes of whatever is stood on. Only the earliest arrival in each
//! cell is kept, since the character could have waited there. So time enters the search only
//! through waits, and only where something will change.
//!
//! Playing a leg is nearly all of the cost. So the queue holds legs, ranked by where they should
//! end, and each is played only when it is the most promising.

use crate::{
    cells::{Area, CELL, Cell, SearchStats, Visits, count},
    dodge::Dodge,
    index::{JumpRange, SearchIndex},
    leg::{Action, HOP, Leg, LegRunner, Outcome},
    moves::{Candidate, Expansion, Purpose},
    problem::{SearchProblem, SearchResult},
};
use planetwalk_motion::{math::Vec3, movers::Mount, power::Mode, state::State};
use rayon::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// One place in each cell of this size waits for movers.
const WAITING_CELL: f32 = 2.4;
/// The longest wait in one place, in seconds.
const LONGEST_WAIT: f32 = 90.0;

/// Legs are played this many at a time, whatever the number of cores, so that the order of the
/// search does not depend on it. A long search takes more at once.
const SMALLEST_BATCH: usize = 4;
const LARGEST_BATCH: usize = 64;
/// Bounds the memory used.
const MAX_PLACES: usize = 200_000;
/// A quick search gives up after this many legs that got it no nearer and to no new ground.
const PATIENCE: u32 = 160;
/// While a timer runs, a cell is entered again by an arrival that is this many ticks earlier.
const EARLIER: u64 = 10;

/// How a leg is ranked, in seconds: the time taken, the time to walk straight to a guide, and the
/// costs below. The search is greedy, and shortening makes up for it.
const TIME_TAKEN_WEIGHT: f32 = 0.5;
const TIME_TO_GO_WEIGHT: f32 = 1.5;
const SECOND_VISIT_COST: f32 = 40.0;
const WAIT_COST: f32 = 0.15;
/// For each earlier leg that was aimed at the same area. This gets the search out of dead ends.
const REPEAT_COST: f32 = 0.5;
/// For having worked a switch on the way, which may do harm.
const SWITCHED_COST: f32 = 4.0;
/// In a quick search, for being on ground that an earlier search has been over.
const KNOWN_GROUND_COST: f32 = 1e4;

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
    /// One for each thread.
    runners: Vec<Mutex<LegRunner<'a>>>,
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

struct Place {
    state: State,
    /// The place that this was reached from, and the leg that led here.
    way: Option<(usize, Leg)>,
    /// How many more ticks the character may wait, if this is the waiting place of its cell.
    wait_budget: Option<u64>,
    waits: u32,
    dodge: Option<Dodge>,
    has_switched: bool,
    is_new_ground: bool,
    /// Added to the rank of each leg from here.
    cost: f32,
}

/// A leg in the queue.
struct Queued {
    from: usize,
    candidate: Candidate,
    /// Without the cost of the legs that were aimed at its area.
    rank: f32,
}

/// A leg that has been played.
struct Attempt {
    leg: Leg,
    outcome: Outcome,
    end: State,
    /// It ends safely, somewhere new, and is as forgiving as it must be.
    is_useful: bool,
}

struct Search<'a, 'b> {
    explorer: &'a mut Explorer<'b>,
    task: Task<'a>,
    /// Where to head on known ground, in a quick search.
    guides: Vec<Mount>,
    places: Vec<Place>,
    queued: Vec<Queued>,
    /// By rank in thousandths of a second.
    open: BinaryHeap<Reverse<(i64, usize)>>,
    waiting: HashSet<Cell>,
    stats: SearchStats,
    findings: Findings,
    played: usize,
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
        let runner = |_| Mutex::new(LegRunner::new(problem, index));
        Self {
            runner: LegRunner::new(problem, index),
            runners: (0..rayon::current_num_threads()).map(runner).collect(),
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
        self.searches += 1;
        let switches = &self.runner.timeline.level().wiring.switches;
        let guides = match task {
            Task::Flood => Vec::new(),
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
            open: BinaryHeap::new(),
            waiting: HashSet::new(),
            stats: SearchStats::default(),
            findings,
            played: 0,
            nearest: f32::INFINITY,
            fruitless: 0,
        };
        search.land(start);
        while !search.is_over() {
            search.play_batch();
        }
        search.findings
    }

    pub fn into_result(self) -> SearchResult {
        let has_met_dynamic = self.runners.iter().any(|runner| lock(runner).has_met_dynamic);
        SearchResult {
            has_met_dynamic: has_met_dynamic || self.runner.has_met_dynamic,
            ..self.result
        }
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Search<'_, '_> {
    fn is_over(&mut self) -> bool {
        let explorer = &mut *self.explorer;
        let is_full = self.places.len() >= MAX_PLACES;
        explorer.result.is_out_of_room |= is_full;
        explorer.is_stopped |= !(explorer.should_continue)(explorer.known.len());
        let is_on_known_ground = |&Reverse((_, next)): &_| {
            let next: &Queued = &self.queued[next];
            !self.places[next.from].is_new_ground
        };
        let is_done = match self.task {
            Task::Flood => false,
            Task::Switch(place) if self.findings.switches[place].is_some() => true,
            _ => self.fruitless > PATIENCE && self.open.peek().is_some_and(is_on_known_ground),
        };
        self.findings.win.is_some()
            || self.open.is_empty()
            || is_done
            || is_full
            || explorer.is_stopped
    }

    /// Takes the first leg, which for a character in the air is to come down: as it falls, or
    /// steering for a target.
    fn land(&mut self, start: &State) {
        self.places.push(Place {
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
                self.add_place(0, first, Attempt { leg, outcome, end, is_useful: true });
            }
        }
    }

    fn play_batch(&mut self) {
        let size = (self.played / 16).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        let batch: Vec<_> = std::iter::from_fn(|| self.pop()).take(size).collect();
        let (runners, places, stats) = (&self.explorer.runners, &self.places, &self.stats);
        let play = |&(from, candidate): &(usize, Candidate)| {
            let thread = rayon::current_thread_index().unwrap_or(0) % runners.len();
            attempt(&mut lock(&runners[thread]), stats, &places[from], candidate.leg)
        };
        let attempts: Vec<_> = batch.par_iter().with_max_len(1).map(play).collect();
        for ((from, candidate), attempt) in batch.into_iter().zip(attempts) {
            self.played += 1;
            self.fruitless += u32::from(!self.places[from].is_new_ground);
            let (outcome, last_tick) = (attempt.outcome, attempt.end.clock.tick);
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

    /// The most promising leg that is still worth playing, with the place that it starts from.
    fn pop(&mut self) -> Option<(usize, Candidate)> {
        loop {
            let Reverse((queued_at, index)) = self.open.pop()?;
            let Queued { from, candidate, .. } = self.queued[index];
            if !self.is_worth_playing(index) {
                continue;
            }
            let rank = self.rank_now(&self.queued[index]);
            if rank > queued_at && self.open.peek().is_some_and(|next| rank > next.0.0) {
                self.open.push(Reverse((rank, index)));
                continue;
            }
            *self.stats.tries.entry(Area::new(candidate.estimate)).or_default() += 1;
            match candidate.purpose {
                Purpose::Collider(part) => *self.stats.aims.entry(part).or_default() += 1,
                Purpose::TimedWait { solid, .. } => {
                    *self.stats.timed_waits.entry(solid).or_default() += 1;
                }
                _ => {}
            }
            return Some((from, candidate));
        }
    }

    fn is_worth_playing(&self, index: usize) -> bool {
        let Queued { from, candidate, .. } = &self.queued[index];
        let from = &self.places[*from];
        // Now and then a known cell is entered again, in case a better corner of it is found.
        let is_lucky = index.is_multiple_of(13);
        let is_open = || {
            let cell = Cell::new(&from.state, candidate.estimate, CELL, from.dodge);
            let visits = self.stats.visits.get(&cell);
            visits.is_none_or(|it| {
                is_better(it, &from.state, from.has_switched, &self.explorer.runner)
            })
        };
        match candidate.purpose {
            Purpose::Stride { .. } => is_lucky || from.waits > 0 || is_open(),
            Purpose::LongStride => {
                is_open() && count(&self.stats.tries, &Area::new(candidate.estimate)) < 3
            }
            Purpose::Collider(part) => is_lucky || count(&self.stats.landings, &part) < 6,
            Purpose::Switch(place) => self.findings.switches[place].is_none(),
            _ => true,
        }
    }

    fn rank_now(&self, Queued { candidate, rank, .. }: &Queued) -> i64 {
        let repeats = count(&self.stats.tries, &Area::new(candidate.estimate));
        ((rank + REPEAT_COST * repeats as f32) * 1000.0) as i64
    }

    /// Queues the legs from a place that `list` names.
    fn queue(&mut self, from: usize, list: impl FnOnce(&mut Expansion)) {
        let (place, runner) = (&self.places[from], &self.explorer.runner);
        let unique = (self.queued.len() as u64) ^ self.explorer.searches << 32;
        let mut expansion = Expansion {
            runner,
            from: &place.state,
            stats: &self.stats,
            has_waited: place.waits > 0,
            dodge: place.dodge,
            random: fastrand::Rng::with_seed(
                runner.problem.seed ^ unique.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            ),
            candidates: Vec::new(),
        };
        list(&mut expansion);
        for candidate in expansion.candidates {
            let queued =
                Queued { from, candidate, rank: self.rank(&self.places[from], &candidate) };
            self.open.push(Reverse((self.rank_now(&queued), self.queued.len())));
            self.queued.push(queued);
        }
    }

    fn rank(&self, from: &Place, candidate: &Candidate) -> f32 {
        let (timeline, state) = (&self.explorer.runner.timeline, &from.state);
        let (speed, now) = (JumpRange::of(state).speed, state.now());
        let distance =
            timeline.place(candidate.estimate, now).translation.distance(state.player().feet());
        let ends = match candidate.leg.action {
            Action::Wait { until } => until,
            _ => now.clock.tick + (distance / speed / timeline.dt()) as u64,
        };
        let at = timeline.place(candidate.estimate, now.at(ends)).translation;
        let to_go = self.guide(from, ends, at).map_or(0.0, |guide| guide.distance(at) / speed);
        let taken = (ends - self.places[0].state.clock.tick) as f32 * timeline.dt();
        let own_cost = match (self.task, candidate.purpose) {
            (Task::Switch(wanted), Purpose::Switch(place)) if wanted == place => -1.0,
            _ => candidate.cost,
        };
        TIME_TAKEN_WEIGHT * taken + TIME_TO_GO_WEIGHT * to_go + from.cost + own_cost
    }

    /// The nearest point to `at` that a leg from a place should head for, as it is at `tick`.
    fn guide(&self, from: &Place, tick: u64, at: Vec3) -> Option<Vec3> {
        let (runner, moment) = (&self.explorer.runner, from.state.now().at(tick));
        let is_guided = match self.task {
            Task::Flood => false,
            Task::Switch(_) => true,
            Task::Probe(_) => !from.is_new_ground,
        };
        let targets = runner.problem.targets.iter().filter(|_| !is_guided).map(|it| it.mount);
        let guides = self.guides.iter().copied().filter(|_| is_guided).chain(targets);
        let points = guides.map(|mount| runner.timeline.place(mount, moment).translation);
        points.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
    }

    /// Adds the end of a leg, unless its cell has been entered as well already.
    fn add_place(&mut self, parent: usize, candidate: Candidate, attempt: Attempt) {
        let Attempt { leg, outcome, end, .. } = attempt;
        let way = |search: &Self, end: &State| {
            let legs = search.legs_to(parent).into_iter().chain([leg]).collect();
            Some(Way { legs, end: end.clone(), touched: outcome.touched })
        };
        if outcome.touched.is_some() {
            if self.findings.win.as_ref().is_none_or(|it| end.clock.tick < it.end.clock.tick) {
                self.findings.win = way(self, &end);
            }
            return;
        }
        // A plate that has been walked over is no use.
        let is_worked = |&it: &usize| {
            let mode = self.explorer.runner.timeline.level().wiring.switches[it].mode;
            end.power.switches[it].is_on || mode == Mode::Toggle
        };
        if let Some(switch) = outcome.switched.filter(is_worked)
            && self.findings.switches[switch].is_none()
        {
            self.findings.switches[switch] = way(self, &end);
        }
        let Some(place) = self.new_place(parent, candidate, (leg, outcome), end) else { return };
        self.explorer.runner.timeline.show_fields(&place.state);
        let (feet, tick) = (place.state.player().feet(), place.state.clock.tick);
        let guide = self.guide(&place, tick, feet);
        let gap = guide.map_or(f32::INFINITY, |guide| guide.distance(feet));
        if !place.is_new_ground && gap < self.nearest - 0.5 {
            (self.nearest, self.fruitless) = (gap, 0);
        }
        if !self.findings.switches.is_empty() && !matches!(self.task, Task::Switch(_)) {
            let Place { is_new_ground, has_switched, .. } = place;
            let state = place.state.clone();
            self.findings.visited.push(Visit { state, is_new_ground, has_switched });
        }
        let (wait_budget, has_waited) = (place.wait_budget, place.waits > 0);
        self.places.push(place);
        self.queue(self.places.len() - 1, |expansion| {
            expansion.explore(guide);
            if let Some(budget) = wait_budget.filter(|_| expansion.runner.problem.is_thorough) {
                expansion.wait(budget);
            }
            if wait_budget.is_some() && !has_waited {
                expansion.plan_waits();
            }
        });
    }

    fn new_place(
        &mut self,
        parent: usize,
        candidate: Candidate,
        (leg, outcome): (Leg, Outcome),
        state: State,
    ) -> Option<Place> {
        let (before, runner) = (&self.places[parent], &self.explorer.runner);
        let spot = runner.spot(&state, state.player().feet());
        let has_switched = before.has_switched || outcome.switched.is_some();
        let dodge = before.dodge.filter(|dodge| dodge.covers(spot));
        let (way, waited) = (Some((parent, leg)), state.clock.tick - before.state.clock.tick);
        let is_new_ground = before.is_new_ground;
        let mut place = Place {
            state,
            way,
            wait_budget: None,
            waits: 0,
            dodge,
            has_switched,
            is_new_ground,
            cost: 0.0,
        };
        match candidate.purpose {
            Purpose::TimedWait { dodge, .. } => {
                (place.waits, place.dodge) = (before.waits + 1, dodge);
                place.cost = candidate.cost;
            }
            Purpose::IdleWait => {
                place.waits = before.waits + 1;
                place.wait_budget = before.wait_budget.map(|left| left.saturating_sub(waited));
                place.cost = candidate.cost + WAIT_COST * place.waits as f32;
            }
            _ => self.enter_cell(&mut place, spot)?,
        }
        place.cost += if has_switched { SWITCHED_COST } else { 0.0 };
        if matches!(self.task, Task::Probe(_)) && !place.is_new_ground {
            place.cost += KNOWN_GROUND_COST;
        }
        Some(place)
    }

    /// Counts a place's visit to its cell, unless the cell has had enough.
    fn enter_cell(&mut self, place: &mut Place, spot: Mount) -> Option<()> {
        let (state, has_switched) = (&place.state, place.has_switched);
        let cell = Cell::new(state, spot, CELL, place.dodge);
        let runner = &self.explorer.runner;
        let old = self.stats.visits.get(&cell).copied();
        let is_dead_end = self.explorer.dead_ends.is_some_and(|cells| cells.contains(&cell));
        if is_dead_end || !may_enter(old.as_ref(), state, has_switched, runner) {
            return None;
        }
        let is_again = old.is_some_and(|old| !is_better(&old, state, has_switched, runner));
        let count = old.map_or(0, |old| old.count) + u8::from(is_again || old.is_none());
        if is_again && !is_on_changing_ground(state, runner) {
            place.cost = f32::from(count - 1) * SECOND_VISIT_COST;
        }
        let visits = Visits {
            count,
            earliest: old.map_or(u64::MAX, |old| old.earliest).min(state.clock.tick),
            has_switched: has_switched && old.is_none_or(|old| old.has_switched),
        };
        self.stats.visits.insert(cell, visits);
        let ground = state.player().motor.ground().map(|ground| ground.part);
        if let Some(part) = ground.filter(|_| old.is_none()) {
            *self.stats.landings.entry(part).or_default() += 1;
            self.stats.stood_on.insert(part.solid);
        }
        let size = if place.dodge.is_some() { CELL } else { WAITING_CELL };
        let is_first = self.waiting.insert(Cell::new(state, spot, size, place.dodge));
        // What is worth waiting for depends on the switches, and on when the ground will go.
        let is_other = is_on_changing_ground(state, runner)
            || (old.is_some() && !is_again)
            || (has_switched && spot.carrier.is_some());
        if ground.is_some() && (is_first || is_other) {
            place.wait_budget = Some((LONGEST_WAIT / runner.timeline.dt()) as u64);
        }
        // A search for a switch does not go over new ground, so must not mark it as known.
        place.is_new_ground =
            !matches!(self.task, Task::Switch(_)) && self.explorer.known.insert(cell);
        if place.is_new_ground {
            self.explorer.note_ground(state, spot);
        }
        Some(())
    }

    fn legs_to(&self, place: usize) -> Vec<Leg> {
        let ways =
            std::iter::successors(self.places[place].way, |(parent, _)| self.places[*parent].way);
        let mut legs: Vec<_> = ways.map(|(_, leg)| leg).collect();
        legs.reverse();
        legs
    }
}

/// Whether an arrival in a cell that has had these visits is kept.
fn may_enter(
    visits: Option<&Visits>,
    state: &State,
    has_switched: bool,
    runner: &LegRunner,
) -> bool {
    visits.is_none_or(|visits| {
        // There the character cannot wait, so a later arrival may be the better.
        let more = if is_on_changing_ground(state, runner) { 2 } else { 0 };
        visits.count < runner.problem.visits() + more
            || is_better(visits, state, has_switched, runner)
    })
}

/// Whether an arrival is better than a cell's earlier ones: it has left the switches alone, or it
/// is sooner while a timer runs.
fn is_better(visits: &Visits, state: &State, has_switched: bool, runner: &LegRunner) -> bool {
    let is_sooner = state.clock.tick + EARLIER < visits.earliest;
    (visits.has_switched && !has_switched)
        || (is_sooner && state.power.is_counting(&runner.timeline.level().wiring))
}

/// Whether the character stands on ground that crumbles, or that a clock takes away.
fn is_on_changing_ground(state: &State, runner: &LegRunner) -> bool {
    let (wiring, solids) = (&runner.timeline.level().wiring, &runner.timeline.world().solids);
    let ground = state.player().motor.ground().filter(|_| !wiring.removables.is_empty());
    ground.and_then(|ground| solids.part(ground.part)).is_some_and(|part| {
        wiring.removables_over(part.presence).any(|removable| {
            removable.crumble.is_some() || removable.powered.is_some_and(|it| wiring.is_clocked(it))
        })
    })
}

/// Plays a leg from a place.
fn attempt(runner: &mut LegRunner, stats: &SearchStats, from: &Place, leg: Leg) -> Attempt {
    let (leg, mut end) = (runner.with_margin(&from.state, leg), from.state.clone());
    let outcome = runner.run(&mut end, &leg);
    let spot = runner.spot(&end, end.player().feet());
    let is_event = outcome.touched.or(outcome.switched).is_some();
    let is_new = is_event || matches!(leg.action, Action::Wait { .. }) || {
        let visits = stats.visits.get(&Cell::new(&end, spot, CELL, from.dodge));
        may_enter(visits, &end, from.has_switched, runner)
    };
    if !(outcome.is_safe && is_new) {
        return Attempt { leg, outcome, end, is_useful: false };
    }
    // A walk to where a jump lands is far cheaper to try than the jump is to prove forgiving.
    if runner.problem.is_forgiving && leg.action == Action::Jump && !is_event {
        let (leg, mut end) = (Leg::new(Action::Walk, spot), from.state.clone());
        let outcome = runner.run(&mut end, &leg);
        if outcome.is_safe && runner.is_at(&end, spot) {
            return Attempt { leg, outcome, end, is_useful: true };
        }
    }
    Attempt { is_useful: runner.allows(&from.state, leg), leg, outcome, end }
}
