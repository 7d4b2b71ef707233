//! Describing a dynamic body to the motor, and giving it the motor's pushes.

use super::{DynamicBodies, DynamicBody};
use crate::{nodes, rotation_fold::Folds};
use fyrox::{
    core::pool::Handle,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyMassPropertiesType},
    },
};
use planetwalk_motion::{
    dynamics::{Body, Push, Velocity},
    math::{Mat3, Vec3},
    parry3d::mass_properties::MassProperties,
};

impl DynamicBody {
    /// With the body's own mass added to its colliders', as the engine adds it.
    fn mass_properties(&self, body: &RigidBody) -> MassProperties {
        match body.mass_properties_type() {
            RigidBodyMassPropertiesType::Default => {
                let mut whole = self.mass;
                whole.set_mass(self.mass(body), true);
                whole
            }
            RigidBodyMassPropertiesType::Additional { center_of_mass, principal_inertia } => {
                self.mass
                    + MassProperties::new(
                        center_of_mass.into(),
                        body.mass(),
                        principal_inertia.into(),
                    )
            }
        }
    }
}

impl DynamicBodies {
    /// A body as the current tick begins, if it is one of these and all its numbers are finite.
    pub fn body(&self, graph: &Graph, folds: &Folds, node: Handle<Node>) -> Option<Body> {
        let (dynamic, body) = (self.bodies.get(node)?, nodes::body(graph, node)?);
        let (pose, mass) = (folds.true_pose(graph, node), dynamic.mass_properties(body));
        let free = |is_locked: bool| if is_locked || body.dominance() > 0 { 0.0 } else { 1.0 };
        let axes = Mat3::from_diagonal(Vec3::new(
            free(body.is_x_rotation_locked()),
            free(body.is_y_rotation_locked()),
            free(body.is_z_rotation_locked()),
        ));
        let frame = Mat3::from_quat(pose.rotation * mass.principal_inertia_local_frame);
        let inertia = frame * Mat3::from_diagonal(mass.inv_principal_inertia) * frame.transpose();
        let inverse_mass = mass.inv_mass.max(0.0) * free(body.is_translation_locked());
        let found = Body {
            pose,
            centre: pose * mass.local_com,
            inverse_mass,
            inverse_inertia: axes * inertia * axes,
            velocity: Velocity { linear: body.lin_vel().into(), angular: body.ang_vel().into() },
            gravity: if inverse_mass > 0.0 { dynamic.pull(body) } else { Vec3::ZERO },
            carried: dynamic.carried,
        };
        let Velocity { linear, angular } = found.velocity;
        let is_finite = (found.centre + linear + angular + found.gravity).is_finite();
        (is_finite && found.inverse_inertia.is_finite()).then_some(found)
    }

    /// Gives a body what a character did to it in a tick of `dt` seconds.
    pub fn push(&self, graph: &mut Graph, push: &Push, dt: f32) {
        let node = graph.handle_from_index(push.solid.0);
        let Some((dynamic, body)) = self.bodies.get(node).zip(nodes::body_mut(graph, node)) else {
            return;
        };
        // The engine spreads gravity and friction over its step. So as much as those may amount to
        // is a force, and a body that rests on a character does not hop.
        let steady = push.change.linear.clamp_length_max(dynamic.pull(body).length() * dt);
        body.apply_force((steady * (dynamic.mass(body) / dt)).into());
        body.set_lin_vel((Vec3::from(body.lin_vel()) + push.change.linear - steady).into());
        body.set_ang_vel((Vec3::from(body.ang_vel()) + push.change.angular).into());
        body.wake_up();
    }
}
