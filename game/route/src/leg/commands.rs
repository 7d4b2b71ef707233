//! The command for each tick of a leg, and when the leg is over.

use super::{ARRIVED, Action, HOP, Leg, LegProgress, LegRunner};
use crate::{index::JumpRange, keys::Keys, steering};
use planetwalk_motion::{
    Command,
    math::{Vec3, across},
    state::State,
};

/// A walk that has got no nearer for this many ticks is stuck.
const STUCK_TICKS: u32 = 6;

impl LegRunner<'_> {
    pub(super) fn command(&self, state: &State, leg: &Leg, progress: &LegProgress) -> Command {
        let landing =
            self.timeline.place(leg.landing, state.now()).translation - state.player().feet();
        let tilt = |sight| steering::tilt(state, self.timeline.world(), sight, landing);
        if !state.player().settings.keeps_speed() {
            return Command {
                look_up: tilt(None),
                ..self.command_on_foot(state, leg, progress, None)
            };
        }
        let Keys { slide, tether, sight } =
            leg.key_plan().keys(&self.timeline, state, (progress.ticks, progress.held));
        let look_up = tilt(sight);
        Command { slide, tether, look_up, ..self.command_on_foot(state, leg, progress, sight) }
    }

    /// `sight` is the way to look, if that is not the way to go.
    fn command_on_foot(
        &self,
        state: &State,
        leg: &Leg,
        progress: &LegProgress,
        sight: Option<Vec3>,
    ) -> Command {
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
        if leg.coasts && !is_grounded {
            return Command {
                turn: steering::steer(state, Vec3::ZERO, sight, dt).turn,
                ..Command::default()
            };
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
            ..steering::steer(state, wish, sight, dt)
        }
    }

    /// Whether a leg is done, now that the character is on the ground.
    pub(super) fn is_over(&self, state: &State, leg: &Leg, progress: &mut LegProgress) -> bool {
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
        // On ice or in a slide, a character that misses a point by a little would circle it.
        let near = if grip.is_some() || state.player().motor.is_sliding() { ARRIVED } else { 0.0 };
        if level.length() < near.max(0.7 * JumpRange::from_here(state).speed * self.timeline.dt()) {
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
}
