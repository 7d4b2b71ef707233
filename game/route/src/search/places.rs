//! Which ends of legs are kept as places to go on from.

use super::{LEGS_AFTER_RACE_WIN, Search, Task, Visit, Way, attempt::Attempt};
use crate::{
    cells::{CELL, Cell, Pace, Visits},
    dodge::Dodge,
    leg::{Leg, LegRunner, Outcome},
    moves::{Candidate, Purpose},
};
use planetwalk_motion::{movers::Mount, power::Mode, state::State};

/// One place in each cell of this size waits for movers.
const WAITING_CELL: f32 = 2.4;
/// The longest wait in one place, in seconds.
const LONGEST_WAIT: f32 = 90.0;
/// While a timer runs or a door closes, a cell is entered again by an arrival that is this many
/// ticks earlier.
const EARLIER: u64 = 10;

const LEGS_AFTER_OVERSHOOT: usize = 150;
/// The most places that are kept for coming down after each touch of a target on a rope.
const MAX_FOLLOWERS: u32 = 40;

/// The costs of a place, in seconds.
const SECOND_VISIT_COST: f32 = 40.0;
const WAIT_COST: f32 = 0.15;
/// For having touched a target, and only having to come down.
const TOUCHED_COST: f32 = -10.0;
/// For having worked a switch on the way, which may do harm.
const SWITCHED_COST: f32 = 4.0;
/// In a quick search, for being on ground that an earlier search has been over.
const KNOWN_GROUND_COST: f32 = 1e4;

pub(super) struct Place {
    pub state: State,
    /// Of the start that it was reached from.
    pub first_tick: u64,
    /// The target that has been touched on a rope, so that any safe ground now wins.
    pub touched: Option<usize>,
    /// How many places have come after this one, if it is the first that has `touched`.
    pub followers: u32,
    /// The place that this was reached from, and the leg that led here.
    pub way: Option<(usize, Leg)>,
    /// How many more ticks the character may wait, if this is the waiting place of its cell.
    pub wait_budget: Option<u64>,
    pub waits: u32,
    pub dodge: Option<Dodge>,
    pub has_switched: bool,
    pub is_new_ground: bool,
    /// Added to the rank of each leg from here.
    pub cost: f32,
}

impl Search<'_, '_> {
    /// Adds the end of a leg, unless its cell has been entered as well already.
    pub(super) fn add_place(&mut self, parent: usize, candidate: Candidate, attempt: Attempt) {
        let Attempt { leg, outcome, end, .. } = attempt;
        let outcome =
            Outcome { touched: self.places[parent].touched.or(outcome.touched), ..outcome };
        let way = |search: &Self, end: &State| {
            let legs = search.legs_to(parent).into_iter().chain([leg]).collect();
            Some(Way { legs, end: end.clone(), touched: outcome.touched })
        };
        let has_won = self.explorer.runner.has_won(outcome.touched, &end);
        if let Some(win) = has_won.then(|| way(self, &end)).flatten() {
            return self.add_win(win);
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

    /// A win that falls on far past its target may have left the rest of the level behind, so the
    /// search goes on for a while.
    fn add_win(&mut self, win: Way) {
        let rank = |win: &Way| {
            (self.explorer.runner.has_overshot(win.touched, &win.end), win.end.clock.tick)
        };
        let has_overshot = rank(&win).0;
        let is_race = matches!(self.task, Task::Race);
        if self.findings.win.as_ref().is_some_and(|old| rank(&win) >= rank(old))
            || (is_race && !self.explorer.runner.allows_way(&win.legs))
        {
            return;
        }
        self.findings.win = Some(win);
        let more = match has_overshot {
            _ if is_race && self.explorer.runner.problem.is_shortened => LEGS_AFTER_RACE_WIN,
            true => LEGS_AFTER_OVERSHOOT,
            false => 0,
        };
        self.ends_at = self.ends_at.into_iter().chain([self.played + more]).min();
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
            first_tick: before.first_tick,
            touched: outcome.touched,
            followers: 0,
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
            _ if place.touched.is_some() => {
                let parents =
                    std::iter::successors(Some(parent), |&it| Some(self.places[it].way?.0));
                if let Some(first) =
                    parents.take_while(|&it| self.places[it].touched.is_some()).last()
                {
                    self.places[first].followers += 1;
                    (self.places[first].followers < MAX_FOLLOWERS).then_some(())?;
                }
                place.cost = TOUCHED_COST;
            }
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
        if ground.is_some() && Pace::of(state).is_none() && (is_first || is_other) {
            place.wait_budget = Some((LONGEST_WAIT / runner.timeline.dt()) as u64);
        }
        // A search for a switch does not go over new ground, so must not mark it as known.
        place.is_new_ground =
            !matches!(self.task, Task::Switch(_)) && self.explorer.known.insert(cell);
        if place.is_new_ground && (ground.is_some() || !state.player().motor.tether().is_spent) {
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
pub(super) fn may_enter(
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
/// is sooner while a timer runs or a door closes.
pub(super) fn is_better(
    visits: &Visits,
    state: &State,
    has_switched: bool,
    runner: &LegRunner,
) -> bool {
    let is_sooner = state.clock.tick + EARLIER < visits.earliest;
    (visits.has_switched && !has_switched)
        || (is_sooner && state.power.is_settling(&runner.timeline.level().wiring, state.clock.time))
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
