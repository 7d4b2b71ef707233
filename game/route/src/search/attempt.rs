//! Playing one leg of a search.

use super::places::{Place, may_enter};
use crate::{
    cells::{CELL, Cell, Pace, SearchStats},
    leg::{Action, Leg, LegRunner, Outcome},
};
use planetwalk_motion::state::State;

/// A leg that has been played.
pub(super) struct Attempt {
    pub leg: Leg,
    pub outcome: Outcome,
    pub end: State,
    /// It ends safely, somewhere new, and is as forgiving as it must be.
    pub is_useful: bool,
}

/// Plays a leg from a place.
pub(super) fn attempt(
    runner: &mut LegRunner,
    stats: &SearchStats,
    from: &Place,
    leg: Leg,
) -> Attempt {
    let (leg, mut end) = (runner.with_margin(&from.state, leg), from.state.clone());
    let outcome = runner.run(&mut end, &leg);
    let spot = runner.spot(&end, end.player().feet());
    let is_event = from.touched.or(outcome.touched).or(outcome.switched).is_some();
    let is_new = is_event || matches!(leg.action, Action::Wait { .. }) || {
        let visits = stats.visits.get(&Cell::new(&end, spot, CELL, from.dodge));
        may_enter(visits, &end, from.has_switched, runner)
    };
    if !(outcome.is_safe && is_new) {
        return Attempt { leg, outcome, end, is_useful: false };
    }
    // A walk to where a jump lands is far cheaper to try than the jump is to prove forgiving.
    if runner.problem.is_forgiving
        && leg.action == Action::Jump
        && !is_event
        && Pace::of(&end).is_none()
    {
        let (leg, mut end) = (Leg::new(Action::Walk, spot), from.state.clone());
        let outcome = runner.run(&mut end, &leg);
        if outcome.is_safe && runner.is_at(&end, spot) {
            return Attempt { leg, outcome, end, is_useful: true };
        }
    }
    Attempt { is_useful: runner.allows(&from.state, leg), leg, outcome, end }
}
