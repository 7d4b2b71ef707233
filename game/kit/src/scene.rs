//! What a programmer can ask of a running scene, and tell it.

use crate::{
    Problem, nodes,
    stage::{stage, stage_mut, with_stage},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::gravity::Attraction;

/// Has the kit read a node, and all under it, before its next tick.
///
/// Added and removed nodes, moving bodies and whatever is near a character are followed without
/// this. Other changes, such as to a distant static collider, are found within a few seconds.
pub fn refresh(graph: &mut Graph, node: Handle<Node>) {
    if stage_mut(graph).is_some() {
        with_stage(graph, |stage, graph| stage.queue_family(graph, node));
    }
}

/// Where a node is in the world and how it is turned, without its scale.
///
/// Use this for a rigid body: its `global_position` is a step old, and the kit may have folded its
/// rotation into its children. `None` if there is no such node.
pub fn true_pose(graph: &Graph, node: Handle<Node>) -> Option<Isometry3<f32>> {
    let pose =
        stage(graph).map_or_else(|| nodes::pose(graph, node), |stage| stage.true_pose(graph, node));
    graph.is_valid_handle(node).then(|| pose.into())
}

/// The acceleration that a [`GravityBody`](crate::GravityBody) at `point` would feel, in m/s².
///
/// Fields count from the scene's first tick. Before that, ask a [`Forecast`](crate::Forecast).
pub fn gravity_at(graph: &Graph, point: Vector3<f32>) -> Vector3<f32> {
    let own = *graph.physics.gravity;
    let attraction = Attraction::Fields { otherwise: own.into() };
    stage(graph)
        .map_or(own, |s| s.world.fields.sample(point.into(), attraction, None).acceleration.into())
}

/// The mistakes that the kit has found in a running scene. Each has also been logged once.
pub fn problems(graph: &Graph) -> &[Problem] {
    stage(graph).map_or(&[], |stage| stage.problems.all())
}

/// Places all that is drawn at `share` of the way through the last tick, from 0 to 1.
///
/// [`KitPlugin`](crate::KitPlugin) does this before each frame. Call it only to draw or inspect a
/// frame yourself. It has no effect on the simulation.
pub fn prepare_frame(graph: &mut Graph, share: f32, frame_size: Vector2<f32>) {
    if stage(graph).is_some() && share.is_finite() {
        with_stage(graph, |stage, graph| stage.draw(graph, share.clamp(0.0, 1.0), frame_size));
    }
}
