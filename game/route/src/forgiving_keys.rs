//! Whether the start of a slide, or letting go of a rope, leaves room for an error of timing.

use crate::{
    forgiving::TimedMove,
    keys::{Hold, Stance},
    leg::{Action, HOP, Leg, LegRunner},
};
use planetwalk_motion::{Command, math::Travel, motor::Event, movers::Mount, state::State};

/// A move as it was meant to go.
struct Intended {
    /// The place among the commands at which the key changes.
    change: usize,
    /// How many commands come before the flight that the move ends in, if any.
    before_flight: usize,
    /// Gets to where the move ends.
    finish: Leg,
    /// Whether that flight begins with a jump.
    has_jumped: bool,
}

impl LegRunner<'_> {
    /// Whether the first such move that `commands` make ends as well when it is early and when it is
    /// late. The same keys are pressed up to its last flight, which is steered.
    pub fn forgives_key(&mut self, from: &State, commands: &[Command], kind: TimedMove) -> bool {
        let Some(intended) = self.intended_key(from, commands, kind) else { return true };
        let slack = self.slack() as usize;
        [intended.change.saturating_sub(slack), intended.change + slack].into_iter().all(|change| {
            let (first, last) = (change.min(intended.change), change.max(intended.change));
            let mut state = from.clone();
            for tick in 0..intended.before_flight.max(last) {
                let mut command = commands.get(tick).copied().unwrap_or_default();
                match kind {
                    _ if !(first..last).contains(&tick) => {}
                    TimedMove::Slide => command.slide = tick >= change,
                    _ => command.tether = tick < change,
                }
                let before = state.player().motor.pose();
                let report = self.timeline.step(&mut state, command);
                let body = Travel { from: before, to: state.player().motor.pose() };
                if self.is_fatal(&state, &report, body, 0) {
                    return false;
                }
                if self.ending_target(body, &state).is_some() {
                    return true;
                }
            }
            // A person jumps where they had meant to, and not when.
            let actions: &[_] =
                if intended.has_jumped { &[Action::Jump, Action::Leap] } else { &[Action::Walk] };
            actions
                .iter()
                .any(|&action| self.finishes(state.clone(), Leg { action, ..intended.finish }))
        })
    }

    fn intended_key(
        &mut self,
        from: &State,
        commands: &[Command],
        kind: TimedMove,
    ) -> Option<Intended> {
        let (mut state, mut change, mut before_flight) = (from.clone(), None, 0);
        let (mut finish, mut stance, mut jumped_at) = (None, Stance::Upright, None);
        for (tick, &command) in commands.iter().enumerate() {
            change = change.or(kind.is_made(&state, command).then_some(tick));
            let before = state.player().motor.pose();
            let events = self.timeline.step(&mut state, command).events;
            let motor = &state.player().motor;
            jumped_at = events.contains(&Event::Jumped).then_some(tick).or(jumped_at);
            let has_flown = tick > before_flight + HOP as usize;
            if motor.tether().rope.is_some() && change.is_none() {
                before_flight = tick + 1;
            }
            stance =
                if motor.ground().is_some() && has_flown { stance } else { Stance::of(&state) };
            let is_over = has_flown || !command.slide;
            if change.is_some() {
                let taken = events.iter().find_map(|event| match event {
                    Event::Tethered(id) => self.timeline.level().find_anchor(*id),
                    _ => None,
                });
                let (here, body) = (
                    self.spot(&state, state.player().feet()),
                    Travel { from: before, to: motor.pose() },
                );
                let has_bounced = events.iter().any(|event| matches!(event, Event::Bounced { .. }));
                let walk = |toward: Mount| Leg {
                    stance,
                    passes_through: true,
                    ..Leg::new(Action::Walk, toward)
                };
                finish = (taken.map(|anchor| {
                    let toward = self.timeline.level().anchors[anchor].mount;
                    Leg { hold: Some(Hold { anchor, ticks: 1 }), ..walk(toward) }
                }))
                .or_else(|| self.ending_target(body, &state).map(walk))
                .or_else(|| {
                    (has_bounced || (motor.ground().is_some() && is_over)).then(|| walk(here))
                });
                if finish.is_some() {
                    break;
                }
            }
            if motor.ground().is_some() {
                before_flight = tick + 1;
            }
        }
        let finish = finish.unwrap_or_else(|| {
            let end = self
                .nearest_ending_target(&state)
                .filter(|_| state.player().motor.ground().is_none());
            let end = end.unwrap_or_else(|| self.spot(&state, state.player().feet()));
            Leg { stance, passes_through: true, ..Leg::new(Action::Walk, end) }
        });
        Some(Intended {
            change: change?,
            before_flight,
            finish,
            has_jumped: jumped_at >= Some(before_flight),
        })
    }

    /// Whether a leg takes its anchor, or ends a plain walk from where it heads.
    fn finishes(&mut self, mut state: State, finish: Leg) -> bool {
        for leg in [finish, Leg { action: Action::Walk, stance: Stance::Upright, ..finish }] {
            let outcome = self.run(&mut state, &leg);
            if !outcome.is_safe
                || outcome.has_bounced
                || (outcome.touched.is_some() && !self.problem.must_survive)
            {
                return outcome.is_safe;
            }
            if finish.hold.is_some() {
                return self.is_holding(&state, &leg);
            }
            if self.is_at(&state, finish.toward) {
                return true;
            }
        }
        false
    }
}
