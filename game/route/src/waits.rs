//! When it is worth standing still, and until when.

use crate::{
    devices::Device,
    dodge::Dodge,
    index::{JumpRange, SAMPLE_TICKS},
    leg::{Action, Leg},
    moves::{Candidate, Expansion, Purpose},
};
use planetwalk_motion::{math::Vec3, solids::SolidId, state::State};

/// How far ahead to look for something new to come near, in seconds.
const HORIZON: f32 = 40.0;
/// The same for a change that power or crumbling makes. A called lift may be slow.
const POWER_HORIZON: f32 = 120.0;
/// The ticks between two looks at what power has changed.
const POWER_STEP: u32 = 6;
/// How many things are waited for in one place, and how many changes of power.
const MAX_AWAITED: usize = 4;
const MAX_CHANGES: usize = 5;
/// Of two approaches that differ by less than this many metres, the earlier is taken.
const AS_NEAR: f32 = 0.7;

/// A wait that would end badly is cut short by this many seconds, to step aside.
const WARNING: f32 = 0.7;
/// How many steps aside may follow one another.
const DODGES: u8 = 6;

/// The cost of a wait that is not for anything new, and of each metre of penalty in one that is.
const IDLE_WAIT_COST: f32 = 25.0;
const GAP_COST: f32 = 0.7;

impl Expansion<'_, '_> {
    /// Waits for the next moment, if any within `wait_budget` ticks, at which something is in reach.
    pub fn wait(&mut self, wait_budget: u64) {
        let (here, reach) = (self.spot(Vec3::ZERO), JumpRange::of(self.from).reach());
        let (runner, now, flight) = (self.runner, self.from.now(), self.half_flight());
        let mut moments =
            (1..=wait_budget / SAMPLE_TICKS).map(|sample| now.clock.tick + sample * SAMPLE_TICKS);
        let is_near = |tick: &u64| {
            runner.index.clearance(&runner.timeline, here, now.at(tick + flight)) < reach
        };
        if let Some(until) = moments.find(is_near) {
            self.add(Leg::new(Action::Wait { until }, here), Purpose::IdleWait, IDLE_WAIT_COST);
        }
    }

    /// Waits for the best moments to jump at the new objects that come nearest, and for what power
    /// is about to change. These are few, so they are tried long before every moment is.
    pub fn plan_waits(&mut self) {
        let (here, flight) = (self.spot(Vec3::ZERO), self.half_flight());
        let mut moments = Vec::new();
        for (solid, tick, gap) in self.approaches() {
            // A jump takes about this long to arrive, and so begins earlier.
            for lead in [2 * flight, flight, flight.saturating_sub(SAMPLE_TICKS)] {
                moments.push((tick.saturating_sub(lead), solid, self.stats.penalty(solid, gap)));
            }
        }
        for (tick, gap) in self.power_changes() {
            moments.extend([0, 3 * flight / 2].map(|lead| (tick.saturating_sub(lead), None, gap)));
        }
        moments.retain(|(until, ..)| *until > self.from.clock.tick);
        moments.sort_by_key(|(until, ..)| *until);
        moments.dedup_by_key(|(until, ..)| *until);
        for (until, solid, penalty) in moments {
            let purpose = Purpose::TimedWait { solid, dodge: None };
            self.add(Leg::new(Action::Wait { until }, here), purpose, GAP_COST * penalty);
        }
    }

    /// Cuts short a wait that has ended badly at `fatal_tick`, so as to step aside.
    pub fn wait_to_dodge(&mut self, wait: Candidate, fatal_tick: u64) {
        let (around, dt) = (self.spot(Vec3::ZERO), self.runner.timeline.dt());
        let until = fatal_tick.saturating_sub((WARNING / dt) as u64);
        let count = self.dodge.map_or(0, |last| last.count + 1);
        if let Purpose::TimedWait { solid, dodge: None } = wait.purpose
            && until > self.from.clock.tick
            && count < DODGES
        {
            let dodge = Some(Dodge { around, second: (until as f32 * dt) as u32, count });
            let purpose = Purpose::TimedWait { solid, dodge };
            self.add(Leg::new(Action::Wait { until }, around), purpose, wait.cost);
        }
    }

    /// The tick and the gap of each thing's nearest approach.
    fn approaches(&self) -> Vec<(Option<SolidId>, u64, f32)> {
        let (here, reach) = (self.spot(Vec3::ZERO), JumpRange::of(self.from).reach());
        let (index, timeline, now) = (self.runner.index, &self.runner.timeline, self.from.now());
        let samples = (HORIZON / timeline.dt()) as u64 / SAMPLE_TICKS;
        let moments = (1..=samples).map(|sample| now.at(now.clock.tick + sample * SAMPLE_TICKS));
        let track: Vec<_> = moments.map(|it| (it, timeline.place(here, it).translation)).collect();
        let is_still = |object| here.carrier.is_none() && index.is_at_rest(timeline, object, now);
        let mut approaches = Vec::new();
        for object in index.moving_relative_to(here).filter(|it| !it.is_hazard && !is_still(it)) {
            if object.solid.is_some_and(|solid| self.stats.stood_on.contains(&solid)) {
                continue;
            }
            let gap = |&(moment, at): &_| (moment, index.gap(timeline, object, at, moment));
            let gaps: Vec<_> =
                track.iter().map(gap).map(|(it, gap)| (it.clock.tick, gap)).collect();
            let (least, most) = (gaps.iter())
                .fold((f32::MAX, f32::MIN), |(least, most), (_, gap)| {
                    (gap.min(least), gap.max(most))
                });
            if least < reach && most > least + AS_NEAR {
                let is_near = |(_, gap): &(u64, f32)| *gap < least + AS_NEAR;
                let pass = gaps.into_iter().skip_while(|it| !is_near(it)).take_while(is_near);
                let nearest = pass.min_by(|a, b| a.1.total_cmp(&b.1));
                approaches.extend(nearest.map(|(tick, gap)| (object.solid, tick, gap)));
            }
        }
        let penalty = |(solid, _, gap): &(_, _, f32)| self.stats.penalty(*solid, *gap);
        approaches.sort_by(|a, b| penalty(a).total_cmp(&penalty(b)));
        approaches.truncate(MAX_AWAITED);
        approaches
    }

    /// The next ticks at which something in reach comes, goes, starts or stops, each with its gap.
    fn power_changes(&self) -> Vec<(u64, f32)> {
        let (timeline, devices) = (&self.runner.timeline, &self.runner.index.devices);
        let (wiring, dt, feet) =
            (&timeline.level().wiring, timeline.dt(), self.from.player().feet());
        let has_clock = wiring.has_clock();
        if !has_clock && !self.from.power.is_settling(wiring, self.from.clock.time) {
            return Vec::new();
        }
        let reach = JumpRange::of(self.from).reach();
        let in_reach = |devices: &[Device]| -> Vec<(usize, f32)> {
            let gap = |it: &Device| match it.has_field {
                true => 0.0,
                false => it.distance(timeline, self.from, feet),
            };
            devices.iter().map(gap).enumerate().filter(|(_, gap)| *gap < reach).collect()
        };
        let (powered, crumbles) = (in_reach(&devices.powered), in_reach(&devices.crumbles));
        if powered.is_empty() && crumbles.is_empty() {
            return Vec::new();
        }
        let look = |state: &State| {
            let (power, time) = (&state.power, state.clock.time);
            let moves = move |place| {
                let mut clocks = wiring.drives.iter().zip(&power.mover_clocks);
                clocks.any(|(drive, it)| drive.powered == place && it.seconds_to_rest(time) > 0.0)
            };
            let powered =
                powered.iter().map(|&(it, gap)| ([power.powered[it].has_power, moves(it)], gap));
            let crumbles =
                crumbles.iter().map(|&(it, gap)| ([power.crumbles[it].is_gone(); 2], gap));
            powered.chain(crumbles).collect::<Vec<_>>()
        };
        let (mut state, mut last, mut changes) = (self.from.clone(), look(self.from), Vec::new());
        let end = state.clock.tick + (POWER_HORIZON / dt) as u64;
        while state.clock.tick < end
            && changes.len() < MAX_CHANGES
            && (has_clock || state.power.is_settling(wiring, state.clock.time))
        {
            for _ in 0..POWER_STEP {
                timeline.advance_standing(&mut state);
            }
            let now = look(&state);
            let changed = now.iter().zip(&last).filter(|(now, last)| now.0 != last.0);
            changes.extend(
                changed.map(|(now, _)| now.1).reduce(f32::min).map(|it| (state.clock.tick, it)),
            );
            last = now;
        }
        changes
    }
}
