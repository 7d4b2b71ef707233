//! What a tour records.

use crate::{
    Run, Trial,
    rules::{Progress, TICK, Trigger, TriggerKind},
    trial::Controller,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Character, CharacterEvent, Command, Forecast, Puppet, true_pose};
use planetwalk_motion::{math::Vec3, state::State};
use planetwalk_route::TimedMove;
use std::vec;

/// The path is recorded at every this many ticks.
pub(crate) const PATH_STEP: u32 = 4;
/// The least ticks between two of `ground_states`.
const GROUND_STATE_STEP: u64 = 20;
/// The engine may drift this far from a plan, in metres, before the plan is made again.
const MAX_DRIFT: f32 = 0.03;
/// For how many seconds a moving trigger is tracked.
const TRACKED_SECONDS: u32 = 40;

/// One jump of a run, or another move that must be timed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// How many ticks came before it.
    pub tick: u32,
    /// What the move is. Only a player who can slide or tether makes any but jumps.
    pub kind: TimedMove,
    /// Where it leaves the ground, or begins.
    pub from: [f32; 3],
    /// Whether it still lands when it is taken 0.1 s early or late, and a jump 5° off to either side.
    pub is_forgiving: bool,
}

#[derive(Default)]
pub(super) struct Trail {
    pub path: Vec<[f32; 3]>,
    pub stops: Vec<Stop>,
    /// They have not been rated.
    pub jumps: Vec<Jump>,
    /// Moments on the ground, from which other searches can start.
    pub ground_states: Vec<State>,
    passes: FxHashMap<Handle<Node>, Pass>,
    is_upright_on_foot: bool,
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
        let (course, graph) = (trial.course().clone(), trial.graph_to_read());
        let forecast = Forecast::of(graph, TICK);
        let pass = |&Trigger { node, .. }: &Trigger| {
            let moving = (0..2 * TRACKED_SECONDS)
                .map_while(|half| forecast.pose(node, f64::from(half) / 2.0));
            let track = moving.chain(true_pose(graph, node)).map(|it| it.translation.vector);
            (node, Pass { track: track.collect(), gap: f32::INFINITY, stops: 0 })
        };
        let sought = course.all(TriggerKind::Beacon).chain(course.all(TriggerKind::Stardust));
        Self { passes: sought.map(pass).collect(), ..Self::default() }
    }

    /// Plays commands. If they come with the places that were planned for them, it stops once the
    /// player has drifted from those and is on the ground.
    pub fn follow(self, trial: &mut Trial, plan: Vec<(Command, Option<Vec3>)>) -> Self {
        let respawns = trial.progress().respawns;
        trial.control(Follower { trail: self, plan: plan.into_iter(), last: None, respawns }).trail
    }

    /// Notes the tick that has just run.
    fn record(&mut self, graph: &Graph, player: Character, progress: &Progress) {
        let Progress { ticks, is_finished, .. } = *progress;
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
        let has_let_go = |it: &_| {
            matches!(it, CharacterEvent::Untethered { .. }) && !player.last_command().tether
        };
        let made = [
            (
                TimedMove::Slide,
                std::mem::replace(
                    &mut self.is_upright_on_foot,
                    is_grounded && !player.is_sliding(),
                ) && player.is_sliding(),
            ),
            (TimedMove::Release, player.events().iter().any(has_let_go)),
            (TimedMove::Jump, player.events().contains(&CharacterEvent::Jumped)),
        ];
        for (kind, _) in made.into_iter().filter(|(_, is_made)| *is_made) {
            self.jumps.push(Jump { tick: ticks - 1, kind, from: feet.into(), is_forgiving: false });
        }
        if !is_grounded || is_finished {
            return;
        }
        if self
            .ground_states
            .last()
            .is_none_or(|it| it.clock.tick + GROUND_STATE_STEP <= ticks.into())
        {
            self.ground_states.extend(Puppet::of(graph, player.node()).map(Puppet::into_state));
        }
        for &node in progress.collected.iter().chain(&progress.lit) {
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

struct Follower {
    trail: Trail,
    plan: vec::IntoIter<(Command, Option<Vec3>)>,
    /// The step of the plan that has just been played.
    last: Option<(Command, Option<Vec3>)>,
    respawns: u32,
}

impl Controller for Follower {
    fn next_command(&mut self, run: &Run, graph: &Graph) -> Option<Command> {
        if let Some((_, planned)) = self.last {
            let (player, progress) = (Character::of(graph, run.player)?, run.referee.progress());
            self.trail.record(graph, player, progress);
            let has_strayed = planned.is_some_and(|planned| {
                let has_drifted = Vec3::from(player.feet()).distance(planned) > MAX_DRIFT;
                progress.respawns != self.respawns || (has_drifted && player.is_grounded())
            });
            if progress.is_finished || has_strayed {
                return None;
            }
        }
        self.last = self.plan.next();
        self.last.map(|(command, _)| command)
    }
}

/// The stardust and the beacons that have been touched.
pub(super) fn touched(trial: &Trial) -> Vec<Handle<Node>> {
    [&trial.progress().collected[..], &trial.progress().lit].concat()
}
