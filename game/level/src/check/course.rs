//! What every level needs: a player who can see, a spawn and a goal.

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

/// A part that is missing is told on the scene's root.
pub(super) fn missing_parts(graph: &Graph, player: Option<Handle<Node>>) -> Vec<Problem> {
    let course = Course::read(graph);
    let parts = [
        (
            player.is_none(),
            "the level has no player",
            "add a rigid body with a RigidbodyWalker or CharacterJumper script that the player \
             controls",
        ),
        (
            course.spawn.is_none(),
            "the level has no spawn",
            "add a node with a Spawn script where the player should start",
        ),
        (
            course.all(TriggerKind::Goal).next().is_none(),
            "the level has no goal, so it cannot be finished",
            "add a node with a Goal script",
        ),
    ];
    let missing = parts.into_iter().filter(|(is_missing, ..)| *is_missing);
    missing.map(|(_, what, mend)| Problem::new(graph, graph.get_root(), what, mend)).collect()
}

pub(super) fn spare_spawns(graph: &Graph) -> impl Iterator<Item = Problem> {
    let used = Course::read(graph).spawn;
    (graph.pair_iter())
        .filter(|(_, node)| node.has_script::<Spawn>() && node.is_globally_enabled())
        .filter(move |&(node, _)| Some(node) != used)
        .map(|(node, _)| {
            let what = "the level already has a spawn, so this one is never used";
            Problem::new(graph, node, what, "remove or disable all but one")
        })
}

/// The kit misses only the level whose cameras are all switched off.
pub(super) fn blindness(
    graph: &Graph,
    player: Option<Handle<Node>>,
    known: &[Problem],
) -> Option<Problem> {
    let is_known = known.iter().any(|problem| problem.fix == Some(Fix::AddCamera));
    let player = player.filter(|_| !is_known && !has_camera(graph))?;
    let (what, mend) = ("the level has no camera that is on", "enable one, or add a Camera here");
    Some(Problem::new(graph, player, what, mend).with_fix(Fix::AddCamera))
}
