//! All that the game does to a running scene. Play, replays and trials share it, so they agree.

use crate::{
    marker::GroundMarker,
    replay::{Ghosts, LevelId, Recorder, Replay},
    rules::{Call, Dressing, Referee},
};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{CharacterMut, Command};

#[derive(Debug)]
pub(crate) struct Run {
    pub player: Handle<Node>,
    pub referee: Referee,
    pub marker: GroundMarker,
    pub ghosts: Ghosts,
    dressing: Dressing,
    recorder: Recorder,
}

impl Run {
    /// Makes a copy of a level's scene, ready for its first tick.
    pub fn start(level: &Scene, player: Handle<Node>, id: LevelId) -> (Self, Scene) {
        let (mut scene, _) = level.clone_one_to_one();
        let graph = &mut scene.graph;
        graph.update_hierarchical_data();
        // Added even where they will not be seen, so that every run has the same nodes.
        let (marker, ghosts) = (GroundMarker::add_to(graph), Ghosts::add_to(graph));
        let referee = Referee::start(graph, player);
        let mut dressing = Dressing::of(graph, referee.course());
        dressing.update(graph, &referee);
        let recorder = Recorder::start(graph, player, id);
        (Self { player, referee, marker, ghosts, dressing, recorder }, scene)
    }

    /// Gives the player the next tick's command, in place of the keys.
    pub fn drive(&self, graph: &mut Graph, command: Command) {
        if let Some(mut player) = CharacterMut::of(graph, self.player) {
            player.drive(command);
        }
    }

    /// Call once after each tick's physics step.
    pub fn conclude_tick(&mut self, graph: &mut Graph) -> Option<Call> {
        let call = self.referee.judge(graph);
        self.dressing.update(graph, &self.referee);
        self.recorder.record(graph, self.referee.progress());
        call
    }

    /// The run so far.
    pub fn replay(&self) -> &Replay {
        self.recorder.replay()
    }
}
