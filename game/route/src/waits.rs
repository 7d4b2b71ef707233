//! When it is worth standing still, and until when.

use crate::{
    atlas::{GLANCE, Range},
    leg::{Action, Leg},
    moves::{Expansion, Move},
};
use planetwalk_motion::{math::Vec3, rails::Mount, solids::SolidId};

/// How far ahead it looks for something new to come near, in seconds.
const HORIZON: f32 = 40.0;
/// How many things are waited for in one place.
const MEETINGS: usize = 4;
/// Of two approaches that differ by less than this many metres, the earlier is taken.
const AS_NEAR: f32 = 0.7;

/// A wait that would end badly is cut short by this many seconds, to step aside.
const WARNING: f32 = 0.7;
/// How far a step aside goes, in metres, and how many may follow one another.
const ASIDE: f32 = 4.0;
const DODGES: u8 = 6;

/// A moment at which standing still stops being safe. The ground nearby is then new again.
#[derive(Clone, Copy)]
pub(crate) struct Dodge {
    around: Mount,
    /// The second in which it falls.
    pub second: u32,
    /// How many came just before it.
    count: u8,
}

impl Dodge {
    pub fn covers(&self, spot: Mount) -> bool {
        spot.carrier == self.around.carrier
            && spot.pose.translation.distance(self.around.pose.translation) < ASIDE
    }
}

/// A wait until something that has not been stood on is at its nearest, or until it has to dodge.
pub(crate) struct Meeting {
    pub wait: Move,
    /// What it waits for; `None` for a target or a pad.
    pub solid: Option<SolidId>,
    /// How near that will be, in metres, by a ball round it.
    pub gap: f32,
    pub dodge: Option<Dodge>,
}

impl Expansion<'_, '_> {
    /// Waits for the next moment, if any within `patience` ticks, at which something is in reach.
    pub fn wait(&mut self, patience: u64) {
        let (here, reach) = (self.spot(Vec3::ZERO), Range::of(self.from).reach());
        let (runner, flight) = (&*self.runner, self.half_flight());
        let mut moments = (1..=patience / GLANCE).map(|glance| self.from.tick + glance * GLANCE);
        let is_near =
            |tick: &u64| runner.atlas.clearance(&runner.timeline, here, tick + flight) < reach;
        if let Some(until) = moments.find(is_near) {
            self.attempt(Leg::new(Action::Wait { until }, here));
        }
    }

    /// Waits for the best moments to jump at the new things that come nearest. These are few, so
    /// they are tried long before every moment is.
    pub fn meet(&mut self) -> Vec<Meeting> {
        let (here, flight) = (self.spot(Vec3::ZERO), self.half_flight());
        let mut moments = Vec::new();
        for (solid, tick, gap) in self.approaches() {
            // A jump takes about this long to arrive, and so begins earlier.
            for lead in [2 * flight, flight, flight.saturating_sub(GLANCE)] {
                moments.push((tick.saturating_sub(lead), solid, gap));
            }
        }
        moments.retain(|(until, ..)| *until > self.from.tick);
        moments.sort_by_key(|(until, ..)| *until);
        moments.dedup_by_key(|(until, ..)| *until);

        let (mut end, mut meetings) = (self.from.clone(), Vec::new());
        for (until, solid, gap) in moments {
            let leg = Leg::new(Action::Wait { until }, here);
            let outcome = self.runner.run(&mut end, &leg);
            if !outcome.is_safe {
                let dodge = self.wait_to_dodge(end.tick);
                meetings.extend(dodge.map(|(wait, dodge)| Meeting {
                    wait,
                    solid,
                    gap,
                    dodge: Some(dodge),
                }));
                break;
            }
            let wait = Move { leg, end: end.clone(), has_touched: outcome.has_touched };
            meetings.push(Meeting { wait, solid, gap, dodge: None });
        }
        meetings
    }

    fn wait_to_dodge(&mut self, fatal_tick: u64) -> Option<(Move, Dodge)> {
        let (around, dt) = (self.spot(Vec3::ZERO), self.runner.timeline.dt());
        let until =
            fatal_tick.checked_sub((WARNING / dt) as u64).filter(|it| *it > self.from.tick)?;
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
        let (here, reach) = (self.spot(Vec3::ZERO), Range::of(self.from).reach());
        let (atlas, timeline) = (self.runner.atlas, &self.runner.timeline);
        let glances = (HORIZON / timeline.dt()) as u64 / GLANCE;
        let ticks = (1..=glances).map(|glance| self.from.tick + glance * GLANCE);
        let track: Vec<_> = ticks.map(|it| (it, timeline.place(here, it).translation)).collect();
        let mut approaches = Vec::new();
        for thing in atlas.moving_relative_to(here).filter(|thing| !thing.is_hazard) {
            if thing.solid.is_some_and(|solid| self.experience.stood_on.contains(&solid)) {
                continue;
            }
            let gaps = track.iter().map(|&(tick, at)| (tick, atlas.gap(thing, at, tick)));
            let (least, most) = (gaps.clone())
                .fold((f32::MAX, f32::MIN), |(least, most), (_, gap)| {
                    (gap.min(least), gap.max(most))
                });
            if least < reach && most > least + AS_NEAR {
                let is_near = |(_, gap): &(u64, f32)| *gap < least + AS_NEAR;
                let pass = gaps.skip_while(|it| !is_near(it)).take_while(is_near);
                let nearest = pass.min_by(|a, b| a.1.total_cmp(&b.1));
                approaches.extend(nearest.map(|(tick, gap)| (thing.solid, tick, gap)));
            }
        }
        let doubt = |(solid, _, gap): &(_, _, f32)| self.experience.doubt(*solid, *gap);
        approaches.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        approaches.truncate(MEETINGS);
        approaches
    }

    fn half_flight(&self) -> u64 {
        (Range::of(self.from).seconds / 2.0 / self.runner.timeline.dt()) as u64
    }
}
