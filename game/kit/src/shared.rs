//! What every subsystem works on: the scene as `planetwalk_motion` has it, and where nodes are.

use crate::{
    node_map::NodeMap, nodes, problem::Problems, rotation_fold::Folds, scripts,
    solver_groups::SolverGroups,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    Level, World,
    math::{Pose, Travel, Vec3},
    movers::{Mount, MoverId},
    presence::PresenceId,
    solids::{Nearby, SolidId},
    state::{CharacterState, State},
};

/// Something that is found further than this from where it was expected has been teleported.
const TELEPORT_DISTANCE: f32 = 2.0;

/// In `level`, `state` and `world`, a thing's id is its node's index in the graph.
#[derive(Default)]
pub(crate) struct Shared {
    pub level: Level,
    pub state: State,
    pub world: World,
    pub nearby: Nearby,
    pub folds: Folds,
    pub solver_groups: SolverGroups,
    pub problems: Problems,
    /// The nodes to read before the next tick.
    pub dirty: NodeMap<()>,
    /// The nodes of the level's movers.
    pub movers: NodeMap<()>,
    /// The nodes of the state's characters, in its order, with [`Self::capsule_centre`].
    pub characters: NodeMap<Vec3>,
}

impl Shared {
    /// The length of the current tick.
    pub fn dt(&self) -> f32 {
        self.state.clock.dt
    }

    /// Has a node and all under it read before the next tick.
    pub fn mark_dirty(&mut self, graph: &Graph, node: Handle<Node>) {
        if graph.is_valid_handle(node) {
            for node in graph.traverse_handle_iter(node) {
                self.dirty.insert(node, ());
            }
        }
    }

    /// Adds a character, in place of any that an earlier node in the same slot had.
    pub fn add_character(&mut self, node: Handle<Node>, state: CharacterState) {
        self.characters.insert(node, Vec3::ZERO);
        let index = self.character_index(node);
        match self.state.characters.get_mut(index) {
            Some(old) => *old = state,
            None => self.state.characters.push(state),
        }
    }

    /// The state of a node that is a character.
    pub fn character(&self, node: Handle<Node>) -> &CharacterState {
        &self.state.characters[self.character_index(node)]
    }

    pub fn character_mut(&mut self, node: Handle<Node>) -> &mut CharacterState {
        let index = self.character_index(node);
        &mut self.state.characters[index]
    }

    pub fn character_index(&self, node: Handle<Node>) -> usize {
        self.characters.place(node).expect("a character's node")
    }

    /// The centre of a character's capsule, on its body's true axes.
    pub fn capsule_centre(&self, node: Handle<Node>) -> Vec3 {
        self.characters.get(node).copied().unwrap_or_default()
    }

    /// The true pose of a character's node.
    pub fn character_pose(&self, node: Handle<Node>) -> Pose {
        self.character(node).motor.pose() * Pose::from_translation(-self.capsule_centre(node))
    }

    /// How a mover travels in the current tick, once it has been placed.
    pub fn mover_travel(&self, node: Handle<Node>) -> Option<Travel> {
        self.movers.get(node).and_then(|()| self.world.mover_travel(mover_id(node)))
    }

    /// Where a node is, whatever has been folded out of it.
    pub fn true_pose(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        // Between ticks, the graph has a mover under a moving parent a step out of place.
        let carried = || {
            let carrier = carrier(graph, node);
            Some(self.mover_travel(carrier?)?.to * self.mount_on(graph, node, carrier).pose)
        };
        (self.mover_travel(node).map(|travel| travel.to))
            .or_else(carried)
            .or_else(|| self.characters.contains(node).then(|| self.character_pose(node)))
            .unwrap_or_else(|| self.folds.true_pose(graph, node))
    }

    /// Where a node is, on whatever carries it.
    pub fn mount(&self, graph: &Graph, node: Handle<Node>) -> Mount {
        self.mount_on(graph, node, carrier(graph, node))
    }

    fn mount_on(&self, graph: &Graph, node: Handle<Node>, carrier: Option<Handle<Node>>) -> Mount {
        let pose = match carrier {
            Some(carrier) if carrier == node => Pose::IDENTITY,
            Some(carrier) => {
                self.folds.true_pose(graph, carrier).inv_mul(&self.folds.true_pose(graph, node))
            }
            None => self.folds.true_pose(graph, node),
        };
        Mount { carrier: carrier.map(mover_id), pose }
    }
}

pub(crate) fn solid_id(body: Handle<Node>) -> SolidId {
    SolidId(body.index())
}

pub(crate) fn mover_id(node: Handle<Node>) -> MoverId {
    MoverId(node.index())
}

/// The nearest of a node and its ancestors that a script may take away.
pub(crate) fn presence(graph: &Graph, node: Handle<Node>) -> Option<PresenceId> {
    let mut ancestors = nodes::ancestors(graph, node);
    ancestors.find(|(_, node)| scripts::is_removable(node)).map(|(it, _)| PresenceId(it.index()))
}

/// The nearest of a node and its ancestors that is a mover, or a body that a mover carries.
pub(crate) fn carrier(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let mut nearest_body = None;
    for (handle, node) in nodes::ancestors(graph, node) {
        if scripts::is_mover(node) {
            return nearest_body.or(Some(handle));
        }
        if let Some(body) = nodes::body(graph, handle) {
            if body.body_type() == RigidBodyType::Dynamic || scripts::is_character(node) {
                return None;
            }
            nearest_body = nearest_body.or(Some(handle));
        }
    }
    None
}

/// The travel of something that the kit does not move. A teleport carries nothing along.
pub(crate) fn travel_between(from: Pose, to: Pose) -> Travel {
    let is_teleport =
        from.translation.distance_squared(to.translation) > TELEPORT_DISTANCE * TELEPORT_DISTANCE;
    if is_teleport { Travel::still(to) } else { Travel { from, to } }
}
