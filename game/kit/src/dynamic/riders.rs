//! Dynamic bodies on moving ground. Friction alone cannot keep them there when it reverses.

use super::DynamicBodies;
use crate::{movers::MoverNodes, nodes, shared::solid_id};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    World,
    math::{Vec3, across, rotation_vector},
};

/// A body stays a rider for this long after its last contact, in seconds, so that a small bounce
/// does not make it miss a reversal.
const GRACE: f32 = 0.1;
/// The cosine of the steepest contact that carries.
const SUPPORT: f32 = 0.5;

/// A body's ride on one mover.
pub(super) struct Ride {
    mover: Handle<Node>,
    /// The direction away from gravity at its last contact.
    up: Vec3,
    since_contact: f32,
    /// `None` on boarding.
    last: Option<Carried>,
}

/// What the mover did at the body in the last tick.
#[derive(Clone, Copy)]
struct Carried {
    velocity: Vec3,
    spin: Vec3,
    /// Where that took the body's centre, if it did not slip.
    to: Vec3,
    /// How far the curve of that path strays from a straight line, with some to spare.
    bend: f32,
}

impl Ride {
    /// How far the body has slipped only because the solver's friction goes in straight lines,
    /// which would spiral it off a turntable.
    pub fn creep(&self, centre: Vec3) -> Option<Vec3> {
        let last = self.last?;
        Some(across(centre - last.to, self.up)).filter(|creep| creep.length() < last.bend)
    }

    /// The changes of velocity and spin that make the ride feel like standing still.
    pub fn carry(
        &mut self,
        world: &World,
        centre: Vec3,
        (own_velocity, own_spin): (Vec3, Vec3),
        field_velocity: Vec3,
        dt: f32,
    ) -> (Vec3, Vec3) {
        let Some(solid) = world.solids.get(solid_id(self.mover)) else {
            return Default::default();
        };
        let velocity = solid.travel.shift(centre) / dt;
        let spin = rotation_vector(solid.travel.turn()) / dt;
        let bend = 0.75 * self.last.map_or(0.0, |last| last.velocity.distance(velocity)) * dt;
        match self.last.replace(Carried { velocity, spin, to: centre + velocity * dt, bend }) {
            Some(last) => (velocity - last.velocity, spin - last.spin),
            None => {
                // The body is brought up to the mover's speed, and keeps any that it has beyond
                // that.
                let lacking = |whole: Vec3, short: Vec3| {
                    let (direction, speed) = whole.normalize_and_length();
                    direction * short.dot(direction).clamp(0.0, speed)
                };
                let level = across(velocity - field_velocity, self.up);
                let twist = self.up * spin.dot(self.up);
                (lacking(level, velocity - own_velocity), lacking(twist, spin - own_spin))
            }
        }
    }
}

impl DynamicBodies {
    /// Finds what rests on each mover, and what rests on that.
    pub fn find_riders(&mut self, graph: &Graph, movers: &MoverNodes, dt: f32) {
        for rider in std::mem::take(&mut self.riders) {
            let Some(dynamic) = self.bodies.get_mut(rider) else {
                continue;
            };
            dynamic.ride.take_if(|ride| {
                ride.since_contact += dt;
                ride.since_contact > GRACE
            });
            if dynamic.ride.is_some() {
                self.riders.push(rider);
            }
        }
        if self.bodies.is_empty() {
            return;
        }
        let mut supports: Vec<_> = movers.bodies().map(|mover| (mover, mover)).collect();
        while let Some((support, mover)) = supports.pop() {
            for (handle, collider) in nodes::colliders(graph, support) {
                for pair in collider.contacts(&graph.physics) {
                    let is_first = pair.collider1.to_base() == handle;
                    let pressed =
                        pair.manifolds.iter().filter(|m| m.points.iter().any(|p| p.impulse > 0.0));
                    for manifold in pressed {
                        let (rider, normal) = match is_first {
                            true => (manifold.rigid_body2, Vec3::from(manifold.normal)),
                            false => (manifold.rigid_body1, -Vec3::from(manifold.normal)),
                        };
                        if self.board(rider.to_base(), mover, normal) {
                            supports.push((rider.to_base(), mover));
                        }
                    }
                }
            }
        }
    }

    /// Notes that `rider` is pressed along `normal` by something that `mover` carries. Returns
    /// whether that is a ride that was not yet seen in this tick.
    fn board(&mut self, rider: Handle<Node>, mover: Handle<Node>, normal: Vec3) -> bool {
        let Some(dynamic) = self.bodies.get_mut(rider) else {
            return false;
        };
        let Some(up) = dynamic.gravity.up().filter(|up| up.dot(normal) > SUPPORT) else {
            return false;
        };
        let last = match &dynamic.ride {
            Some(ride) if ride.since_contact == 0.0 => return false,
            Some(ride) => ride.last.filter(|_| ride.mover == mover),
            None => {
                self.riders.push(rider);
                None
            }
        };
        dynamic.ride = Some(Ride { mover, up, since_contact: 0.0, last });
        true
    }
}
