//! Undoable changes to nodes, and their poses in the world.

use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node, transform::Transform},
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandTrait},
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, GameSceneContext},
    },
    world::selection::GraphSelection,
};
use planetwalk_game::build::Pose;
use std::{fmt::Debug, mem};

/// Trades a value with each of some nodes. Doing it twice undoes it, down to which properties are
/// inherited from a prefab.
#[derive(Debug)]
pub struct Swap<T> {
    pub values: Vec<(Handle<Node>, T)>,
    pub trade: fn(&mut Node, &mut T),
}

impl<T> Swap<T> {
    pub fn apply(&mut self, graph: &mut Graph) {
        for (node, value) in &mut self.values {
            if let Ok(node) = graph.try_get_node_mut(*node) {
                (self.trade)(node, value);
            }
        }
    }
}

impl Swap<Transform> {
    /// Notes where nodes are. Move them, and then [`Self::rewound`] is the command for that move.
    pub fn transforms(graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        Self {
            values: nodes
                .iter()
                .map(|&node| (node, graph[node].local_transform().clone()))
                .collect(),
            trade: |node, transform| mem::swap(node.local_transform_mut(), transform),
        }
    }

    pub fn rewound(mut self, graph: &mut Graph) -> Self {
        self.apply(graph);
        self
    }
}

impl<T: Debug + 'static> CommandTrait for Swap<T> {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change nodes".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.apply(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

pub fn selecting(nodes: Vec<Handle<Node>>) -> Command {
    Command::new(ChangeSelectionCommand::new(Selection::new(GraphSelection::from_list(nodes))))
}

/// A node's pose in the world. The engine's own `global_rotation` is wrong near a half turn.
pub fn pose_of(node: &Base) -> Pose {
    let rotation = UnitQuaternion::face_towards(&node.look_vector(), &node.up_vector());
    let is_sound = rotation.coords.iter().all(|part| part.is_finite());
    let rotation = if is_sound { rotation } else { UnitQuaternion::identity() };
    Pose::from_parts(node.global_position().into(), rotation)
}

/// Gives a node a pose in the world, whatever its parent.
pub fn set_pose(graph: &mut Graph, node: Handle<Node>, pose: Pose) {
    let parent = &graph[graph[node].parent()];
    let inward = parent.global_transform().try_inverse().unwrap_or_default();
    let position = inward.transform_point(&pose.translation.vector.into()).coords;
    let rotation = pose_of(parent).rotation.inverse() * pose.rotation;
    graph[node].local_transform_mut().set_position(position).set_rotation(rotation);
    graph.update_hierarchical_data_for_descendants(node);
}
