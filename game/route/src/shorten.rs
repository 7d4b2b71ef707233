//! Shortening a route: replacing runs of legs by one, and cutting waits short.
//!
//! Every change is proved by playing the rest of the route after it.

use crate::{
    index::JumpRange,
    keys::Stance,
    leg::{Action, Leg, LegRunner},
    pool::RunnerPool,
    search::Way,
};
use planetwalk_motion::{
    math::Travel,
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

/// Legs that win sooner than those from `index` on.
struct Improvement {
    index: usize,
    legs: Vec<Leg>,
    /// The state after each.
    states: Vec<State>,
}

/// A change to try to the leg at `index`.
#[derive(Clone, Copy)]
enum Cut {
    /// One leg in place of those up to the leg at this place.
    Corner { rejoin: usize },
    /// A wait that ends at this tick, or no wait.
    Wait { until: Option<u64> },
}

pub(crate) fn shorten(runner: &mut LegRunner, pool: &RunnerPool, way: Way) -> Way {
    let mut route = Route { legs: Vec::new(), states: vec![runner.problem.start.clone()] };
    let Some(first) = route.try_from(runner, 0, &way.legs) else { return way };
    route.apply(first);
    for _ in 0..PASSES {
        let (before, mut next) = (route.cost(), 0);
        while let Some(improvement) = route.next_improvement(pool, next) {
            next = improvement.index + 1;
            route.apply(improvement);
        }
        if route.cost() == before {
            break;
        }
    }
    Way { end: route.states.swap_remove(route.legs.len()), legs: route.legs, ..way }
}

/// Whether a way that ends in `new` leaves the rest of the level no harder than one that ends in `old`.
fn is_as_safe(runner: &LegRunner, touched: Option<usize>, [old, new]: [&State; 2]) -> bool {
    (!runner.has_overshot(touched, new) || runner.has_overshot(touched, old))
        && !has_more_harm(runner, [old, new])
}

/// Whether a route that ends in `new` has worked a latch or a toggle, or has used up ground,
/// that one which ends in `old` leaves alone. A later part of the level may need those.
fn has_more_harm(runner: &LegRunner, [old, new]: [&State; 2]) -> bool {
    let start = runner.problem.start;
    let switches = &runner.timeline.level().wiring.switches;
    let is_changed = |place: usize| {
        let [before, own, other] = [start, old, new].map(|it| it.power.switches[place].is_on);
        matches!(switches[place].mode, Mode::Latch | Mode::Toggle) && own == before && other != own
    };
    let is_lost = |(own, other): (&CrumbleState, &CrumbleState)| {
        *own == CrumbleState::Whole && *other == CrumbleState::GoneForEver
    };
    (0..switches.len()).any(|it| runner.index.devices.is_useful[it] && is_changed(it))
        || old.power.crumbles.iter().zip(&new.power.crumbles).any(is_lost)
}

impl Route {
    /// Of two routes that take as long, the one with fewer legs is the straighter.
    fn cost(&self) -> (u64, usize) {
        (self.states[self.legs.len()].clock.tick, self.legs.len())
    }

    fn apply(&mut self, Improvement { index, legs, states }: Improvement) {
        self.legs.splice(index.., legs);
        self.states.splice(index + 1.., states);
    }

    /// The first cut that works, among those of the legs from `first` on.
    fn next_improvement(&self, pool: &RunnerPool, first: usize) -> Option<Improvement> {
        let cuts_of = |index| self.cuts(index).into_iter().map(move |cut| (index, cut));
        pool.find_first(
            (first..self.legs.len()).flat_map(cuts_of),
            |runner, (index, cut)| match cut {
                Cut::Corner { rejoin } => self.cut_corner(runner, [index, rejoin]),
                Cut::Wait { until } => {
                    let wait = until
                        .map(|until| Leg { action: Action::Wait { until }, ..self.legs[index] });
                    self.try_from(
                        runner,
                        index,
                        &[wait.as_slice(), &self.legs[index + 1..]].concat(),
                    )
                }
            },
        )
    }

    /// The boldest come first.
    fn cuts(&self, index: usize) -> Vec<Cut> {
        let mut rejoins = CUTS.map(|legs| self.legs.len().min(index + legs)).to_vec();
        rejoins.dedup();
        let player = self.states[index].player();
        rejoins.retain(|_| player.motor.ground().is_some() || player.settings.keeps_speed());
        let mut cuts: Vec<_> = rejoins.into_iter().map(|rejoin| Cut::Corner { rejoin }).collect();
        if let Action::Wait { until } = self.legs[index].action {
            let now = self.states[index].clock.tick;
            let step = (until.saturating_sub(now) / SHORTER_WAITS).max(4) as usize;
            let sooner = (now + 1..until).step_by(step).map(Some);
            cuts.extend([None].into_iter().chain(sooner).map(|until| Cut::Wait { until }));
        }
        cuts
    }

    /// Plays `legs` in place of those from `index` on, to see if they win sooner.
    fn try_from(&self, runner: &mut LegRunner, index: usize, legs: &[Leg]) -> Option<Improvement> {
        let to_beat = if self.legs.is_empty() { (u64::MAX, 0) } else { self.cost() };
        let (mut state, mut states) = (self.states[index].clone(), Vec::new());
        let mut touched = None;
        for leg in legs {
            let outcome = runner.run_until(&mut state, leg, to_beat.0);
            states.push(state.clone());
            if !outcome.is_safe || (state.clock.tick, index + states.len()) >= to_beat {
                return None;
            }
            touched = touched.or(outcome.touched);
            if runner.has_won(touched, &state) {
                let legs = legs[..states.len()].to_vec();
                let starts = std::iter::once(&self.states[index]).chain(&states);
                let old_end = self.states.last().filter(|_| !self.legs.is_empty());
                let is_allowed = old_end
                    .is_none_or(|old| is_as_safe(runner, touched, [old, &state]))
                    && starts.zip(&legs).all(|(from, &leg)| runner.allows(from, leg));
                return is_allowed.then_some(Improvement { index, legs, states });
            }
        }
        None
    }

    fn cut_corner(
        &self,
        runner: &mut LegRunner,
        [index, rejoin]: [usize; 2],
    ) -> Option<Improvement> {
        let old = &self.states[rejoin];
        let spot = runner.spot(old, old.player().feet());
        let body = Travel::still(old.player().motor.pose());
        let targets = runner.problem.targets;
        let target = runner.met(targets, body, old, None).filter(|_| rejoin == self.legs.len());
        // A plain walk is as short as one leg can be.
        let is_plain = rejoin == index + 1
            && self.legs[index].action == Action::Walk
            && !old.player().settings.can_slide;
        let mut aims =
            target.map(|it| targets[it].mount).into_iter().chain((!is_plain).then_some(spot));
        let slide = old.player().settings.can_slide.then_some(Stance::Slide);
        aims.find_map(|toward| {
            let mut stances = slide.into_iter().chain([Stance::Upright]);
            stances.find_map(|stance| {
                self.cut_to(
                    runner,
                    [index, rejoin],
                    Leg { stance, ..Leg::new(Action::Walk, toward) },
                )
            })
        })
    }

    /// Tries a walk, or a jump to the same point, in place of those from `index` up to `rejoin`.
    fn cut_to(
        &self,
        runner: &mut LegRunner,
        [index, rejoin]: [usize; 2],
        walk: Leg,
    ) -> Option<Improvement> {
        let (start, old) = (&self.states[index], &self.states[rejoin]);
        let spot = runner.spot(old, old.player().feet());
        let distance = runner
            .timeline
            .place(walk.toward, start.now())
            .translation
            .distance(start.player().feet());
        let mut has_fallen = false;
        for action in [Action::Walk, Action::Leap, Action::Jump] {
            let is_hopeless = match action {
                Action::Leap => !has_fallen,
                Action::Jump => distance > 2.0 * JumpRange::from_here(start).reach(),
                _ => false,
            };
            if is_hopeless {
                continue;
            }
            let (leg, mut end) = (runner.with_margin(start, Leg { action, ..walk }), start.clone());
            let outcome = runner.run_until(&mut end, &leg, old.clock.tick);
            has_fallen |= outcome.has_fallen;
            if outcome.is_safe && (runner.is_at(&end, spot) || outcome.touched.is_some()) {
                // What follows may need the movers to be where they were.
                let wait = Leg::new(Action::Wait { until: old.clock.tick }, spot);
                let mut then_rest = |legs: &[Leg]| {
                    self.try_from(runner, index, &[legs, &self.legs[rejoin..]].concat())
                };
                let improvement = then_rest(&[leg])
                    .or_else(|| (rejoin > index + 2).then(|| then_rest(&[leg, wait]))?);
                if improvement.is_some() {
                    return improvement;
                }
            }
            // Where a walk gets there, a jump is no quicker.
            if outcome.is_plain {
                break;
            }
        }
        None
    }
}
