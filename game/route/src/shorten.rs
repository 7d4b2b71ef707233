//! Shortening a route: replacing runs of legs by one, and cutting waits short.
//!
//! Every change is proved by playing the rest of the route after it.

use crate::{
    index::JumpRange,
    leg::{Action, Leg, LegRunner},
};
use planetwalk_motion::{
    math::Travel,
    movers::Mount,
    power::{CrumbleState, Mode},
    state::State,
};

const PASSES: usize = 2;
/// How many legs a shortcut may replace, the boldest first.
const CUTS: [usize; 8] = [24, 14, 9, 6, 4, 3, 2, 1];
/// How many shorter waits are tried in place of one.
const SHORTER_WAITS: u64 = 12;

/// Legs that win, each with the state as it begins.
struct Route {
    legs: Vec<Leg>,
    /// One more than there are legs.
    states: Vec<State>,
}

pub(crate) fn shorten(runner: &mut LegRunner, legs: Vec<Leg>) -> Vec<Leg> {
    let mut route = Route { legs: Vec::new(), states: vec![runner.problem.start.clone()] };
    if !route.try_from(runner, 0, &legs) {
        return legs;
    }
    for _ in 0..PASSES {
        let before = route.cost();
        let mut index = 0;
        while index < route.legs.len() {
            if !route.cut_corner(runner, index) {
                route.cut_wait(runner, index);
            }
            index += 1;
        }
        if route.cost() == before {
            break;
        }
    }
    route.legs
}

impl Route {
    /// Of two routes that take as long, the one with fewer legs is the straighter.
    fn cost(&self) -> (u64, usize) {
        (self.states[self.legs.len()].clock.tick, self.legs.len())
    }

    /// Plays `legs` in place of those from `index` on, and keeps them if they win sooner.
    fn try_from(&mut self, runner: &mut LegRunner, index: usize, legs: &[Leg]) -> bool {
        let to_beat = if self.legs.is_empty() { (u64::MAX, 0) } else { self.cost() };
        let (mut state, mut states) = (self.states[index].clone(), Vec::new());
        for leg in legs {
            let outcome = runner.run_until(&mut state, leg, to_beat.0);
            states.push(state.clone());
            if !outcome.is_safe || (state.clock.tick, index + states.len()) >= to_beat {
                return false;
            }
            if outcome.touched.is_some() {
                let starts = [&self.states[index]].into_iter().chain(&states[..states.len() - 1]);
                if self.has_more_harm(runner, &state)
                    || !starts.zip(legs).all(|(from, &leg)| runner.allows(from, leg))
                {
                    return false;
                }
                self.legs.splice(index.., legs[..states.len()].iter().copied());
                self.states.splice(index + 1.., states);
                return true;
            }
        }
        false
    }

    /// Whether a route that ends in `state` has worked a latch or a toggle, or has used up ground,
    /// that this one leaves alone. A later part of the level may need those.
    fn has_more_harm(&self, runner: &LegRunner, state: &State) -> bool {
        let [start, .., end] = &self.states[..] else { return false };
        let switches = &runner.timeline.level().wiring.switches;
        let is_changed = |place: usize| {
            let [before, own, other] = [start, end, state].map(|it| it.power.switches[place].is_on);
            matches!(switches[place].mode, Mode::Latch | Mode::Toggle)
                && own == before
                && other != own
        };
        let is_lost = |(own, other): (&CrumbleState, &CrumbleState)| {
            *own == CrumbleState::Whole && *other == CrumbleState::GoneForEver
        };
        (0..switches.len()).any(|it| runner.index.devices.is_useful[it] && is_changed(it))
            || end.power.crumbles.iter().zip(&state.power.crumbles).any(is_lost)
    }

    fn cut_corner(&mut self, runner: &mut LegRunner, index: usize) -> bool {
        if self.states[index].player().motor.ground().is_none() {
            return false;
        }
        let last = self.legs.len();
        let mut rejoins = CUTS.map(|legs| last.min(index + legs)).to_vec();
        rejoins.dedup();
        rejoins.into_iter().any(|rejoin| {
            let old = &self.states[rejoin];
            let spot = runner.spot(old, old.player().feet());
            let body = Travel::still(old.player().motor.pose());
            let targets = runner.problem.targets;
            let target = runner.met(targets, body, old, None).filter(|_| rejoin == last);
            // A plain walk is as short as one leg can be.
            let is_plain = rejoin == index + 1 && self.legs[index].action == Action::Walk;
            let mut aims =
                target.map(|it| targets[it].mount).into_iter().chain((!is_plain).then_some(spot));
            aims.any(|toward| self.cut_to(runner, [index, rejoin], toward))
        })
    }

    /// Tries one leg `toward` a point in place of those from `index` up to `rejoin`.
    fn cut_to(
        &mut self,
        runner: &mut LegRunner,
        [index, rejoin]: [usize; 2],
        toward: Mount,
    ) -> bool {
        let (start, old) = (self.states[index].clone(), self.states[rejoin].clone());
        let spot = runner.spot(&old, old.player().feet());
        let distance =
            runner.timeline.place(toward, start.now()).translation.distance(start.player().feet());
        let mut has_fallen = false;
        for action in [Action::Walk, Action::Leap, Action::Jump] {
            let is_hopeless = match action {
                Action::Leap => !has_fallen,
                Action::Jump => distance > 2.0 * JumpRange::of(&start).reach(),
                _ => false,
            };
            if is_hopeless {
                continue;
            }
            let (leg, mut end) =
                (runner.with_margin(&start, Leg::new(action, toward)), start.clone());
            let outcome = runner.run_until(&mut end, &leg, old.clock.tick);
            has_fallen |= outcome.has_fallen;
            if outcome.is_safe && (runner.is_at(&end, spot) || outcome.touched.is_some()) {
                // What follows may need the movers to be where they were.
                let wait = Leg::new(Action::Wait { until: old.clock.tick }, spot);
                let rest = self.legs[rejoin..].to_vec();
                if self.try_from(runner, index, &[&[leg], &rest[..]].concat())
                    || (rejoin > index + 2
                        && self.try_from(runner, index, &[&[leg, wait], &rest[..]].concat()))
                {
                    return true;
                }
            }
            // Where a walk gets there, a jump is no quicker.
            if outcome.is_plain {
                break;
            }
        }
        false
    }

    fn cut_wait(&mut self, runner: &mut LegRunner, index: usize) {
        let Action::Wait { until } = self.legs[index].action else { return };
        let (now, mut legs) = (self.states[index].clock.tick, self.legs[index..].to_vec());
        if legs.len() > 1 && self.try_from(runner, index, &legs[1..]) {
            return;
        }
        let step = (until.saturating_sub(now) / SHORTER_WAITS).max(4) as usize;
        for sooner in (now + 1..until).step_by(step) {
            legs[0].action = Action::Wait { until: sooner };
            if self.try_from(runner, index, &legs) {
                return;
            }
        }
    }
}
