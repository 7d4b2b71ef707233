//! A running level in the terms of the route search.

use crate::{
    Trial,
    rules::{TICK, Trigger},
};
use planetwalk_kit::Forecast;
use planetwalk_motion::{
    state::State,
    timeline::Timeline,
    volume::{Sweep, Volume},
};
use planetwalk_route::{Region, SearchProblem, Touch};
use std::sync::Arc;

/// A plan touches a target by this much more than it must, and clears a hazard by this much.
const MARGIN: f32 = 0.05;

/// A trial as it is now.
pub(super) struct Snapshot {
    pub timeline: Timeline,
    start: State,
    pub targets: Vec<Region>,
    hazards: Vec<Region>,
}

impl Snapshot {
    /// `None` if the player is not a character that can move.
    pub fn of(trial: &mut Trial, targets: &[&Trigger], hazards: &[&Trigger]) -> Option<Self> {
        let player = trial.player();
        let forecast = Forecast::of(trial.graph_to_read(), TICK);
        let start = forecast.puppet(player)?.into_state();
        let regions = |triggers: &[&Trigger], margin: f32| -> Vec<_> {
            let radius = (start.player().settings.radius + margin).max(0.01);
            let region = |&&Trigger { node, volume, .. }: &&Trigger| Region {
                mount: forecast.mount(node).unwrap_or_default(),
                presence: forecast.presence(node),
                reach: Volume::from(volume).reach(),
                touch: Touch::Volume(Arc::new(move |at, body, height| {
                    let height = height + 2.0 * margin;
                    Volume::from(volume)
                        .is_touched(at, &Sweep { from: body.from, to: body.to, radius, height })
                })),
            };
            triggers.iter().map(region).collect()
        };
        let (targets, hazards) = (regions(targets, -MARGIN), regions(hazards, MARGIN));
        Some(Self { timeline: forecast.timeline().clone(), start, targets, hazards })
    }

    /// The least demanding search for its targets.
    pub fn problem(&self) -> SearchProblem<'_> {
        SearchProblem {
            timeline: &self.timeline,
            start: &self.start,
            targets: &self.targets,
            hazards: &self.hazards,
            must_survive: false,
            may_touch_dynamic: true,
            is_shortened: false,
            is_thorough: false,
            is_forgiving: false,
            seed: 0,
        }
    }
}
