//! Pulling a route straight: replacing runs of legs by one, and cutting waits short.
//!
//! Every change is proved by playing the rest of the route after it.

use crate::leg::{Action, Leg, Runner};
use planetwalk_motion::timeline::Puppet;

const PASSES: usize = 3;
/// The most legs that one shortcut replaces.
const LONGEST_CUT: usize = 30;

/// Legs that win, each with the puppet as it begins.
struct Route {
    legs: Vec<Leg>,
    /// One more than there are legs.
    puppets: Vec<Puppet>,
}

pub(crate) fn shorten(runner: &mut Runner, legs: Vec<Leg>) -> Vec<Leg> {
    let mut route = Route { legs: Vec::new(), puppets: vec![runner.quest.start.clone()] };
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
        (self.puppets[self.legs.len()].tick, self.legs.len())
    }

    /// Plays `legs` in place of those from `index` on, and keeps them if they win sooner.
    fn try_from(&mut self, runner: &mut Runner, index: usize, legs: &[Leg]) -> bool {
        let to_beat = if self.legs.is_empty() { (u64::MAX, 0) } else { self.cost() };
        let (mut puppet, mut puppets) = (self.puppets[index].clone(), Vec::new());
        for leg in legs {
            let outcome = runner.run(&mut puppet, leg);
            puppets.push(puppet.clone());
            if !outcome.is_safe || (puppet.tick, index + puppets.len()) >= to_beat {
                return false;
            }
            if outcome.has_touched {
                let starts =
                    [&self.puppets[index]].into_iter().chain(&puppets[..puppets.len() - 1]);
                if !starts.zip(legs).all(|(from, &leg)| runner.allows(from, leg)) {
                    return false;
                }
                self.legs.splice(index.., legs[..puppets.len()].iter().copied());
                self.puppets.splice(index + 1.., puppets);
                return true;
            }
        }
        false
    }

    fn cut_corner(&mut self, runner: &mut Runner, index: usize) -> bool {
        if self.puppets[index].motor.ground().is_none() {
            return false;
        }
        let last = self.legs.len();
        for rejoin in (index + 1..=last.min(index + LONGEST_CUT)).rev() {
            let old = self.puppets[rejoin].clone();
            let spot = runner.spot(&old, old.feet());
            let targets =
                runner.quest.targets.iter().map(|mark| mark.mount).filter(|_| rejoin == last);
            for toward in targets.chain([spot]).collect::<Vec<_>>() {
                for action in [Action::Walk, Action::Leap, Action::Jump] {
                    let mut end = self.puppets[index].clone();
                    let leg = runner.with_margin(&end, Leg::new(action, toward));
                    let outcome = runner.run(&mut end, &leg);
                    let is_back = runner.is_at(&end, spot);
                    if outcome.is_safe && end.tick <= old.tick && (is_back || outcome.has_touched) {
                        // What follows may need the movers to be where they were.
                        let wait = Leg::new(Action::Wait { until: old.tick }, spot);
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

    fn cut_wait(&mut self, runner: &mut Runner, index: usize) {
        let Action::Wait { until } = self.legs[index].action else { return };
        let (now, mut legs) = (self.puppets[index].tick, self.legs[index..].to_vec());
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
