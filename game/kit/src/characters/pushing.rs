//! A character's push on dynamic bodies when code moves it between ticks.

use super::CharacterNode;
use crate::{dynamic::DynamicBodies, nodes, shared::Shared};
use fyrox::scene::graph::Graph;
use planetwalk_motion::math::{Vec3, across};

impl CharacterNode {
    /// Pushes what the character has just been moved into, as if it walked at `velocity`.
    pub(super) fn push_contacts(
        &self,
        graph: &mut Graph,
        shared: &Shared,
        dynamic: &DynamicBodies,
        velocity: Vec3,
    ) {
        let state = shared.character(self.node);
        let (motor, most) = (&state.motor, state.settings.push_force * shared.dt());
        let ground = motor.ground().map(|ground| ground.part);
        for contact in self.report.contacts.iter().filter(|it| ground != Some(it.part)) {
            let other = graph.handle_from_index(contact.part.solid.0);
            if let Some(mass) = dynamic.mass(graph, other)
                && let Some(body) = nodes::body_mut(graph, other)
                && let Some(direction) = across(-contact.normal, motor.up()).try_normalize()
            {
                let lag = (velocity + motor.momentum() - Vec3::from(body.lin_vel())).dot(direction);
                let impulse = (lag * mass).min(most);
                if impulse > 0.0 {
                    // Through its centre, so that a crate slides rather than topples.
                    body.wake_up();
                    body.apply_impulse((direction * impulse).into());
                }
            }
        }
    }
}
