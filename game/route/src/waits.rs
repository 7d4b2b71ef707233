//! When it is worth standing still, and until when.

use crate::{
    dodge::Dodge,
    index::{JumpRange, SAMPLE_TICKS},
    leg::{Action, Leg},
    moves::{Expansion, Move},
};
use planetwalk_motion::{math::Vec3, solids::SolidId};

/// How far ahead to look for something new to come near, in seconds.
const HORIZON: f32 = 40.0;
/// How many things are waited for in one place.
const MAX_AWAITED: usize = 4;
/// Of two approaches that differ by less than this many metres, the earlier is taken.
const AS_NEAR: f32 = 0.7;

/// A wait that would end badly is cut short by this many seconds, to step aside.
const WARNING: f32 = 0.7;
/// How many steps aside may follow one another.
const DODGES: u8 = 6;

/// A wait until something that has not been stood on is at its nearest, or until it has to dodge.
pub(crate) struct TimedWait {
    pub wait: Move,
    /// What is waited for; `None` for a target or a pad.
    pub solid: Option<SolidId>,
    /// How near that will be, in metres, by a ball round it.
    pub gap: f32,
    pub dodge: Option<Dodge>,
}

impl Expansion<'_, '_> {
    /// Waits for the next moment, if any within `wait_budget` ticks, at which something is in
    /// reach.
    pub fn wait(&mut self, wait_budget: u64) {
        let (here, reach) = (self.spot(Vec3::ZERO), JumpRange::of(self.from).reach());
        let (runner, flight) = (&*self.runner, self.half_flight());
        let mut moments = (1..=wait_budget / SAMPLE_TICKS)
            .map(|sample| self.from.clock.tick + sample * SAMPLE_TICKS);
        let is_near = |tick: &u64| {
            runner.index.clearance(&runner.timeline, here, self.from.now().at(tick + flight))
                < reach
        };
        if let Some(until) = moments.find(is_near) {
            self.attempt(Leg::new(Action::Wait { until }, here));
        }
    }

    /// Waits for the best moments to jump at the new objects that come nearest. These are few, so
    /// they are tried long before every moment is.
    pub fn plan_waits(&mut self) -> Vec<TimedWait> {
        let (here, flight) = (self.spot(Vec3::ZERO), self.half_flight());
        let mut moments = Vec::new();
        for (solid, tick, gap) in self.approaches() {
            // A jump takes about this long to arrive, and so begins earlier.
            for lead in [2 * flight, flight, flight.saturating_sub(SAMPLE_TICKS)] {
                moments.push((tick.saturating_sub(lead), solid, gap));
            }
        }
        moments.retain(|(until, ..)| *until > self.from.clock.tick);
        moments.sort_by_key(|(until, ..)| *until);
        moments.dedup_by_key(|(until, ..)| *until);

        let (mut end, mut timed_waits) = (self.from.clone(), Vec::new());
        for (until, solid, gap) in moments {
            let leg = Leg::new(Action::Wait { until }, here);
            let outcome = self.runner.run(&mut end, &leg);
            if !outcome.is_safe {
                let dodge = self.wait_to_dodge(end.clock.tick);
                timed_waits.extend(dodge.map(|(wait, dodge)| TimedWait {
                    wait,
                    solid,
                    gap,
                    dodge: Some(dodge),
                }));
                break;
            }
            let wait = Move { leg, end: end.clone(), has_touched: outcome.has_touched };
            timed_waits.push(TimedWait { wait, solid, gap, dodge: None });
        }
        timed_waits
    }

    fn wait_to_dodge(&mut self, fatal_tick: u64) -> Option<(Move, Dodge)> {
        let (around, dt) = (self.spot(Vec3::ZERO), self.runner.timeline.dt());
        let until = fatal_tick
            .checked_sub((WARNING / dt) as u64)
            .filter(|it| *it > self.from.clock.tick)?;
        let count = Some(self.dodge.map_or(0, |last| last.count + 1)).filter(|it| *it < DODGES)?;
        let (leg, mut end) = (Leg::new(Action::Wait { until }, around), self.from.clone());
        let has_touched = self.runner.run(&mut end, &leg).has_touched;
        Some((
            Move { leg, end, has_touched },
            Dodge { around, second: (until as f32 * dt) as u32, count },
        ))
    }

    /// The tick and the gap of each thing's nearest approach.
    fn approaches(&self) -> Vec<(Option<SolidId>, u64, f32)> {
        let (here, reach) = (self.spot(Vec3::ZERO), JumpRange::of(self.from).reach());
        let (index, timeline) = (self.runner.index, &self.runner.timeline);
        let samples = (HORIZON / timeline.dt()) as u64 / SAMPLE_TICKS;
        let ticks = (1..=samples).map(|sample| self.from.clock.tick + sample * SAMPLE_TICKS);
        let track: Vec<_> = ticks
            .map(|it| (it, timeline.place(here, self.from.now().at(it)).translation))
            .collect();
        let mut approaches = Vec::new();
        for object in index.moving_relative_to(here).filter(|object| !object.is_hazard) {
            if object.solid.is_some_and(|solid| self.stats.stood_on.contains(&solid)) {
                continue;
            }
            let gaps = track.iter().map(|&(tick, at)| (tick, index.gap(object, at, tick)));
            let (least, most) = (gaps.clone())
                .fold((f32::MAX, f32::MIN), |(least, most), (_, gap)| {
                    (gap.min(least), gap.max(most))
                });
            if least < reach && most > least + AS_NEAR {
                let is_near = |(_, gap): &(u64, f32)| *gap < least + AS_NEAR;
                let pass = gaps.skip_while(|it| !is_near(it)).take_while(is_near);
                let nearest = pass.min_by(|a, b| a.1.total_cmp(&b.1));
                approaches.extend(nearest.map(|(tick, gap)| (object.solid, tick, gap)));
            }
        }
        let penalty = |(solid, _, gap): &(_, _, f32)| self.stats.penalty(*solid, *gap);
        approaches.sort_by(|a, b| penalty(a).total_cmp(&penalty(b)));
        approaches.truncate(MAX_AWAITED);
        approaches
    }

    fn half_flight(&self) -> u64 {
        (JumpRange::of(self.from).seconds / 2.0 / self.runner.timeline.dt()) as u64
    }
}
