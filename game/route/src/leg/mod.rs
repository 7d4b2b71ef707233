//! One leg of a route, and playing it.

mod commands;
mod touches;

use crate::{
    index::SearchIndex,
    keys::{Hold, KeyPlan, Stance},
    problem::SearchProblem,
};
use planetwalk_motion::{
    Command,
    math::{Pose, Travel, Vec3},
    motor::Event,
    movers::Mount,
    state::State,
    timeline::Timeline,
};

/// A flight of no more ticks than this is a hop off a bump, and not the end of a walk.
pub(crate) const HOP: u32 = 8;
/// Feet this near to a spot, in metres, are at it.
const ARRIVED: f32 = 0.5;
/// A landing this many metres from a target has overshot it.
const OVERSHOOT: f32 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub action: Action,
    /// Where the character heads on foot.
    pub toward: Mount,
    /// Where the character heads once it is in the air.
    pub landing: Mount,
    /// How many ticks of walking come before an [`Action::Jump`].
    pub run_up: u32,
    /// The leg goes on after touching a target that is to be survived.
    pub passes_through: bool,
    pub stance: Stance,
    pub hold: Option<Hold>,
    /// For how many ticks the slide and tether keys first stay as they were.
    pub key_delay: u32,
    /// A flight is not steered.
    pub coasts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Walk,
    Jump,
    /// Walk until the ground ends, and jump then.
    Leap,
    Drop,
    Wait {
        until: u64,
    },
}

/// How a leg went.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    /// The leg ended on the ground, at a bounce, on a rope, or at a target that need not be survived.
    pub is_safe: bool,
    /// The first of the problem's targets that it touched.
    pub touched: Option<usize>,
    /// The last useful switch that it worked.
    pub switched: Option<usize>,
    pub has_bounced: bool,
    /// The character arrived without leaving the ground.
    pub is_plain: bool,
    /// The character left the ground other than by a jump.
    pub has_fallen: bool,
    pub was_thrown: bool,
    /// How many ticks passed before the jump.
    pub take_off: Option<u32>,
}

impl Leg {
    pub fn key_plan(&self) -> KeyPlan {
        KeyPlan { stance: self.stance, hold: self.hold, delay: self.key_delay }
    }

    pub fn new(action: Action, toward: Mount) -> Self {
        Self {
            action,
            toward,
            landing: toward,
            run_up: 0,
            passes_through: false,
            stance: Stance::Upright,
            hold: None,
            key_delay: 0,
            coasts: false,
        }
    }
}

/// The same legs, for a route that begins `ticks` later.
pub(crate) fn delayed(legs: &[Leg], ticks: i64) -> impl Iterator<Item = Leg> {
    legs.iter().map(move |&leg| match leg.action {
        Action::Wait { until } => {
            Leg { action: Action::Wait { until: until.saturating_add_signed(ticks) }, ..leg }
        }
        _ => leg,
    })
}

/// Plays legs in a world of its own.
pub(crate) struct LegRunner<'a> {
    pub problem: &'a SearchProblem<'a>,
    pub index: &'a SearchIndex,
    pub timeline: Timeline,
    pub has_met_dynamic: bool,
    recording: Option<Vec<(Command, Vec3)>>,
}

/// A leg under way.
#[derive(Default)]
struct LegProgress {
    outcome: Outcome,
    has_jumped: bool,
    ticks: u32,
    /// Ticks since it took its anchor.
    held: u32,
    /// Ticks in the air so far.
    flown: u32,
    /// The least distance to go so far, and the ticks since that.
    closest: Option<f32>,
    stalled: u32,
}

impl<'a> LegRunner<'a> {
    pub fn new(problem: &'a SearchProblem<'a>, index: &'a SearchIndex) -> Self {
        Self {
            problem,
            index,
            timeline: problem.timeline.clone(),
            has_met_dynamic: false,
            recording: None,
        }
    }

    /// A point in the world, fixed to what a character stands on.
    pub fn spot(&self, state: &State, point: Vec3) -> Mount {
        let carrier = state
            .player()
            .motor
            .ground()
            .and_then(|ground| self.timeline.carrier(ground.part.solid));
        let frame = self.timeline.place(Mount { carrier, pose: Pose::IDENTITY }, state.now());
        Mount { carrier, pose: Pose::from_translation(frame.inverse_transform_point(point)) }
    }

    pub fn is_at(&self, state: &State, spot: Mount) -> bool {
        self.timeline.place(spot, state.now()).translation.distance(state.player().feet()) < ARRIVED
    }

    /// Whether a character that had to survive touching a target has come down far from it.
    pub fn has_overshot(&self, touched: Option<usize>, state: &State) -> bool {
        touched.filter(|_| self.problem.must_survive).is_some_and(|place| {
            let target = &self.problem.targets[place];
            let at = self.timeline.place(target.mount, state.now()).translation;
            at.distance(state.player().feet()) > target.reach + OVERSHOOT
        })
    }

    /// Plays legs, and returns each tick's command and place.
    pub fn record(&mut self, from: &State, legs: &[Leg]) -> Vec<(Command, Vec3)> {
        self.recording = Some(Vec::new());
        let mut state = from.clone();
        for leg in legs {
            self.run(&mut state, leg);
        }
        self.recording.take().unwrap_or_default()
    }

    pub fn run(&mut self, state: &mut State, leg: &Leg) -> Outcome {
        self.run_until(state, leg, u64::MAX)
    }

    /// The same, but a leg that is not over at `last_tick` has failed.
    pub fn run_until(&mut self, state: &mut State, leg: &Leg, last_tick: u64) -> Outcome {
        let mut progress = LegProgress::default();
        loop {
            let command = self.command(state, leg, &progress);
            let (before, was_on) = (state.player().motor.pose(), self.switches_on(state));
            let report = self.timeline.step(state, command);
            if let Some(recording) = &mut self.recording {
                recording.push((command, state.player().feet()));
            }
            let body = Travel { from: before, to: state.player().motor.pose() };
            if self.is_fatal(state, &report, body, progress.flown) || state.clock.tick > last_tick {
                return Outcome { touched: None, ..progress.outcome };
            }
            let switched = self.worked_switch(state, &report, was_on);
            let outcome = &mut progress.outcome;
            outcome.switched = switched.or(outcome.switched);
            outcome.touched =
                outcome.touched.or_else(|| self.met(self.problem.targets, body, state, switched));
            outcome.has_bounced =
                report.events.iter().any(|it| matches!(it, Event::Bounced { .. }));
            if report.events.contains(&Event::Jumped) {
                progress.has_jumped = true;
                progress.outcome.take_off = Some(progress.ticks);
            }
            progress.ticks += 1;
            progress.held += u32::from(progress.held > 0 || self.is_holding(state, leg));
            let is_grounded = state.player().motor.ground().is_some();
            if !is_grounded {
                progress.outcome.has_fallen |= !progress.has_jumped;
                progress.outcome.was_thrown |= state.player().pad.is_some();
                progress.flown += 1;
            }
            // The next leg's press only counts after a tick with the key up.
            let is_key_up = !command.jump && !command.drop;
            let (can_end, has_touched) =
                (is_grounded && is_key_up, progress.outcome.touched.is_some());
            let is_at_bounce =
                progress.outcome.has_bounced && is_key_up && (!has_touched || leg.passes_through);
            let has_won =
                has_touched && ((can_end && !leg.passes_through) || !self.problem.must_survive);
            let is_over = match leg.hold.filter(|_| progress.held > 0) {
                Some(hold) => progress.held >= hold.ticks && is_key_up,
                None => can_end && self.is_over(state, leg, &mut progress),
            };
            if has_won || is_at_bounce || is_over {
                return Outcome { is_safe: true, ..progress.outcome };
            }
            progress.stalled += u32::from(is_grounded);
            if progress.stalled > 600 && !matches!(leg.action, Action::Wait { .. }) {
                return progress.outcome;
            }
        }
    }

    /// Whether the rope is tied to the anchor of a leg.
    pub fn is_holding(&self, state: &State, leg: &Leg) -> bool {
        leg.key_plan().is_holding(&self.timeline, state)
    }

    /// Whether a route that has `touched` a target may end in this state.
    pub fn has_won(&self, touched: Option<usize>, state: &State) -> bool {
        touched.is_some() && (!self.problem.must_survive || state.player().motor.ground().is_some())
    }
}
