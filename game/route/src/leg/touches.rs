//! What a character has touched in a tick: switches, targets and hazards.

use super::LegRunner;
use crate::problem::{Region, Touch};
use planetwalk_motion::{
    lost,
    math::{Pose, Travel},
    motor::{Event, Report},
    power::{CrumbleState, Mode},
    solids::BodyType,
    state::State,
};

impl LegRunner<'_> {
    /// One bit for each switch that is on. Past 64 they share bits.
    pub(super) fn switches_on(&self, state: &State) -> u64 {
        let switches = state.power.switches.iter().enumerate();
        switches.fold(0, |bits, (place, it)| bits ^ u64::from(it.is_on) << (place % 64))
    }

    /// A useful switch that the character has just turned on or over, or a timer that it has wound.
    pub(super) fn worked_switch(
        &self,
        state: &State,
        report: &Report,
        was_on: u64,
    ) -> Option<usize> {
        let wiring = &self.timeline.level().wiring;
        report.events.iter().find_map(|event| {
            let Event::EnteredSwitch(id) = event else { return None };
            let place = wiring.find_switch(*id).filter(|&it| self.index.devices.is_useful[it])?;
            let has_changed = (self.switches_on(state) ^ was_on) >> (place % 64) & 1 == 1;
            (has_changed || matches!(wiring.switches[place].mode, Mode::Timer { .. }))
                .then_some(place)
        })
    }

    pub fn is_fatal(&mut self, state: &State, report: &Report, body: Travel, flown: u32) -> bool {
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
        let (motor, settings) = (&state.player().motor, &state.player().settings);
        let lowered = |pose: Pose| pose.append_translation(motor.axis() * (-motor.crouch() / 2.0));
        regions.iter().position(|region| match &region.touch {
            Touch::Volume(is_touched) => {
                let is_far = region.mount.carrier.is_none()
                    && region.mount.pose.translation.distance(body.to.translation)
                        > region.reach + slack;
                !is_far
                    && self.timeline.world().solids.is_present(region.presence)
                    && is_touched(
                        self.timeline.travel(region.mount, state.now()),
                        Travel { from: lowered(body.from), to: lowered(body.to) },
                        settings.height - motor.crouch(),
                    )
            }
            Touch::Switch(place) => switched == Some(*place),
            Touch::Crumble(place) => state.power.crumbles[*place] != CrumbleState::Whole,
        })
    }
}
