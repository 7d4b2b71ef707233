//! A character's push and weight on dynamic bodies.

use super::CharacterNode;
use crate::{bodies::Bodies, dynamic::DynamicBodies, nodes, shared::Shared};
use fyrox::scene::graph::Graph;
use planetwalk_motion::math::{Vec3, across};

/// The subsystems that know the masses of bodies.
pub(crate) type Pushable<'a> = (&'a Bodies, &'a DynamicBodies);

impl CharacterNode {
    /// Pushes what the character walked into, and weighs on what a walker stands on.
    pub(super) fn push_bodies(
        &self,
        graph: &mut Graph,
        shared: &Shared,
        (bodies, dynamic): Pushable,
    ) {
        let (motor, dt) = (&shared.character(self.node).motor, shared.dt());
        let ground = motor.ground();
        for contact in
            self.report.contacts.iter().filter(|c| ground.is_none_or(|g| g.part != c.part))
        {
            let other = graph.handle_from_index(contact.part.solid.0);
            if let Some(mass) = dynamic.mass(graph, other)
                && let Some(body) = nodes::body_mut(graph, other)
                && let Some(direction) = across(-contact.normal, motor.up()).try_normalize()
            {
                let wanted = self.report.wish_velocity + motor.momentum();
                let lag = (wanted - Vec3::from(body.lin_vel())).dot(direction);
                let impulse = (lag * mass).min(*self.script.handling().push_force * dt);
                if impulse > 0.0 {
                    // Through its centre, so that a crate slides rather than topples.
                    body.wake_up();
                    body.apply_impulse((direction * impulse).into());
                }
            }
        }
        if let Some(ground) = ground.filter(|_| self.script.is_walker())
            && let other = graph.handle_from_index(ground.part.solid.0)
            && let Some(mass) = dynamic.mass(graph, other)
        {
            let own_mass = bodies.colliders().mass(graph, self.node).mass()
                + nodes::body(graph, self.node).map_or(0.0, |body| body.mass());
            // The walker does not slow what it presses on, so more weight would fling a light body.
            let weight = motor.gravity().acceleration * own_mass.min(mass);
            if let Some(body) = nodes::body_mut(graph, other) {
                body.wake_up();
                body.apply_impulse_at_point((weight * dt).into(), ground.point.into());
            }
        }
    }
}
