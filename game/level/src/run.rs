//! All that the game does to a running scene. Play, replays and trials share it, so they agree.

use crate::{
    cables::Cables,
    indicators::Indicators,
    marker::GroundMarker,
    replay::{Ghosts, LevelId, Recorder, Replay},
    rules::{Referee, RuleEvent, RuleVisuals},
    speed_effects::SpeedEffects,
};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{CharacterMut, Command};

/// One try at a level, from its first tick.
#[derive(Debug)]
pub struct Run {
    /// The player's node.
    pub player: Handle<Node>,
    /// The rules, and the player's progress.
    pub referee: Referee,
    /// The rings where an airborne player will land, and where gravity will change.
    pub marker: GroundMarker,
    /// The figures that retrace replays.
    pub ghosts: Ghosts,
    /// The cables from switches to what they power.
    pub cables: Cables,
    /// The rope, streaks and sparks of a player who can earn speed.
    pub speed_effects: Option<SpeedEffects>,
    visuals: RuleVisuals,
    indicators: Indicators,
    recorder: Recorder,
}

impl Run {
    /// Makes a copy of a level's scene, ready for its first tick. Building its bodies takes several
    /// frames.
    pub fn start(level: &Scene, player: Handle<Node>, id: LevelId) -> (Self, Scene) {
        let mut scene = level.clone_one_to_one().0;
        let graph = &mut scene.graph;
        graph.update_hierarchical_data();
        // Added even where they will not be seen, so that every run has the same nodes.
        let (marker, ghosts) = (GroundMarker::add_to(graph), Ghosts::add_to(graph));
        let cables = Cables::add_to(graph);
        let speed_effects = SpeedEffects::add_to(graph, player);
        let referee = Referee::start(graph, player);
        let mut visuals = RuleVisuals::of(graph, referee.course());
        visuals.update(graph, &referee);
        let mut indicators = Indicators::of(graph);
        indicators.update(graph);
        let recorder = Recorder::start(graph, player, id);
        (
            Self {
                player,
                referee,
                marker,
                ghosts,
                cables,
                speed_effects,
                visuals,
                indicators,
                recorder,
            },
            scene,
        )
    }

    /// Gives the player the next tick's command, in place of the keys.
    pub fn drive(&self, graph: &mut Graph, command: Command) {
        if let Some(mut player) = CharacterMut::of(graph, self.player) {
            player.drive(command);
        }
    }

    /// Has the player follow a replay's stored path in the next tick, in place of the physics.
    pub fn retrace(&self, graph: &mut Graph, stored: &Replay) {
        let feet = stored.retraced_pose(self.replay().ticks() + 1);
        if let Some((mut player, feet)) = CharacterMut::of(graph, self.player).zip(feet) {
            player.retrace(feet);
        }
    }

    /// Call once after each tick's physics step. Returns what the rules did.
    pub fn end_tick(&mut self, graph: &mut Graph) -> Vec<RuleEvent> {
        let events = self.referee.tick(graph);
        self.visuals.update(graph, &self.referee);
        self.indicators.update(graph);
        self.cables.update(graph);
        if let Some(effects) = &mut self.speed_effects {
            effects.update(graph);
        }
        self.recorder.record(graph, self.referee.progress());
        events
    }

    /// The run so far.
    pub fn replay(&self) -> &Replay {
        self.recorder.replay()
    }
}
