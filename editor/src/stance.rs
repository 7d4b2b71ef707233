//! How each kind of thing stands on the ground.

use crate::{
    edits::{self, Swap},
    survey::Site,
    workbench::{Refusal, Workbench},
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use planetwalk_game::{
    build::{self, Pose, Vec3},
    planet::Planet,
    rules::{Hint, Stardust},
};
use planetwalk_kit::{MovingPlatform, OneWayPlatform, Orbit, PathPlatform, Spin};

/// Heights above the ground, in metres. Each is within the players' jump.
const DECK_HEIGHT: f32 = 0.9;
const LEDGE_HEIGHT: f32 = 1.8;
const CHEST_HEIGHT: f32 = 1.1;
/// A model with less than this share of its height under its origin has roots, not a middle there.
const ROOTS: f32 = 0.35;

/// How far above the ground a node's origin belongs.
pub fn height(graph: &Graph, handle: Handle<Node>) -> f32 {
    let node = &graph[handle];
    if node.has_script::<Stardust>() || node.has_script::<Hint>() {
        CHEST_HEIGHT
    } else if node.has_script::<OneWayPlatform>() {
        LEDGE_HEIGHT
    } else if is_mover(node) {
        DECK_HEIGHT
    } else {
        let (bottom, top) = extent(graph, handle);
        if -bottom > ROOTS * (top - bottom) { -bottom } else { 0.0 }
    }
}

fn is_mover(node: &Node) -> bool {
    node.has_script::<MovingPlatform>()
        || node.has_script::<PathPlatform>()
        || node.has_script::<Spin>()
        || node.has_script::<Orbit>()
}

/// How far a node's meshes reach along its own up: the least and the most.
fn extent(graph: &Graph, node: Handle<Node>) -> (f32, f32) {
    let inward = edits::pose_of(&graph[node]).inverse().to_homogeneous();
    (graph.traverse_iter(node).map(|(_, part)| part))
        .filter(|part| part.cast::<Mesh>().is_some_and(|mesh| !mesh.surfaces().is_empty()))
        .map(|mesh| mesh.local_bounding_box().transform(&(inward * mesh.global_transform())))
        .fold((0.0, 0.0), |(low, high), bounds| (bounds.min.y.min(low), bounds.max.y.max(high)))
}

/// Upright, `height` metres over a site, and facing as nearly as it can the way that `like` does.
pub fn over(site: Site, height: f32, like: UnitQuaternion<f32>) -> Pose {
    let (own_up, ahead) = (like * Vec3::y(), like * Vec3::z());
    // Tipping by the shortest way keeps a heading even where `ahead` is straight up or down.
    let tip = UnitQuaternion::rotation_between(&own_up, &site.up).unwrap_or_default();
    build::upright(site.at + site.up * height, site.up, tip * ahead)
}

/// The selected nodes that can stand on the ground: no planet or part of one, and nothing of a sky.
pub fn standing(bench: &Workbench) -> Vec<Handle<Node>> {
    let graph = &bench.scene.graph;
    let can_stand = |&node: &Handle<Node>| {
        let is_planet = graph[node].has_script::<Planet>() || Planet::is_part(graph, node);
        !is_planet && !crate::sky::is_in_sky(graph, node)
    };
    bench.selection.iter().copied().filter(can_stand).collect()
}

/// Turns each selected node, where it is, so that its up is against gravity.
pub fn stand_upright(bench: &mut Workbench) -> Result<(), Refusal> {
    let nodes = standing(bench);
    if nodes.is_empty() {
        return Err(Refusal::Unselected("what is to stand upright"));
    }
    let survey = bench.survey(&nodes);
    let graph = &mut bench.scene.graph;
    let before = Swap::transforms(graph, &nodes);
    for node in nodes {
        let pose = edits::pose_of(&graph[node]);
        let at = pose.translation.vector;
        if let Some(up) = survey.up_at(at) {
            edits::set_pose(graph, node, over(Site { at, up, body: None }, 0.0, pose.rotation));
        }
    }
    let change = before.rewound(graph);
    bench.commit_swap("Stand upright", change);
    Ok(())
}
