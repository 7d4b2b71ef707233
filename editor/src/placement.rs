//! How each kind of thing stands on the ground.

use crate::{
    ground::{GroundPoint, GroundProbe},
    pose::{set_world_pose, world_pose},
    sky::is_in_sky,
    tool::{ToolContext, ToolError, ToolResult},
};
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox,
    scene::{
        mesh::Mesh,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use planetwalk_game::{
    build::{self, ImportedModel, ModelKind, Pose},
    planet::Planet,
    rules::{Hint, Stardust},
};
use planetwalk_kit::{
    CharacterJumper, GravityField, OneWayPlatform, Orbit, PathPlatform, TetherAnchor,
};
use planetwalk_kit_editor::{Swap, is_mover, prelude::*};

/// Heights above the ground, in metres. All but the anchor's are within the players' jump.
pub const DECK_HEIGHT: f32 = 0.9;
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
    } else if is_mover(node) || is_waypoint(graph, handle) {
        DECK_HEIGHT
    } else {
        let AxisAlignedBoundingBox { min, max } = bounds(graph, handle);
        if -min.y > BURIED_SHARE * (max.y - min.y) { -min.y } else { 0.0 }
    }
}

/// A box round a node's origin and its meshes, on its own axes.
pub fn bounds(graph: &Graph, node: Handle<Node>) -> AxisAlignedBoundingBox {
    let to_node = world_pose(&graph[node]).inverse().to_homogeneous();
    let mut all = AxisAlignedBoundingBox::collapsed();
    for (_, part) in graph.traverse_iter(node) {
        if part.cast::<Mesh>().is_some_and(|mesh| !mesh.surfaces().is_empty()) {
            all.add_box(part.local_bounding_box().transform(&(to_node * part.global_transform())));
        }
    }
    all
}

/// Stands a node on the ground, `rise` metres above the usual height for its scripts.
pub fn stand(
    graph: &mut Graph,
    node: Handle<Node>,
    ground: GroundPoint,
    rise: f32,
    facing: UnitQuaternion<f32>,
) {
    graph.update_hierarchical_data_for_descendants(node);
    let pose = upright_over(ground, height(graph, node) + rise, facing);
    set_world_pose(graph, node, pose);
}

/// Whether a node is a planet, generated or imported.
pub fn is_planet(node: &Node) -> bool {
    let model = node.try_get_script::<ImportedModel>();
    node.has_script::<Planet>() || model.is_some_and(|model| *model.kind != ModelKind::Prop)
}

fn is_waypoint(graph: &Graph, node: Handle<Node>) -> bool {
    let platform = graph.try_get_script_of::<PathPlatform>(graph[node].parent());
    platform.is_ok_and(|platform| platform.waypoints.contains(&node))
}

/// The moving ground whose child a node that stands on it should be. A character or a crate rides
/// by itself, and a platform that is put on another is not meant to move with it.
pub fn carrier(
    graph: &Graph,
    node: Handle<Node>,
    probe: &GroundProbe,
    ground: GroundPoint,
) -> Option<Handle<Node>> {
    let node = &graph[node];
    let is_dynamic =
        node.cast::<RigidBody>().is_some_and(|it| it.body_type() == RigidBodyType::Dynamic);
    let moves_alone =
        is_dynamic || node.has_script::<CharacterJumper>() || node.has_script::<Orbit>();
    let carries =
        |&body: &Handle<Node>| !is_mover(node) || graph[body].has_script::<GravityField>();
    probe.carrier(ground).filter(|body| !moves_alone && carries(body))
}

/// The parent for a node that has been moved onto this ground. It leaves any other body that it
/// was on, but stays in a plain group, and a waypoint or a part of a prefab stays with its owner.
pub fn parent_on(
    graph: &Graph,
    root: Handle<Node>,
    node: Handle<Node>,
    probe: &GroundProbe,
    ground: GroundPoint,
) -> Handle<Node> {
    let parent = graph[node].parent();
    let is_part = graph[node].resource().is_some() && !graph[node].is_resource_instance_root();
    let holder = graph.find_up(parent, &mut |it| it.is_rigid_body() || is_mover(it)).map(|it| it.0);
    let is_on_holder = holder.is_some_and(|holder| {
        probe.carrier(ground).is_none_or(|body| body == holder)
            && graph.traverse_handle_iter(holder).any(|it| Some(it) == ground.body)
    });
    match carrier(graph, node, probe, ground) {
        _ if is_part || is_waypoint(graph, node) || is_on_holder => parent,
        Some(carrier) => carrier,
        None if holder.is_some() => root,
        None => parent,
    }
}

/// Upright, `height` metres over the ground, and facing as nearly as it can the way that `like`
/// does.
pub fn upright_over(ground: GroundPoint, height: f32, like: UnitQuaternion<f32>) -> Pose {
    let (own_up, ahead) = (like * Vec3::y(), like * Vec3::z());
    // The shortest rotation keeps a heading even where `ahead` is straight up or down.
    let turn = UnitQuaternion::rotation_between(&own_up, &ground.up).unwrap_or_default();
    build::upright(ground.at + ground.up * height, ground.up, turn * ahead)
}

/// Whether a node can be put on the ground. Planets, skies and the generated parts of planets and
/// models cannot.
pub fn can_stand(graph: &Graph, node: Handle<Node>) -> bool {
    let is_part = Planet::is_part(graph, node) || ImportedModel::is_part(graph, node);
    let has_sky = graph.traverse_handle_iter(node).take(2).any(|it| is_in_sky(graph, it));
    !is_planet(&graph[node]) && !is_part && !has_sky
}

/// The selected nodes that can stand on the ground. A click on a model selects its mesh, and means
/// the whole of it.
pub fn placeable_selection(ctx: &ToolContext) -> Vec<Handle<Node>> {
    let graph = &ctx.scene.graph;
    let whole = |&node: &Handle<Node>| {
        if ImportedModel::is_part(graph, node) { graph[node].parent() } else { node }
    };
    let mut nodes = Vec::new();
    for node in ctx.selection.iter().map(whole) {
        if can_stand(graph, node) && !nodes.contains(&node) {
            nodes.push(node);
        }
    }
    nodes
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
