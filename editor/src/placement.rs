//! How each kind of thing stands on the ground.

use crate::{
    ground::GroundPoint,
    pose::{set_world_pose, world_pose},
    sky::is_in_sky,
    tool::{ToolContext, ToolError, ToolResult},
};
use fyrox::scene::mesh::Mesh;
use planetwalk_game::{
    build::{self, Pose},
    planet::Planet,
    rules::{Hint, Stardust},
};
use planetwalk_kit::{OneWayPlatform, TetherAnchor};
use planetwalk_kit_editor::{Swap, is_mover, prelude::*};

/// Heights above the ground, in metres. Each is within the players' jump.
const DECK_HEIGHT: f32 = 0.9;
const LEDGE_HEIGHT: f32 = 1.8;
const ANCHOR_HEIGHT: f32 = 8.0;
const CHEST_HEIGHT: f32 = 1.1;
/// A model with less than this share of its height under its origin is partly buried.
const BURIED_SHARE: f32 = 0.35;

/// How far above the ground a node's origin belongs.
pub fn height(graph: &Graph, handle: Handle<Node>) -> f32 {
    let node = &graph[handle];
    if node.has_script::<Stardust>() || node.has_script::<Hint>() {
        CHEST_HEIGHT
    } else if node.has_script::<TetherAnchor>() {
        ANCHOR_HEIGHT
    } else if node.has_script::<OneWayPlatform>() {
        LEDGE_HEIGHT
    } else if is_mover(node) {
        DECK_HEIGHT
    } else {
        let (bottom, top) = extent(graph, handle);
        if -bottom > BURIED_SHARE * (top - bottom) { -bottom } else { 0.0 }
    }
}

/// How far a node's meshes reach along its own up: the least and the most.
fn extent(graph: &Graph, node: Handle<Node>) -> (f32, f32) {
    let to_node = world_pose(&graph[node]).inverse().to_homogeneous();
    (graph.traverse_iter(node).map(|(_, part)| part))
        .filter(|part| part.cast::<Mesh>().is_some_and(|mesh| !mesh.surfaces().is_empty()))
        .map(|mesh| mesh.local_bounding_box().transform(&(to_node * mesh.global_transform())))
        .fold((0.0, 0.0), |(low, high), bounds| (bounds.min.y.min(low), bounds.max.y.max(high)))
}

/// Upright, `height` metres over the ground, and facing as nearly as it can the way that `like`
/// does.
pub fn upright_over(ground: GroundPoint, height: f32, like: UnitQuaternion<f32>) -> Pose {
    let (own_up, ahead) = (like * Vec3::y(), like * Vec3::z());
    // The shortest rotation keeps a heading even where `ahead` is straight up or down.
    let turn = UnitQuaternion::rotation_between(&own_up, &ground.up).unwrap_or_default();
    build::upright(ground.at + ground.up * height, ground.up, turn * ahead)
}

/// The selected nodes that can stand on the ground: no planet or part of one, and nothing of a sky.
pub fn placeable_selection(ctx: &ToolContext) -> Vec<Handle<Node>> {
    let graph = &ctx.scene.graph;
    let can_stand = |&node: &Handle<Node>| {
        let is_planet = graph[node].has_script::<Planet>() || Planet::is_part(graph, node);
        !is_planet && !is_in_sky(graph, node)
    };
    ctx.selection.iter().copied().filter(can_stand).collect()
}

/// Turns each selected node, where it is, so that its up is against gravity.
pub fn stand_upright(ctx: &mut ToolContext) -> ToolResult {
    let nodes = placeable_selection(ctx);
    if nodes.is_empty() {
        return Err(ToolError::NothingSelected("what is to stand upright"));
    }
    let probe = ctx.probe_ground(&nodes);
    let graph = &mut ctx.scene.graph;
    let before = Swap::transforms(graph, &nodes);
    for node in nodes {
        let pose = world_pose(&graph[node]);
        let at = pose.translation.vector;
        if let Some(up) = probe.up_at(at) {
            set_world_pose(
                graph,
                node,
                upright_over(GroundPoint { at, up, body: None }, 0.0, pose.rotation),
            );
        }
    }
    let change = before.rewind(graph);
    ctx.commit("Stand upright", [change]);
    Ok(())
}
