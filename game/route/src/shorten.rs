//! Shortening a route: replacing runs of legs by one, and cutting waits short.
//!
//! Every change is proved by playing the rest of the route after it.

use crate::leg::{Action, Leg, LegRunner};
use planetwalk_motion::state::State;

const PASSES: usize = 3;
/// The most legs that one shortcut replaces.
const LONGEST_CUT: usize = 30;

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
            let outcome = runner.run(&mut state, leg);
            states.push(state.clone());
            if !outcome.is_safe || (state.clock.tick, index + states.len()) >= to_beat {
                return false;
            }
            if outcome.has_touched {
                let starts = [&self.states[index]].into_iter().chain(&states[..states.len() - 1]);
                if !starts.zip(legs).all(|(from, &leg)| runner.allows(from, leg)) {
                    return false;
                }
                self.legs.splice(index.., legs[..states.len()].iter().copied());
                self.states.splice(index + 1.., states);
                return true;
            }
        }
        false
    }

    fn cut_corner(&mut self, runner: &mut LegRunner, index: usize) -> bool {
        if self.states[index].player().motor.ground().is_none() {
            return false;
        }
        let last = self.legs.len();
        for rejoin in (index + 1..=last.min(index + LONGEST_CUT)).rev() {
            let old = self.states[rejoin].clone();
            let spot = runner.spot(&old, old.player().feet());
            let targets =
                runner.problem.targets.iter().map(|region| region.mount).filter(|_| rejoin == last);
            for toward in targets.chain([spot]).collect::<Vec<_>>() {
                for action in [Action::Walk, Action::Leap, Action::Jump] {
                    let mut end = self.states[index].clone();
                    let leg = runner.with_margin(&end, Leg::new(action, toward));
                    let outcome = runner.run(&mut end, &leg);
                    let is_back = runner.is_at(&end, spot);
                    if outcome.is_safe
                        && end.clock.tick <= old.clock.tick
                        && (is_back || outcome.has_touched)
                    {
                        // What follows may need the movers to be where they were.
                        let wait = Leg::new(Action::Wait { until: old.clock.tick }, spot);
                        let rest = self.legs[rejoin..].to_vec();
                        if self.try_from(runner, index, &[&[leg], &rest[..]].concat())
                            || (rejoin > index + 2
                                && self.try_from(
                                    runner,
                                    index,
                                    &[&[leg, wait], &rest[..]].concat(),
                                ))
                        {
                            return true;
                        }
                    }
                    // A leap is only a walk where there is no edge.
                    if action == Action::Walk && outcome.is_plain && !is_back {
                        break;
                    }
                }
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
        let step = (until.saturating_sub(now) / 40).max(4) as usize;
        for sooner in (now + 1..until).step_by(step) {
            legs[0].action = Action::Wait { until: sooner };
            if self.try_from(runner, index, &legs) {
                return;
            }
        }
    }
}
