//! Whether a jump leaves room for a person's errors of timing and aim.

use crate::{
    keys::{Hold, Stance},
    leg::{Action, Leg, LegRunner},
};
use planetwalk_motion::{
    Angle, Command,
    math::{Pose, Quat, Travel},
    motor::Event,
    movers::Mount,
    state::State,
};

/// A forgiving jump still lands when it is taken this many seconds early or late.
pub const TIMING_ERROR: f32 = 0.1;
/// And when it is aimed this many degrees to either side, for the whole of its flight.
pub const AIM_ERROR: f32 = 5.0;

/// A move that a person may make a little early or late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimedMove {
    /// A jump.
    Jump,
    /// The start of a slide on the ground.
    Slide,
    /// Letting go of a rope.
    Release,
}

impl TimedMove {
    /// The tick from which this move, made at `tick`, is judged. That is `slack` ticks before it, but
    /// after any of its kind among the `earlier` moves, since only the first is judged.
    #[doc(hidden)]
    pub fn judged_from(self, tick: usize, slack: usize, earlier: &[(Self, usize)]) -> usize {
        let last = earlier.iter().rfind(|(kind, _)| *kind == self);
        tick.saturating_sub(slack).max(last.map_or(0, |(_, tick)| tick + 1))
    }

    /// Whether a command starts a slide or lets go, if this is one of those.
    pub(crate) fn is_made(self, state: &State, command: Command) -> bool {
        let motor = &state.player().motor;
        match self {
            Self::Jump => false,
            Self::Slide => command.slide && !motor.is_sliding() && motor.ground().is_some(),
            Self::Release => !command.tether && motor.tether().rope.is_some(),
        }
    }
}

/// A jump as it was meant to go.
struct IntendedJump {
    /// The state when the key is pressed early, on time and late.
    take_offs: [State; 3],
    /// Where the jump lands, or the target that it ends at.
    landing: Mount,
    landing_tick: u64,
    ends_in_bounce: bool,
    /// The anchor that it ends by taking.
    hold: Option<Hold>,
}

impl LegRunner<'_> {
    /// The leg to try in place of `leg`. A forgiving jump has a run-up, so that there is a moment
    /// before it at which it could be taken, and leaves the ground before the edge.
    pub fn with_margin(&mut self, from: &State, leg: Leg) -> Leg {
        let slack = self.slack();
        let is_delayed =
            self.problem.is_forgiving && leg.key_plan().changes_a_key(&self.timeline, from);
        let leg = Leg { key_delay: if is_delayed { slack } else { 0 }, ..leg };
        let run_up = match leg.action {
            // At a bounce, the jump buffer and coyote time are the margin.
            _ if !self.problem.is_forgiving || from.player().motor.ground().is_none() => {
                return leg;
            }
            Action::Jump => slack,
            Action::Leap => match self.run(&mut from.clone(), &leg).take_off {
                Some(edge) => edge.saturating_sub(slack).max(slack),
                None => return Leg { action: Action::Walk, ..leg },
            },
            _ => return leg,
        };
        Leg { action: Action::Jump, run_up, ..leg }
    }

    /// Whether a leg is as forgiving as the problem asks.
    pub fn allows(&mut self, from: &State, leg: Leg) -> bool {
        let has_keys =
            leg.stance != Stance::Upright || leg.key_plan().changes_a_key(&self.timeline, from);
        if !self.problem.is_forgiving || (leg.action != Action::Jump && !has_keys) {
            return true;
        }
        let commands: Vec<_> = self.record(from, &[leg]).into_iter().map(|(it, _)| it).collect();
        let keys = [TimedMove::Slide, TimedMove::Release].into_iter().filter(|_| has_keys);
        let jump = (leg.action == Action::Jump).then_some(TimedMove::Jump);
        keys.chain(jump).all(|kind| self.forgives(from, &commands, kind))
    }

    /// Whether all the legs from the problem's start are as forgiving as they must be. A slide or a
    /// swing is judged by the flight that follows it, which may be several legs later.
    pub fn allows_way(&mut self, legs: &[Leg]) -> bool {
        let start = self.problem.start;
        if !self.problem.is_forgiving || !start.player().settings.keeps_speed() {
            return true;
        }
        let commands: Vec<_> = self.record(start, legs).into_iter().map(|(it, _)| it).collect();
        let (mut states, mut moves) = (vec![start.clone()], Vec::new());
        for (tick, &command) in commands.iter().enumerate() {
            let mut state = states[tick].clone();
            let keys = [TimedMove::Slide, TimedMove::Release].into_iter();
            moves
                .extend(keys.filter(|kind| kind.is_made(&state, command)).map(|kind| (kind, tick)));
            if self.timeline.step(&mut state, command).events.contains(&Event::Jumped) {
                moves.push((TimedMove::Jump, tick));
            }
            states.push(state);
        }
        moves.iter().enumerate().all(|(index, &(kind, tick))| {
            let early = kind.judged_from(tick, self.slack() as usize, &moves[..index]);
            self.forgives(&states[early], &commands[early..], kind)
        })
    }

    /// Whether the first such move that `commands` make survives every error.
    pub fn forgives(&mut self, from: &State, commands: &[Command], kind: TimedMove) -> bool {
        if kind != TimedMove::Jump {
            return self.forgives_key(from, commands, kind);
        }
        let Some(intended) = self.intended(from, commands) else { return true };
        let [early, on_time, late] = &intended.take_offs;
        let off_aim = [early, late, on_time].map(|it| [(it, AIM_ERROR), (it, -AIM_ERROR)]);
        let mut errors = off_aim.into_iter().flatten().chain([(early, 0.0), (late, 0.0)]);
        errors.all(|(take_off, degrees)| self.lands(&intended, take_off.clone(), degrees))
    }

    /// The target that a body has touched, if that ends the run.
    pub fn ending_target(&self, body: Travel, state: &State) -> Option<Mount> {
        let targets = if self.problem.must_survive { &[][..] } else { self.problem.targets };
        self.met(targets, body, state, None).map(|place| targets[place].mount)
    }

    /// The nearest target whose touch ends the run. It is for commands that stop in the air: a
    /// recording stops at the first touch of the goal, before the search counts that touch.
    pub fn nearest_ending_target(&self, state: &State) -> Option<Mount> {
        let gap = |mount: &Mount| {
            self.timeline.place(*mount, state.now()).translation.distance(state.player().feet())
        };
        let targets = self.problem.targets.iter().filter(|_| !self.problem.must_survive);
        targets.map(|it| it.mount).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub fn slack(&self) -> u32 {
        (TIMING_ERROR / self.timeline.dt()).round() as u32
    }

    fn intended(&mut self, from: &State, commands: &[Command]) -> Option<IntendedJump> {
        let (mut state, mut before, mut commands) = (from.clone(), Vec::new(), commands.iter());
        let mut stride = Command::default();
        for &command in commands.by_ref() {
            before.push(state.clone());
            if self.timeline.step(&mut state, command).events.contains(&Event::Jumped) {
                break;
            }
            stride = Command { jump: false, turn: Angle::default(), ..command };
        }
        let on_time = before.pop().filter(|_| state.player().motor.ground().is_none())?;
        let early = before.get(before.len().saturating_sub(self.slack() as usize));
        let early = early.unwrap_or(&on_time).clone();
        let mut late = on_time.clone();
        for _ in 0..self.slack() {
            self.timeline.step(&mut late, stride);
        }

        let (mut end, mut ends_in_bounce, mut hold) = (None, false, None);
        for &command in commands {
            let from = state.player().motor.pose();
            let events = self.timeline.step(&mut state, command).events;
            let (motor, level) = (&state.player().motor, self.timeline.level());
            end = self.ending_target(Travel { from, to: motor.pose() }, &state);
            ends_in_bounce = events.iter().any(|event| matches!(event, Event::Bounced { .. }));
            let anchor = motor.tether().rope.and_then(|rope| level.find_anchor(rope.anchor));
            hold = anchor.map(|anchor| Hold { anchor, ticks: 1 });
            end = end.or(anchor.map(|place| level.anchors[place].mount));
            if end.is_some() || ends_in_bounce || motor.ground().is_some() {
                break;
            }
        }
        if end.is_none() && !ends_in_bounce && state.player().motor.ground().is_none() {
            end = self.nearest_ending_target(&state);
        }
        Some(IntendedJump {
            take_offs: [early, on_time, late],
            landing: end.unwrap_or_else(|| self.spot(&state, state.player().feet())),
            landing_tick: state.clock.tick,
            ends_in_bounce,
            hold,
        })
    }

    /// Whether a jump that is aimed `degrees` off lands a plain walk from where it should have.
    fn lands(&mut self, intended: &IntendedJump, mut state: State, degrees: f32) -> bool {
        let place = self.timeline.place(intended.landing, state.now().at(intended.landing_tick));
        let swerve = Quat::from_axis_angle(state.player().motor.up(), degrees.to_radians());
        let aim = state.player().feet() + swerve * (place.translation - state.player().feet());
        let pose =
            intended.landing.pose * Pose::from_translation(place.inverse_transform_point(aim));
        let jump = Leg::new(Action::Jump, Mount { pose, ..intended.landing });
        let jump = Leg { stance: Stance::of(&state), hold: intended.hold, ..jump };
        for leg in [jump, Leg::new(Action::Walk, intended.landing)] {
            let outcome = self.run(&mut state, &Leg { passes_through: true, ..leg });
            if !outcome.is_safe || (outcome.touched.is_some() && !self.problem.must_survive) {
                return outcome.is_safe;
            }
            if intended.hold.is_some() {
                return self.is_holding(&state, &leg);
            }
            if intended.ends_in_bounce {
                return outcome.has_bounced;
            }
        }
        self.is_at(&state, intended.landing)
    }
}
