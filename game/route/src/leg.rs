//! One leg of a route, and playing it.

use crate::{
    index::{JumpRange, SearchIndex},
    problem::{Region, SearchProblem, Touch},
    steering,
};
use planetwalk_motion::{
    Command, lost,
    math::{Pose, Travel, Vec3, across},
    motor::{Event, Report},
    movers::Mount,
    power::{CrumbleState, Mode},
    solids::BodyType,
    state::State,
    timeline::Timeline,
};

/// A flight of no more ticks than this is a hop off a bump, and not the end of a walk.
pub(crate) const HOP: u32 = 8;
/// A walk that has got no nearer for this many ticks is stuck.
const STUCK_TICKS: u32 = 6;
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
    /// The leg ended on the ground, at a bounce, or at a target that need not be survived.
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
    pub fn new(action: Action, toward: Mount) -> Self {
        Self { action, toward, landing: toward, run_up: 0, passes_through: false }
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
            if has_won || is_at_bounce || (can_end && self.is_over(state, leg, &mut progress)) {
                return Outcome { is_safe: true, ..progress.outcome };
            }
            progress.stalled += u32::from(is_grounded);
            if progress.stalled > 600 && !matches!(leg.action, Action::Wait { .. }) {
                return progress.outcome;
            }
        }
    }

    fn command(&self, state: &State, leg: &Leg, progress: &LegProgress) -> Command {
        let (motor, dt) = (&state.player().motor, self.timeline.dt());
        let is_grounded = motor.ground().is_some();
        if matches!(leg.action, Action::Wait { .. }) {
            return Command::default();
        }
        let travel =
            self.timeline.travel(if is_grounded { leg.toward } else { leg.landing }, state.now());
        let (to, from) = (travel.to.translation, travel.from.translation);
        let wish = steering::velocity_toward(state, to - state.player().feet(), (to - from) / dt);
        let is_vertical = across(to - state.player().feet(), motor.up()).length() < 0.2;
        let wish = if is_vertical && is_grounded && leg.action != Action::Walk {
            Vec3::ZERO
        } else {
            wish
        };
        if steering::should_coast(state, to - state.player().feet()) && progress.flown > 1 {
            return Command::default();
        }
        let is_aimed = state.player().settings.tank_turn.is_none()
            || is_vertical
            || steering::bearing(state, wish).abs() < 0.05;
        let is_fresh = !progress.has_jumped && progress.flown == 0;
        let takes_off = match leg.action {
            Action::Jump => {
                is_aimed
                    && (progress.ticks == leg.run_up || (is_fresh && progress.ticks > leg.run_up))
            }
            Action::Leap => !progress.has_jumped && progress.flown == 1,
            _ => false,
        };
        // Some characters jump less high if the key is let go early.
        let is_rising = progress.has_jumped
            && !is_grounded
            && (progress.flown as f32) * dt < JumpRange::of(state).seconds / 2.0;
        Command {
            jump: takes_off || (is_rising && state.player().settings.jump_release < 1.0),
            drop: leg.action == Action::Drop && is_fresh && progress.stalled == 0,
            ..steering::steer(state, wish, dt)
        }
    }

    /// Whether a leg is done, now that the character is on the ground.
    fn is_over(&self, state: &State, leg: &Leg, progress: &mut LegProgress) -> bool {
        if let Action::Wait { until } = leg.action {
            return state.clock.tick >= until;
        }
        if leg.action == Action::Jump && progress.ticks <= leg.run_up && progress.flown <= HOP {
            return false;
        }

        if progress.has_jumped || progress.flown > if leg.action == Action::Walk { HOP } else { 0 }
        {
            return true;
        }
        let offset =
            self.timeline.place(leg.toward, state.now()).translation - state.player().feet();
        let level = across(offset, state.player().motor.up());
        let grip = self.grip(state);
        // On ice a character that misses a point by a little would circle it.
        let near = if grip.is_some() { ARRIVED } else { 0.0 };
        if level.length() < near.max(0.7 * JumpRange::of(state).speed * self.timeline.dt()) {
            progress.outcome.is_plain = progress.flown == 0;
            return true;
        }
        let is_turning = state.player().settings.tank_turn.is_some_and(|rate| rate > 0.0)
            && steering::bearing(state, level).abs() > 0.05;
        if progress.closest.is_none_or(|closest| offset.length() < closest - 0.01) {
            progress.closest = Some(offset.length());
            progress.stalled = 0;
        }
        // Slow acceleration needs time to turn a walk round.
        let turn_ticks = JumpRange::of(state).speed
            / grip.unwrap_or(state.player().settings.ground_acceleration)
            / self.timeline.dt();
        !is_turning && progress.stalled > STUCK_TICKS + 2 * turn_ticks.min(200.0) as u32
    }

    /// The grip of the ground, if it has one of its own.
    fn grip(&self, state: &State) -> Option<f32> {
        let part = state.player().motor.ground()?.part;
        self.timeline.world().solids.get(part.solid)?.surface(part.tag)?.grip
    }

    /// One bit for each switch that is on. Past 64 they share bits.
    fn switches_on(&self, state: &State) -> u64 {
        let switches = state.power.switches.iter().enumerate();
        switches.fold(0, |bits, (place, it)| bits ^ u64::from(it.is_on) << (place % 64))
    }

    /// A useful switch that the character has just turned on or over, or a timer that it has wound.
    fn worked_switch(&self, state: &State, report: &Report, was_on: u64) -> Option<usize> {
        let wiring = &self.timeline.level().wiring;
        report.events.iter().find_map(|event| {
            let Event::EnteredSwitch(id) = event else { return None };
            let place = wiring.find_switch(*id).filter(|&it| self.index.devices.is_useful[it])?;
            let has_changed = (self.switches_on(state) ^ was_on) >> (place % 64) & 1 == 1;
            (has_changed || matches!(wiring.switches[place].mode, Mode::Timer { .. }))
                .then_some(place)
        })
    }

    fn is_fatal(&mut self, state: &State, report: &Report, body: Travel, flown: u32) -> bool {
        let solids = &self.timeline.world().solids;
        let mut touched = report.contacts.iter().copied().chain(state.player().motor.ground());
        let is_dynamic = touched
            .any(|c| solids.get(c.part.solid).is_some_and(|s| s.body_type == BodyType::Dynamic));
        self.has_met_dynamic |= is_dynamic;
        let flight = flown as f32 * self.timeline.dt();
        lost::is_flight_hopeless(&state.player().motor, &self.index.bounds, flight)
            || (is_dynamic
                && !self.problem.may_touch_dynamic
                && state.clock.tick > self.problem.start.clock.tick + 30)
            || state.player().motor.is_crushed()
            || self.met(self.problem.hazards, body, state, None).is_some()
    }

    /// The first of `regions` that is touched by a body in the last tick, which `switched` a switch.
    pub fn met(
        &self,
        regions: &[Region],
        body: Travel,
        state: &State,
        switched: Option<usize>,
    ) -> Option<usize> {
        let slack =
            state.player().settings.height + body.from.translation.distance(body.to.translation);
        regions.iter().position(|region| match &region.touch {
            Touch::Volume(is_touched) => {
                let is_far = region.mount.carrier.is_none()
                    && region.mount.pose.translation.distance(body.to.translation)
                        > region.reach + slack;
                !is_far
                    && self.timeline.world().solids.is_present(region.presence)
                    && is_touched(self.timeline.travel(region.mount, state.now()), body)
            }
            Touch::Switch(place) => switched == Some(*place),
            Touch::Crumble(place) => state.power.crumbles[*place] != CrumbleState::Whole,
        })
    }
}
