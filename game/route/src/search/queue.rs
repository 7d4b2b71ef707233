//! Ranking the legs that have not been played yet.

use super::{
    Search, Task,
    open_list::LegKind,
    places::{Place, is_better},
};
use crate::{
    cells::{Aim, Area, CELL, Cell, count},
    index::{AimKind, JumpRange},
    leg::Action,
    moves::{Candidate, Expansion, Purpose},
};
use planetwalk_motion::{World, math::Vec3, state::State};

/// How a leg is ranked, in seconds: by the time taken, the time to walk straight to a guide, and
/// the costs of the leg and its place. The search is greedy, and shortening makes up for it.
const TIME_TAKEN_WEIGHT: f32 = 0.5;
const TIME_TO_GO_WEIGHT: f32 = 1.5;
const RACE_TIME_TAKEN_WEIGHT: f32 = 1.3;
/// The best that a race hopes for, as a multiple of walking speed.
const RACE_SPEED: f32 = 3.0;
/// In a race, each metre that must still be climbed counts as this many along. Otherwise the ground
/// under a high target takes all of the search.
const CLIMB_COST: f32 = 6.0;
/// For each earlier try with the same aim. This gets the search out of dead ends.
const REPEAT_COST: f32 = 0.4;
/// The same for an area, which has many more.
const AREA_REPEAT_COST: f32 = 0.1;

/// A leg in the queue.
pub(super) struct Queued {
    pub from: usize,
    candidate: Candidate,
    /// Without the cost of earlier tries.
    rank: f32,
}

impl Search<'_, '_> {
    /// The most promising leg that is still worth playing, with the place that it starts from.
    pub(super) fn pop(&mut self) -> Option<(LegKind, usize, Candidate)> {
        loop {
            let kind = self.open.due()?;
            let (queued_at, index) = self.open.pop(kind)?;
            let Queued { from, candidate, .. } = self.queued[index];
            if !self.is_worth_playing(index) {
                continue;
            }
            let rank = self.rank_now(&self.queued[index]);
            let is_worse =
                rank > queued_at && self.open.best_rank(kind).is_some_and(|next| rank > next);
            if is_worse || self.kind(&candidate) != kind {
                self.open.push(self.kind(&candidate), rank, index);
                continue;
            }
            self.open.charge(kind, None);
            *self.stats.tries.entry(self.aim(from, &candidate)).or_default() += 1;
            if let Purpose::TimedWait { solid, .. } = candidate.purpose {
                *self.stats.timed_waits.entry(solid).or_default() += 1;
            }
            return Some((kind, from, candidate));
        }
    }

    fn is_worth_playing(&self, index: usize) -> bool {
        let Queued { from, candidate, .. } = &self.queued[index];
        let (aim, from) = (self.aim(*from, candidate), &self.places[*from]);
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
            _ if self.is_too_late(from) => false,
            Purpose::Stride { .. } => is_lucky || from.waits > 0 || is_open(),
            Purpose::LongStride { .. } => is_open() && count(&self.stats.tries, &aim) < 3,
            Purpose::Collider(part) => is_lucky || count(&self.stats.landings, &part) < 6,
            Purpose::Switch(place) => self.findings.switches[place].is_none(),
            _ => true,
        }
    }

    /// Whether a place cannot win a race, even at a speed that is seldom reached.
    fn is_too_late(&self, place: &Place) -> bool {
        let (Task::Race, Some(win)) = (self.task, &self.findings.win) else { return false };
        let (state, to_beat) = (&place.state, win.end.clock.tick);
        let (tick, feet) = (state.clock.tick, state.player().feet());
        let to_go = self
            .guide(place, tick, feet)
            .filter(|_| place.touched.is_none())
            .map_or(0.0, |it| it.distance(feet));
        let speed = JumpRange::from_here(state).speed.max(RACE_SPEED * JumpRange::of(state).speed);
        tick + (to_go / speed / state.clock.dt) as u64 >= to_beat
    }

    fn rank_now(&self, Queued { from, candidate, rank }: &Queued) -> i64 {
        let aim = self.aim(*from, candidate);
        let each = match aim {
            Aim::Walk(_) | Aim::Drop(_) | Aim::Spot(_) => AREA_REPEAT_COST,
            Aim::Wait(_) | Aim::Collider { .. } => REPEAT_COST,
        };
        ((rank + each * count(&self.stats.tries, &aim) as f32) * 1000.0) as i64
    }

    fn kind(&self, candidate: &Candidate) -> LegKind {
        match candidate.purpose {
            Purpose::Collider(part) | Purpose::Retry(part)
                if count(&self.stats.landings, &part) == 0 =>
            {
                LegKind::Aim
            }
            Purpose::Spot | Purpose::LongStride { .. } => LegKind::Aim,
            Purpose::Switch(place) if matches!(self.task, Task::Switch(wanted) if wanted == place) => {
                LegKind::Aim
            }
            Purpose::TimedWait { .. } => LegKind::Wait,
            Purpose::Speed => LegKind::Speed,
            _ => LegKind::Explore,
        }
    }

    /// What a leg from a place counts as a try at.
    pub(super) fn aim(&self, from: usize, candidate: &Candidate) -> Aim {
        let area = Area::new(candidate.estimate);
        match (candidate.purpose, candidate.leg.action) {
            (_, Action::Wait { .. }) => Aim::Wait(area),
            (_, Action::Drop) => Aim::Drop(area),
            (Purpose::Collider(to) | Purpose::Retry(to), _) => {
                let ground = self.places[from].state.player().motor.ground();
                Aim::Collider { from: ground.map(|ground| ground.part), to }
            }
            (Purpose::Spot | Purpose::Switch(_), _) => Aim::Spot(area),
            _ => Aim::Walk(area),
        }
    }

    /// Queues the legs from a place that `list` names.
    pub(super) fn queue(&mut self, from: usize, list: impl FnOnce(&mut Expansion)) {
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
            self.open.push(self.kind(&candidate), self.rank_now(&queued), self.queued.len());
            self.queued.push(queued);
        }
    }

    fn rank(&self, from: &Place, candidate: &Candidate) -> f32 {
        let (timeline, state) = (&self.explorer.runner.timeline, &from.state);
        let (speed, now) = (JumpRange::from_here(state).speed, state.now());
        let distance =
            timeline.place(candidate.estimate, now).translation.distance(state.player().feet());
        let ends = match candidate.leg.action {
            Action::Wait { until } => until,
            _ => now.clock.tick + (distance / speed / timeline.dt()) as u64,
        };
        let at = timeline.place(candidate.estimate, now.at(ends)).translation;
        // Speed is worth something, though it may not last.
        let speed =
            speed.midpoint(JumpRange::of(state).speed).min(2.0 * JumpRange::of(state).speed);
        let metres = |guide: Vec3| {
            let climb = if matches!(self.task, Task::Race) {
                lacking_height(state, timeline.world(), at, guide)
            } else {
                0.0
            };
            guide.distance(at) + CLIMB_COST * climb
        };
        let to_go = self.guide(from, ends, at).map_or(0.0, |guide| metres(guide) / speed);
        let taken = (ends - from.first_tick) as f32 * timeline.dt();
        let own_cost = match (self.task, candidate.purpose) {
            (Task::Switch(wanted), Purpose::Switch(place)) if wanted == place => -1.0,
            _ => candidate.cost,
        };
        let weight = if matches!(self.task, Task::Race) {
            RACE_TIME_TAKEN_WEIGHT
        } else {
            TIME_TAKEN_WEIGHT
        };
        weight * taken + TIME_TO_GO_WEIGHT * to_go + from.cost + own_cost
    }

    /// The nearest point to `at` that a leg from a place should head for, as it is at `tick`.
    pub(super) fn guide(&self, from: &Place, tick: u64, at: Vec3) -> Option<Vec3> {
        let (runner, moment) = (&self.explorer.runner, from.state.now().at(tick));
        let is_guided = match self.task {
            Task::Flood | Task::Race => false,
            Task::Switch(_) => true,
            Task::Probe(_) => !from.is_new_ground,
        };
        let targets = runner.problem.targets.iter().filter(|_| !is_guided).map(|it| it.mount);
        let guides = self.guides.iter().copied().filter(|_| is_guided).chain(targets);
        // After a touch, only ground is wanted.
        let aims = if from.touched.is_some() { &runner.index.aim_targets[..] } else { &[] };
        let ground = aims.iter().filter(|it| matches!(it.kind, AimKind::Collider(..)));
        let guides = guides.filter(|_| aims.is_empty()).chain(ground.map(|it| it.mount));
        let points = guides.map(|mount| runner.timeline.place(mount, moment).translation);
        points.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
    }
}

/// How many metres higher `to` is than `from`, beyond what the character's speed and a jump are worth.
fn lacking_height(state: &State, world: &World, from: Vec3, to: Vec3) -> f32 {
    let (motor, settings) = (&state.player().motor, &state.player().settings);
    let (here, there) = (motor.gravity(), world.fields.sample(to, settings.gravity_source, None));
    let far_up = if here.field == there.field { -there.acceleration } else { motor.up() };
    let ups = motor.up() + far_up.normalize_or(motor.up());
    // This is right on a plane, and round a ball.
    let height = (to - from).dot(ups) / ups.dot(motor.up()).max(0.1);
    let squares = motor.own_velocity().length_squared() + settings.jump_speed * settings.jump_speed;
    (height - squares / (2.0 * here.acceleration.length().max(0.1))).max(0.0)
}
