//! The motor's copies of the scene's colliders.

use super::{fold::Folds, shapes};
use crate::{OneWayPlatform, node_map::NodeMap, nodes, problem::Problems};
use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{ColliderShape, InteractionGroups},
        graph::Graph,
        node::Node,
    },
};
use planetwalk_motion::{
    math::{Pose, Vec3},
    parry3d::{mass_properties::MassProperties, shape::SharedShape},
    solids::{Groups, Part},
};

#[derive(Default)]
pub(crate) struct Colliders {
    copies: NodeMap<Replica>,
    /// The colliders of one-way platforms.
    pub one_way: NodeMap<()>,
}

struct Replica {
    source: (ColliderShape, u64),
    shape: Option<SharedShape>,
    placing: Placing,
}

/// All that matters about a collider but its shape.
#[derive(Clone, Copy, PartialEq)]
struct Placing {
    body: Handle<Node>,
    pose: Pose,
    groups: Groups,
    is_sensor: bool,
    density: f32,
    one_way: Option<Vec3>,
}

pub(crate) fn groups(groups: InteractionGroups) -> Groups {
    Groups { memberships: groups.memberships.0, filter: groups.filter.0 }
}

impl Colliders {
    /// Reads a collider. Returns the bodies whose solids are out of date because of it.
    pub fn sync(
        &mut self,
        graph: &Graph,
        folds: &Folds,
        problems: &mut Problems,
        node: Handle<Node>,
    ) -> [Option<Handle<Node>>; 2] {
        let Some(collider) = nodes::collider(graph, node) else {
            return [None; 2];
        };
        let (body, pose) = (collider.parent(), folds.collider_pose(graph, node));
        if nodes::body(graph, body).is_none() || !pose.is_finite() {
            return [self.forget(node), None];
        }
        let is_one_way = |node| nodes::script::<OneWayPlatform>(graph, node).is_some();
        let placing = Placing {
            body,
            pose,
            groups: groups(collider.collision_groups()),
            is_sensor: collider.is_sensor(),
            density: collider.density().unwrap_or(1.0),
            one_way: (is_one_way(node).then(|| pose.rotation * Vec3::Y))
                .or(is_one_way(body).then_some(Vec3::Y)),
        };
        let version = shapes::source_version(graph, collider.shape());
        let old = self.copies.get(node);
        let same_shape =
            old.filter(|old| (&old.source.0, old.source.1) == (collider.shape(), version));
        if same_shape.is_some_and(|old| old.placing == placing) {
            return [None; 2];
        }
        let shape = match same_shape {
            Some(old) => old.shape.clone(),
            None => shapes::build(graph, node, collider.shape()),
        };
        if shape.is_none() {
            let mend = "give it finite sizes above zero, or a mesh as its source";
            problems.report(graph, node, "the collider has no shape to stand on", mend);
        }
        let old_body = self.forget(node);
        if placing.one_way.is_some() {
            self.one_way.insert(node, ());
        }
        self.copies
            .insert(node, Replica { source: (collider.shape_value(), version), shape, placing });
        [old_body, Some(body)]
    }

    /// Returns the body that the collider belonged to.
    pub fn forget(&mut self, node: Handle<Node>) -> Option<Handle<Node>> {
        self.one_way.remove(node);
        self.copies.remove(node).map(|copy| copy.placing.body)
    }

    /// What is solid of a body.
    pub fn parts(&self, graph: &Graph, body: Handle<Node>) -> Vec<Part> {
        let solid = self.of(graph, body).filter(|(_, _, placing)| !placing.is_sensor);
        let part = |(node, shape, placing): (Handle<Node>, &SharedShape, &Placing)| Part {
            shape: shape.clone(),
            pose: placing.pose,
            groups: placing.groups,
            one_way: placing.one_way,
            tag: node.index(),
        };
        solid.map(part).collect()
    }

    /// The mass that a body has from its colliders, which the engine adds to the body's own.
    pub fn mass(&self, graph: &Graph, body: Handle<Node>) -> MassProperties {
        (self.of(graph, body))
            .map(|(_, shape, placing)| {
                shape.mass_properties(placing.density).transform_by(&placing.pose)
            })
            .sum()
    }

    fn of<'a>(
        &'a self,
        graph: &'a Graph,
        body: Handle<Node>,
    ) -> impl Iterator<Item = (Handle<Node>, &'a SharedShape, &'a Placing)> {
        nodes::colliders(graph, body).filter_map(|(node, _)| {
            let copy = self.copies.get(node)?;
            Some((node, copy.shape.as_ref()?, &copy.placing))
        })
    }
}
