//! Makes a replay of a run as it goes.

use super::{LevelId, MAX_TICKS, Replay, StateHash, TICKS_PER_POSE};
use crate::rules::Progress;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use planetwalk_kit::{Character, SavedSwitches};
use planetwalk_motion::math::Pose;

#[derive(Debug)]
pub(crate) struct Recorder {
    player: Handle<Node>,
    /// The bodies that the solver moves.
    dynamic_bodies: Vec<Handle<Node>>,
    replay: Replay,
}

impl Recorder {
    pub fn start(graph: &Graph, player: Handle<Node>, level: LevelId) -> Self {
        let is_dynamic = |node: &Node| {
            node.cast::<RigidBody>().is_some_and(|body| body.body_type() == RigidBodyType::Dynamic)
        };
        let dynamic_bodies =
            graph.pair_iter().filter(|(handle, node)| *handle != player && is_dynamic(node));
        let replay = Replay {
            level,
            commands: Vec::new(),
            checks: Vec::new(),
            path: vec![Character::of(graph, player).map(feet).unwrap_or_default()],
            is_finished: false,
            state: StateHash::default(),
            splits: Vec::new(),
        };
        Self { player, dynamic_bodies: dynamic_bodies.map(|(handle, _)| handle).collect(), replay }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Call once a tick, after the rules.
    pub fn record(&mut self, graph: &Graph, progress: &Progress) {
        if self.replay.is_finished || self.replay.ticks() >= MAX_TICKS {
            return;
        }
        let (replay, player) = (&mut self.replay, Character::of(graph, self.player));
        if let Some(player) = player {
            let state = &mut replay.state;
            state.add_numbers(player.feet().iter().chain(&player.velocity()));
            state.add_numbers(player.rotation().coords.iter().chain(&[player.pitch()]));
        }
        for body in self.dynamic_bodies.iter().flat_map(|&body| graph.try_get_node(body)) {
            replay.state.add_numbers(&**body.local_transform().position());
        }
        replay.state.add_bytes(SavedSwitches::summary(graph));
        let Progress { lit, collected, respawns, is_finished, .. } = progress;
        let counts = [lit.len() as u32, collected.len() as u32, *respawns, (*is_finished).into()];
        replay.state.add_bytes(counts.into_iter().flat_map(u32::to_le_bytes));

        replay.commands.push(player.map(|player| player.last_command()).unwrap_or_default());
        replay.checks.push(replay.state.check());
        replay.splits.resize(lit.len(), replay.commands.len() as u32);
        replay.is_finished = *is_finished;
        if replay.ticks().is_multiple_of(TICKS_PER_POSE) {
            replay.path.push(player.map(feet).unwrap_or_default());
        }
    }
}

fn feet(player: Character) -> Pose {
    Pose::from_parts(player.feet().into(), player.rotation().into())
}
