//! Reading nodes. A handle may be stale, since the analysis lags behind edits.

use crate::prelude::*;
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4, Rotation3},
        math::Matrix4Ext,
    },
    fxhash::FxHashSet,
    script::ScriptTrait,
};
use planetwalk_kit::{MovingPlatform, Orbit, PathPlatform, Spin};

/// The enabled nodes that have scripts, parents first.
pub fn scripted(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    let nodes = graph.traverse_iter(graph.get_root());
    nodes.filter(|(_, node)| node.has_scripts_assigned() && node.is_globally_enabled())
}

pub fn script<T: ScriptTrait>(graph: &Graph, node: Handle<Node>) -> Option<&T> {
    graph.try_get_node(node).ok()?.try_get_script()
}

/// Whether a node has a script that moves it along a track.
pub fn is_mover(node: &Node) -> bool {
    node.has_script::<MovingPlatform>()
        || node.has_script::<PathPlatform>()
        || node.has_script::<Orbit>()
        || node.has_script::<Spin>()
}

/// A node and what is under it, parents first, without the prefabs that have been put there.
pub fn parts(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
    let (mut parts, mut next) = (vec![node], 0);
    while let Some(&part) = parts.get(next) {
        let children = graph[part].children().iter();
        parts.extend(children.filter(|&&child| !graph[child].is_resource_instance_root()));
        next += 1;
    }
    parts
}

/// The root of the prefab that a node came with, or else the node itself.
pub fn prefab_root(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let root = graph.find_up(node, &mut |it| it.is_resource_instance_root());
    root.filter(|_| graph[node].resource().is_some()).map_or(node, |(root, _)| root)
}

/// What a designer calls a node. Every copy of a prefab has the same names for its parts.
pub fn title(graph: &Graph, node: Handle<Node>) -> String {
    graph[prefab_root(graph, node)].name_owned()
}

/// Where a node is drawn.
pub fn pose(graph: &Graph, node: Handle<Node>) -> Option<Isometry3<f32>> {
    Some(unscaled(&graph.try_get_node(node).ok()?.global_transform()))
}

/// A transform without its scale, as the kit reads it. The engine's own way fails near a half turn.
pub fn unscaled(matrix: &Matrix4<f32>) -> Isometry3<f32> {
    let x = matrix.side().try_normalize(0.0).unwrap_or_else(Vec3::x);
    let z = x.cross(&matrix.up()).try_normalize(0.0).unwrap_or_else(Vec3::z);
    let axes = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, z.cross(&x), z]));
    Isometry3::from_parts(matrix.position().into(), UnitQuaternion::from_rotation_matrix(&axes))
}

/// Numbers a node if another under `root` has its name, since the checks and the route search refer
/// to nodes by name. The nodes that are `leaving` do not count.
pub fn name_apart(
    graph: &mut Graph,
    root: Handle<Node>,
    node: Handle<Node>,
    leaving: &[Handle<Node>],
) {
    let others = graph.traverse_iter(root).filter(|(it, _)| *it != node && !leaving.contains(it));
    let taken: FxHashSet<_> = others.map(|(_, other)| other.name()).collect();
    let name = graph[node].name();
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(name, |(stem, _)| stem);
    let mut names = (2..).map(|number| format!("{stem} {number}"));
    if let Some(free) =
        taken.contains(name).then(|| names.find(|it| !taken.contains(&**it))).flatten()
    {
        graph[node].set_name(free);
    }
}
