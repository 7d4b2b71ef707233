//! The motor's copies of the scene's colliders.

use super::shapes;
use crate::{
    OneWayPlatform, Problem, Surface, node_map::NodeMap, nodes, problem::Problems,
    rotation_fold::Folds, shared::presence,
};
use fyrox::{
    core::pool::Handle,
    scene::{collider::ColliderShape, graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::{Pose, Quat, Vec3},
    parry3d::{mass_properties::MassProperties, shape::SharedShape},
    presence::PresenceId,
    solids::{self, Groups, Part},
};

#[derive(Default)]
pub(crate) struct Colliders {
    copies: NodeMap<ColliderCopy>,
}

struct ColliderCopy {
    source: (ColliderShape, u64),
    shape: Option<SharedShape>,
    placement: Placement,
}

/// All that matters about a collider but its shape.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    body: Handle<Node>,
    pose: Pose,
    groups: Groups,
    is_sensor: bool,
    density: f32,
    one_way: Option<Vec3>,
    surface: Option<solids::Surface>,
    presence: Option<PresenceId>,
}

impl Colliders {
    /// Reads a collider. Returns the bodies whose solids are out of date because of it.
    pub(super) fn read(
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
            return [self.remove(node), None];
        }
        let is_one_way = |node| nodes::script::<OneWayPlatform>(graph, node).is_some();
        let placement = Placement {
            body,
            pose,
            groups: nodes::groups(collider.collision_groups()),
            is_sensor: collider.is_sensor(),
            density: collider.density().unwrap_or(1.0),
            one_way: (is_one_way(node).then(|| pose.rotation * Vec3::Y))
                .or(is_one_way(body).then_some(Vec3::Y)),
            surface: surface(graph, problems, node, pose.rotation)
                .or_else(|| surface(graph, problems, body, Quat::IDENTITY)),
            presence: presence(graph, node),
        };
        let version = shapes::source_version(graph, collider.shape());
        let old = self.copies.get(node);
        let same_shape =
            old.filter(|old| (&old.source.0, old.source.1) == (collider.shape(), version));
        if same_shape.is_some_and(|old| old.placement == placement) {
            return [None; 2];
        }
        let shape = match same_shape {
            Some(old) => old.shape.clone(),
            None => shapes::build(graph, node, collider.shape()),
        };
        if shape.is_none() {
            let fix = "give it finite sizes above zero, or a mesh as its source";
            problems.report(graph, node, "the collider has no shape to stand on", fix);
        }
        let old_body = self.remove(node);
        self.copies.insert(
            node,
            ColliderCopy { source: (collider.shape_value(), version), shape, placement },
        );
        [old_body, Some(body)]
    }

    /// Returns the body that the collider belonged to.
    pub(super) fn remove(&mut self, node: Handle<Node>) -> Option<Handle<Node>> {
        self.copies.remove(node).map(|copy| copy.placement.body)
    }

    pub fn is_one_way(&self, node: Handle<Node>) -> bool {
        self.copies.get(node).is_some_and(|copy| copy.placement.one_way.is_some())
    }

    pub fn is_conveyor(&self, node: Handle<Node>) -> bool {
        let surface = self.copies.get(node).and_then(|copy| copy.placement.surface);
        surface.is_some_and(|surface| surface.conveyor != Vec3::ZERO)
    }

    /// The solid colliders of a body.
    pub(super) fn parts(&self, graph: &Graph, body: Handle<Node>) -> Vec<Part> {
        let solid = self.of(graph, body).filter(|(_, _, placement)| !placement.is_sensor);
        let part = |(node, shape, placement): (Handle<Node>, &SharedShape, &Placement)| Part {
            shape: shape.clone(),
            pose: placement.pose,
            groups: placement.groups,
            one_way: placement.one_way,
            tag: node.index(),
            surface: placement.surface,
            presence: placement.presence,
        };
        solid.map(part).collect()
    }

    /// The mass that a body has from its colliders, which the engine adds to the body's own.
    pub fn mass(&self, graph: &Graph, body: Handle<Node>) -> MassProperties {
        (self.of(graph, body))
            .map(|(_, shape, placement)| {
                shape.mass_properties(placement.density).transform_by(&placement.pose)
            })
            .sum()
    }

    fn of<'a>(
        &'a self,
        graph: &'a Graph,
        body: Handle<Node>,
    ) -> impl Iterator<Item = (Handle<Node>, &'a SharedShape, &'a Placement)> {
        nodes::colliders(graph, body).filter_map(|(node, _)| {
            let copy = self.copies.get(node)?;
            Some((node, copy.shape.as_ref()?, &copy.placement))
        })
    }
}

/// The surface that a node's script gives, if the node is turned by `rotation` on its body.
fn surface(
    graph: &Graph,
    problems: &mut Problems,
    node: Handle<Node>,
    rotation: Quat,
) -> Option<solids::Surface> {
    let mut script = nodes::script::<Surface>(graph, node)?.clone();
    for problem in Problem::in_numbers(graph, node, &mut script) {
        problems.report(graph, node, &problem.what, &problem.mend);
    }
    Some(solids::Surface {
        grip: Some(*script.grip).filter(|grip| *grip > 0.0),
        conveyor: rotation * Vec3::from(*script.conveyor),
        bounce: *script.bounce,
    })
}
