//! What a tour notes as it goes.

use crate::{Trial, rules::TriggerKind};
use fyrox::{core::pool::Handle, fxhash::FxHashMap, scene::node::Node};
use planetwalk_kit::{Character, Command, true_pose};

/// The path is noted at every this many ticks.
const PATH_STEP: u32 = 4;

#[derive(Default)]
pub(super) struct Trail {
    pub path: Vec<[f32; 3]>,
    pub stops: Vec<Stop>,
    /// For each beacon and stardust, how near the player came, and how many stops were before that.
    passes: FxHashMap<Handle<Node>, (f32, usize)>,
}

/// The first moment on the ground after something was touched.
pub(super) struct Stop {
    pub node: Handle<Node>,
    pub ticks: usize,
}

impl Trail {
    /// Runs a tick.
    pub fn step(&mut self, trial: &mut Trial, command: Command) {
        trial.tick(command);
        let (ticks, is_finished) = (trial.progress().ticks, trial.progress().is_finished);
        let node = trial.player();
        let Some(player) = Character::of(trial.graph(), node) else { return };
        let (feet, is_grounded) = (player.feet(), player.is_grounded());
        if is_finished || ticks.is_multiple_of(PATH_STEP) {
            self.path.push(feet.into());
            let kinds = [TriggerKind::Beacon, TriggerKind::Stardust];
            let sought = kinds.into_iter().flat_map(|kind| trial.course().all(kind));
            for node in sought.map(|it| it.node).collect::<Vec<_>>() {
                let at = true_pose(trial.graph(), node).unwrap_or_default().translation.vector;
                let pass = (at.metric_distance(&feet), self.stops.len());
                let nearest = self.passes.entry(node).or_insert(pass);
                if pass.0 < nearest.0 {
                    *nearest = pass;
                }
            }
        }
        for node in touched(trial).into_iter().filter(|_| is_grounded && !is_finished) {
            if self.stops.iter().all(|stop| stop.node != node) {
                self.stops.push(Stop { node, ticks: ticks as usize });
            }
        }
    }

    /// How many stops had been made when the player came nearest to a beacon or to stardust.
    pub fn stops_before(&self, node: Handle<Node>) -> usize {
        self.passes.get(&node).map_or(self.stops.len(), |(_, stops)| *stops)
    }
}

/// The stardust and the beacons that have been touched.
pub(super) fn touched(trial: &Trial) -> Vec<Handle<Node>> {
    [&trial.progress().collected[..], &trial.progress().lit].concat()
}
