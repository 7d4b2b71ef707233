//! Reading and writing a node's pose in the world.

use fyrox::scene::base::Base;
use planetwalk_game::build::Pose;
use planetwalk_kit_editor::prelude::*;

/// The engine's own `global_rotation` is wrong near a half turn. This keeps the node's look and up
/// vectors, so a mirrored node is not turned round when it is placed.
pub fn world_pose(node: &Base) -> Pose {
    let rotation = UnitQuaternion::face_towards(&node.look_vector(), &node.up_vector());
    let is_finite = rotation.coords.iter().all(|part| part.is_finite());
    let rotation = if is_finite { rotation } else { UnitQuaternion::identity() };
    Pose::from_parts(node.global_position().into(), rotation)
}

pub fn set_world_pose(graph: &mut Graph, node: Handle<Node>, pose: Pose) {
    let parent = &graph[graph[node].parent()];
    let to_parent = parent.global_transform().try_inverse().unwrap_or_default();
    let position = to_parent.transform_point(&pose.translation.vector.into()).coords;
    let rotation = world_pose(parent).rotation.inverse() * pose.rotation;
    graph[node].local_transform_mut().set_position(position).set_rotation(rotation);
    graph.update_hierarchical_data_for_descendants(node);
}
