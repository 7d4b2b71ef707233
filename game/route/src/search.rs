//! Best-first search over the places where legs end.
//!
//! Places are cells, on the axes of whatever is stood on. Arriving later in a cell that has been
//! reached is no news, since the character could have waited there; so time enters the search only
//! through waits, and only where something that moves will come near.

use crate::{
    Finding, Quest,
    atlas::{Atlas, Range},
    leg::{Action, HOP, Leg, Outcome, Runner},
    moves::{CELL, Cell, Expansion, Experience, Move, cell},
    waits::{Dodge, Meeting},
};
use planetwalk_motion::{math::Vec3, rails::Mount, solids::PartId, timeline::Puppet};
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
const MOST_PLACES: usize = 400_000;

/// How a place is ranked, in seconds: the time taken, the time to walk straight to a target, and
/// a charge for being a second visit or a further wait. Shortening makes up for the greed.
const TAKEN: f32 = 0.5;
const TO_GO: f32 = 1.5;
const SECOND_VISIT: f32 = 40.0;
const EACH_WAIT: f32 = 0.15;
/// The charge for a wait that is not for anything new, and for each metre of doubt in one that is.
const IDLE_WAIT: f32 = 25.0;
const DOUBT: f32 = 0.7;

struct Place {
    puppet: Puppet,
    /// The place that it was reached from, and how.
    way: Option<(usize, Leg)>,
    /// How many more ticks it may wait, if it is the one that waits in its cell.
    patience: Option<u64>,
    waits: u32,
    dodge: Option<Dodge>,
}

struct Search<'a> {
    runner: Runner<'a>,
    places: Vec<Place>,
    /// By rank in thousandths of a second.
    open: BinaryHeap<Reverse<(u64, usize)>>,

    waiting: HashSet<Cell>,
    experience: Experience,
    finding: Finding,
    /// For each target, the distance of `finding.nearest`.
    gaps: Vec<f32>,
}

pub(crate) fn search(
    quest: &Quest,
    atlas: &Atlas,
    go_on: &mut dyn FnMut(usize) -> bool,
) -> (Option<Vec<Leg>>, Finding) {
    let runners: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Mutex::new(Runner::new(quest, atlas))).collect();
    let mut search = Search::new(quest, atlas);
    let mut found = search.land();
    while found.is_none()
        && !search.open.is_empty()
        && search.places.len() < MOST_PLACES
        && go_on(search.experience.visits.len())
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
        for (place, (moves, meetings, aimed_at)) in batch.into_iter().zip(expanded) {
            aimed_at
                .into_iter()
                .for_each(|part| *search.experience.aims.entry(part).or_default() += 1);
            winners
                .extend(moves.into_iter().filter_map(|step| search.arrive(place, step, IDLE_WAIT)));
            winners.extend(meetings.into_iter().filter_map(|it| search.meet(place, it)));
        }
        found = search.soonest(winners);
    }
    let has_met_loose =
        runners.into_iter().any(|runner| runner.into_inner().is_ok_and(|r| r.has_met_loose));
    (found.map(|place| search.legs_to(place)), Finding { has_met_loose, ..search.finding })
}

impl<'a> Search<'a> {
    fn new(quest: &'a Quest<'a>, atlas: &'a Atlas) -> Self {
        let start =
            Place { puppet: quest.start.clone(), way: None, patience: None, waits: 0, dodge: None };
        let nearest = vec![quest.start.feet(); quest.targets.len()];
        Self {
            runner: Runner::new(quest, atlas),
            places: vec![start],
            open: BinaryHeap::new(),

            waiting: HashSet::new(),
            experience: Experience::default(),
            finding: Finding { nearest, ..Finding::default() },
            gaps: vec![f32::INFINITY; quest.targets.len()],
        }
    }

    /// Takes the first leg, which for a character in the air is to come down: as it falls, or
    /// steering for a target. Returns the place if that is already a win.
    fn land(&mut self) -> Option<usize> {
        let start = self.runner.quest.start;
        let wait = Leg::new(Action::Wait { until: start.tick + 1 }, Mount::default());
        let mut fallen = start.clone();
        // A walk goes on after a mere hop, and would settle for any target that it can get to.
        let is_high = !self.runner.run(&mut fallen, &wait).is_safe
            || fallen.tick > start.tick + 2 * u64::from(HOP);
        let steered = self.runner.quest.targets.iter().filter(|_| is_high);
        let mut winners = Vec::new();
        for leg in [wait].into_iter().chain(steered.map(|mark| Leg::new(Action::Walk, mark.mount)))
        {
            let mut end = start.clone();
            let Outcome { is_safe, has_touched, .. } = self.runner.run(&mut end, &leg);
            if is_safe {
                winners.extend(self.arrive(0, Move { leg, end, has_touched }, 0.0));
            }
        }
        self.soonest(winners)
    }

    fn soonest(&self, places: Vec<usize>) -> Option<usize> {
        places.into_iter().min_by_key(|&place| self.places[place].puppet.tick)
    }

    fn expand(&self, index: usize, runner: &mut Runner) -> (Vec<Move>, Vec<Meeting>, Vec<PartId>) {
        let place = &self.places[index];
        let random = fastrand::Rng::with_seed(
            runner.quest.seed ^ (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let (from, has_waited) = (&place.puppet, place.waits > 0);
        let mut expansion = Expansion {
            runner,
            from,
            experience: &self.experience,
            has_waited,
            dodge: place.dodge,
            random,
            moves: Vec::new(),
            aimed_at: Vec::new(),
        };
        expansion.explore();
        if let Some(patience) = place.patience.filter(|_| self.runner.quest.is_thorough) {
            expansion.wait(patience);
        }
        let is_new = place.patience.is_some() && !has_waited;
        let meetings = if is_new { expansion.meet() } else { Vec::new() };
        (expansion.moves, meetings, expansion.aimed_at)
    }

    fn meet(
        &mut self,
        parent: usize,
        Meeting { wait, solid, gap, dodge }: Meeting,
    ) -> Option<usize> {
        let charge = DOUBT * self.experience.doubt(solid, gap);
        *self.experience.meetings.entry(solid).or_default() += 1;
        let winner = self.arrive(parent, wait, charge);
        let place = self.places.last_mut()?;
        (place.patience, place.dodge) = (None, dodge);
        winner
    }

    /// Files the end of a move, with a charge if it is a wait. Returns its place if it touched a target.
    fn arrive(
        &mut self,
        parent: usize,
        Move { leg, end, has_touched }: Move,
        mut charge: f32,
    ) -> Option<usize> {
        let (quest, timeline) = (self.runner.quest, &self.runner.timeline);
        let (spot, ground) =
            (self.runner.spot(&end, end.feet()), end.motor.ground().map(|ground| ground.part));
        let before = &self.places[parent];
        let dodge = before.dodge.filter(|dodge| dodge.covers(spot));
        let cell = |size| cell(&end, spot, size, dodge);
        let is_wait = matches!(leg.action, Action::Wait { .. }) && parent != 0;

        let (patience, waits) = if is_wait {
            (
                before.patience.map(|left| left.saturating_sub(end.tick - before.puppet.tick)),
                before.waits + 1,
            )
        } else {
            let visits = self.experience.visits.entry(cell(CELL)).or_default();
            if *visits >= quest.visits() && !has_touched {
                return None;
            }
            charge = f32::from(*visits) * SECOND_VISIT;
            *visits = visits.saturating_add(1);
            if *visits == 1 {
                self.finding.ground.push(timeline.place(spot, 0).translation);
                if let Some(part) = ground {
                    *self.experience.landings.entry(part).or_default() += 1;
                    self.experience.stood_on.insert(part.solid);
                }
            }
            let waits_here =
                self.waiting.insert(cell(if dodge.is_some() { CELL } else { WAITING_CELL }));
            (waits_here.then_some((LONGEST_WAIT / timeline.dt()) as u64), 0)
        };

        let mut to_go = f32::MAX;
        for ((mark, gap), nearest) in
            quest.targets.iter().zip(&mut self.gaps).zip(&mut self.finding.nearest)
        {
            let target: Vec3 = timeline.place(mark.mount, end.tick).translation;
            let distance = target.distance(end.feet());
            to_go = to_go.min(distance / Range::of(&end).speed);
            if distance < *gap {
                (*gap, *nearest) = (distance, end.feet());
            }
        }
        let taken = (end.tick - quest.start.tick) as f32 * timeline.dt();
        let rank = TAKEN * taken + TO_GO * to_go + EACH_WAIT * waits as f32 + charge;
        self.places.push(Place { puppet: end, way: Some((parent, leg)), patience, waits, dodge });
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
