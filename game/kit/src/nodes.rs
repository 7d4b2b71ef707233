//! Reading and writing nodes exactly. The engine's own global transforms are a step old, and its
//! way of finding a rotation in one fails near a half turn.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::{Property, PropertyValue},
        collider::{Collider, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::RigidBody,
    },
    script::ScriptTrait,
};
use planetwalk_motion::{
    math::{Mat3, Pose, Quat, Vec3},
    parry3d::glamx::{Affine3A, Mat4},
    solids::Groups,
};

/// A node and its ancestors, nearest first.
pub(crate) fn ancestors(
    graph: &Graph,
    node: Handle<Node>,
) -> impl Iterator<Item = (Handle<Node>, &Node)> {
    let with_node = move |handle| Some((handle, graph.try_get_node(handle).ok()?));
    std::iter::successors(with_node(node), move |(_, node)| with_node(node.parent()))
}

/// The property of a node that the kit has disabled because it has no power or has crumbled.
const GONE: &str = "planetwalk.is_gone";

/// Whether a node and all above it are enabled as of now. A node that is only disabled while it has
/// no power, or has crumbled, counts as enabled.
pub fn is_enabled(graph: &Graph, node: Handle<Node>) -> bool {
    let is_enabled = |(_, node): (_, &Node)| node.is_enabled() || is_gone(node);
    graph.is_valid_handle(node) && ancestors(graph, node).all(is_enabled)
}

/// Whether the kit has disabled this very node.
pub(crate) fn is_gone(node: &Node) -> bool {
    !node.is_enabled() && node.find_first_property_ref(GONE).is_some()
}

/// Disables a node in a way that [`is_enabled`] overlooks, or undoes that.
pub(crate) fn set_gone(graph: &mut Graph, handle: Handle<Node>, is_gone: bool) {
    let Ok(node) = graph.try_get_node_mut(handle) else { return };
    let is_change = if is_gone { node.is_enabled() } else { self::is_gone(node) };
    if is_change {
        node.set_enabled(!is_gone);
        let properties = node.properties.get_value_mut_and_mark_modified();
        properties.retain(|property| property.name != GONE);
        if is_gone {
            properties.push(Property { name: GONE.to_owned(), value: PropertyValue::U8(1) });
        }
        graph.update_hierarchical_data_for_descendants(handle);
    }
}

pub(crate) fn script<T: ScriptTrait>(graph: &Graph, node: Handle<Node>) -> Option<&T> {
    graph.try_get_node(node).ok()?.try_get_script()
}

pub(crate) fn body(graph: &Graph, node: Handle<Node>) -> Option<&RigidBody> {
    graph.try_get_node(node).ok()?.cast()
}

pub(crate) fn body_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut RigidBody> {
    graph.try_get_node_mut(node).ok()?.cast_mut()
}

pub(crate) fn collider(graph: &Graph, node: Handle<Node>) -> Option<&Collider> {
    graph.try_get_node(node).ok()?.cast()
}

/// A body's colliders.
pub(crate) fn colliders(
    graph: &Graph,
    body: Handle<Node>,
) -> impl Iterator<Item = (Handle<Node>, &Collider)> {
    let children = graph.try_get_node(body).map_or(&[][..], |node| node.children());
    children.iter().filter_map(|&child| Some((child, collider(graph, child)?)))
}

pub(crate) fn groups(groups: InteractionGroups) -> Groups {
    Groups { memberships: groups.memberships.0, filter: groups.filter.0 }
}

/// Whether the node is a rigid body or has one under it.
pub(crate) fn holds_body(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).is_ok_and(|node| {
        node.is_rigid_body() || node.children().iter().any(|&child| holds_body(graph, child))
    })
}

pub(crate) fn affine(matrix: &Matrix4<f32>) -> Affine3A {
    let [x, y, z, w] = matrix.data.0.map(|column| Vec3::from_slice(&column).into());
    Affine3A::from_cols(x, y, z, w)
}

/// A node's transform in the world as of now.
pub(crate) fn matrix(graph: &Graph, node: Handle<Node>) -> Affine3A {
    let locals = ancestors(graph, node).map(|(_, node)| affine(&node.local_transform().matrix()));
    locals.reduce(|below, above| above * below).unwrap_or_default()
}

/// A node's transform in the world as of now. Its global transform may be a step old, or hold the
/// moment between two ticks that was last drawn.
pub fn placement(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    Mat4::from(matrix(graph, node)).to_cols_array_2d().into()
}

/// A transform less its scale.
pub(crate) fn rigid(matrix: Affine3A) -> Pose {
    let x = Vec3::from(matrix.x_axis).normalize_or(Vec3::X);
    let z = x.cross(matrix.y_axis.into()).normalize_or(x.any_orthonormal_vector());
    let rotation = Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize();
    Pose::from_parts(matrix.translation.into(), rotation)
}

/// A node's pose in the world as of now. For a body, this is without what is folded out of it.
pub(crate) fn pose(graph: &Graph, node: Handle<Node>) -> Pose {
    rigid(matrix(graph, node))
}

/// A node's own position and rotation, which is all that the physics reads of a collider.
pub(crate) fn local_pose(node: &Node) -> Pose {
    let transform = node.local_transform();
    Pose::from_parts((**transform.position()).into(), (**transform.rotation()).into())
}

/// Writes only a change, since any write wakes a body and recomputes all under the node.
pub(crate) fn set_local_pose(node: &mut Node, pose: Pose) {
    let (position, rotation) = (pose.translation.into(), pose.rotation.into());
    let old = node.local_transform();
    if **old.position() != position || **old.rotation() != rotation {
        node.local_transform_mut().set_position(position).set_rotation(rotation);
    }
}

/// Puts a node at `pose` in the world. Its scale is kept.
pub(crate) fn set_pose(graph: &mut Graph, node: Handle<Node>, pose: Pose) {
    let parent = matrix(graph, graph[node].parent());
    let position = parent.inverse().transform_point3(pose.translation);
    let rotation = (rigid(parent).rotation.inverse() * pose.rotation).normalize();
    if position.is_finite() {
        set_local_pose(&mut graph[node], Pose::from_parts(position, rotation));
        // The physics writes only position and rotation back, so nothing else may turn a body.
        let transform = graph[node].local_transform_mut();
        transform.set_pre_rotation(Default::default()).set_post_rotation(Default::default());
        transform.set_rotation_offset(Default::default()).set_rotation_pivot(Default::default());
    }
}

/// Whether two poses differ by no more than rounding does.
pub(crate) fn is_same_pose(a: Pose, b: Pose) -> bool {
    let slack = 1e-4 + 1e-6 * a.translation.abs().max_element();
    a.translation.abs_diff_eq(b.translation, slack) && is_same_rotation(a.rotation, b.rotation)
}

pub(crate) fn is_same_rotation(a: Quat, b: Quat) -> bool {
    a.abs_diff_eq(b, 1e-5) || a.abs_diff_eq(-b, 1e-5)
}
