//! What every level needs: a player with a camera, a spawn and a goal.

use crate::rules::{Course, Spawn, TriggerKind};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use planetwalk_kit::{CharacterJumper, Driver, Fix, Problem, RigidbodyWalker};

/// The first enabled character that the player controls.
pub(crate) fn find_player(graph: &Graph) -> Option<Handle<Node>> {
    graph
        .traverse_iter(graph.get_root())
        .find(|(_, node)| node.is_globally_enabled() && driver(node) == Some(Driver::Player))
        .map(|(handle, _)| handle)
}

pub(crate) fn has_camera(graph: &Graph) -> bool {
    graph.linear_iter().any(|node| {
        node.is_globally_enabled() && node.cast::<Camera>().is_some_and(Camera::is_enabled)
    })
}

/// Who moves the node, if it is a character.
pub(super) fn driver(node: &Node) -> Option<Driver> {
    let walker = node.try_get_script::<RigidbodyWalker>().map(|it| *it.driver);
    walker.or(node.try_get_script::<CharacterJumper>().map(|it| *it.driver))
}

/// A missing part is reported on the scene's root.
pub(super) fn missing_parts(graph: &Graph, player: Option<Handle<Node>>) -> Vec<Problem> {
    let course = Course::read(graph);
    let missing = |is_missing: bool, what, fix| {
        is_missing.then(|| Problem::new(graph, graph.get_root(), what, fix))
    };
    let fix = "add a rigid body with a RigidbodyWalker or CharacterJumper script that the player controls";
    let player = missing(player.is_none(), "the level has no player", fix);
    let fix = "add a node with a Spawn script where the player should start";
    let spawn = missing(course.spawn.is_none(), "the level has no spawn", fix);
    let what = "the level has no goal, so it cannot be finished";
    let has_goal = course.all(TriggerKind::Goal).next().is_some();
    let goal = missing(!has_goal, what, "add a node with a Goal script");
    [player, spawn, goal].into_iter().flatten().collect()
}

pub(super) fn unused_spawns(graph: &Graph) -> impl Iterator<Item = Problem> {
    let used = Course::read(graph).spawn;
    (graph.pair_iter())
        .filter(|(_, node)| node.has_script::<Spawn>() && node.is_globally_enabled())
        .filter(move |&(node, _)| Some(node) != used)
        .map(|(node, _)| {
            let what = "the level already has a spawn, so this one is never used";
            Problem::new(graph, node, what, "remove or disable all but one")
        })
}

/// The kit's own check finds every case but a level whose cameras are all switched off.
pub(super) fn no_enabled_camera(
    graph: &Graph,
    player: Option<Handle<Node>>,
    known: &[Problem],
) -> Option<Problem> {
    let is_known = known.iter().any(|problem| problem.fix == Some(Fix::AddCamera));
    let player = player.filter(|_| !is_known && !has_camera(graph))?;
    let (what, fix) = ("the level has no camera that is on", "enable one, or add a Camera here");
    Some(Problem::new(graph, player, what, fix).with_fix(Fix::AddCamera))
}
