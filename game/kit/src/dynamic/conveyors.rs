//! Conveyors, for dynamic bodies.
//!
//! The engine cannot be told that a surface moves, and its friction would hold a body back. So a
//! conveyor's collider is given no friction, and what lies on it is brought to its velocity here.

use super::{
    DynamicBodies,
    riders::{SUPPORT, pressing_collider},
};
use crate::{
    bodies::Bodies,
    node_map::NodeMap,
    nodes,
    shared::{Shared, solid_id},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::{Graph, physics::CoefficientCombineRule},
        node::Node,
    },
};
use planetwalk_motion::math::{Vec3, across};

/// The conveyors' colliders, each with the friction that the designer gave it.
#[derive(Default)]
pub(crate) struct Conveyors(NodeMap<(f32, CoefficientCombineRule)>);

impl Conveyors {
    pub fn read(&mut self, graph: &mut Graph, bodies: &Bodies, node: Handle<Node>) {
        if !bodies.colliders().is_conveyor(node) {
            self.remove(graph, node);
        } else if !self.0.contains(node)
            && let Ok(collider) = graph.try_get_mut_of_type::<Collider>(node)
        {
            let rule = collider.set_friction_combine_rule(CoefficientCombineRule::Multiply);
            self.0.insert(node, (collider.set_friction(0.0), rule));
        }
    }

    pub fn remove(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if let Some((friction, rule)) = self.0.remove(node)
            && let Ok(collider) = graph.try_get_mut_of_type::<Collider>(node)
        {
            collider.set_friction(friction);
            collider.set_friction_combine_rule(rule);
        }
    }

    /// Speeds up or slows each body that lies on a conveyor, as a friction of 1 would.
    pub fn tick(&self, graph: &mut Graph, shared: &Shared, dynamic: &mut DynamicBodies) {
        let mut carried: Vec<(Handle<Node>, _, _, _)> = Vec::new();
        for conveyor in self.0.nodes() {
            let owner = graph.try_get_node(conveyor).map(|it| it.parent()).unwrap_or_default();
            let Some(solid) = shared.world.solids.get(solid_id(owner)) else { continue };
            let Some(surface) = solid.surface(conveyor.index()) else { continue };
            for (body, impulse) in pressing_collider(graph, conveyor) {
                let (normal, at) = (-impulse.normalize_or_zero(), nodes::pose(graph, body));
                let gravity = dynamic.bodies.get(body).map(|it| it.gravity).unwrap_or_default();
                if gravity.up().is_some_and(|up| up.dot(normal) > SUPPORT)
                    && carried.iter().all(|(known, ..)| *known != body)
                {
                    let velocity =
                        surface.conveyor + solid.travel.shift(at.translation) / shared.dt();
                    let most = gravity.acceleration.length() * shared.dt();
                    carried.push((body, normal, velocity, most));
                }
            }
        }
        for (node, normal, velocity, most) in carried {
            let Some(body) = nodes::body_mut(graph, node) else { continue };
            let (own, spin) = (Vec3::from(body.lin_vel()), Vec3::from(body.ang_vel()));
            body.set_lin_vel((own + across(velocity - own, normal).clamp_length_max(most)).into());
            body.set_ang_vel((spin - normal * spin.dot(normal).clamp(-most, most)).into());
            dynamic.wake(graph, node);
        }
    }
}
