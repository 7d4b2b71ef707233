//! What a tour records.

use crate::{
    Trial,
    rules::{TICK, Trigger, TriggerKind},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    scene::node::Node,
};
use planetwalk_kit::{Character, Command, Forecast, true_pose};

/// The path is recorded at every this many ticks.
const PATH_STEP: u32 = 4;
/// For how many seconds a moving trigger is tracked.
const TRACKED_SECONDS: u32 = 40;

pub(super) struct Trail {
    pub path: Vec<[f32; 3]>,
    pub stops: Vec<Stop>,
    passes: FxHashMap<Handle<Node>, Pass>,
}

/// The nearest that the player has come to a beacon or to stardust.
struct Pass {
    /// The trigger's positions over time, since the player could wait for it.
    track: Vec<Vector3<f32>>,
    gap: f32,
    /// How many stops had been made by then.
    stops: usize,
}

/// The first moment on the ground after something was touched.
pub(super) struct Stop {
    pub node: Handle<Node>,
    pub ticks: usize,
}

impl Trail {
    /// For a trial that is at its start.
    pub fn new(trial: &mut Trial) -> Self {
        let (course, graph) = (trial.course().clone(), trial.graph());
        let forecast = Forecast::of(graph, TICK);
        let pass = |&Trigger { node, .. }: &Trigger| {
            let moving = (0..2 * TRACKED_SECONDS)
                .map_while(|half| forecast.pose(node, f64::from(half) / 2.0));
            let track = moving.chain(true_pose(graph, node)).map(|it| it.translation.vector);
            (node, Pass { track: track.collect(), gap: f32::INFINITY, stops: 0 })
        };
        let sought = course.all(TriggerKind::Beacon).chain(course.all(TriggerKind::Stardust));
        Self { path: Vec::new(), stops: Vec::new(), passes: sought.map(pass).collect() }
    }

    /// Runs a tick.
    pub fn step(&mut self, trial: &mut Trial, command: Command) {
        trial.tick(command);
        let (ticks, is_finished) = (trial.progress().ticks, trial.progress().is_finished);
        let node = trial.player();
        let Some(player) = Character::of(trial.graph(), node) else { return };
        let (feet, is_grounded) = (player.feet(), player.is_grounded());
        if is_finished || ticks.is_multiple_of(PATH_STEP) {
            self.path.push(feet.into());
            for pass in self.passes.values_mut() {
                let gaps = pass.track.iter().map(|place| place.metric_distance(&feet));
                let gap = gaps.fold(f32::INFINITY, f32::min);
                if gap < pass.gap {
                    pass.gap = gap;
                    pass.stops = self.stops.len();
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
        self.passes.get(&node).map_or(self.stops.len(), |pass| pass.stops)
    }
}

/// The stardust and the beacons that have been touched.
pub(super) fn touched(trial: &Trial) -> Vec<Handle<Node>> {
    [&trial.progress().collected[..], &trial.progress().lit].concat()
}
