//! Loose bodies on moving ground. Friction alone cannot keep them there when it reverses.

use crate::{
    nodes,
    stage::{Stage, solid_id},
};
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

/// A loose body's journey on one mover.
pub(crate) struct Ride {
    mover: Handle<Node>,
    /// The direction away from gravity at its last contact.
    up: Vec3,
    since_contact: f32,
    /// The mover's velocity at the body, and its spin, in the last tick. `None` on boarding.
    last: Option<(Vec3, Vec3)>,
}

impl Ride {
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
        match self.last.replace((velocity, spin)) {
            Some((last_velocity, last_spin)) => (velocity - last_velocity, spin - last_spin),
            None => {
                // It is brought up to the mover's speed, and keeps any that it has beyond that.
                let lacking = |whole: Vec3, short: Vec3| {
                    let (direction, speed) = whole.normalize_and_length();
                    direction * short.dot(direction).clamp(0.0, speed)
                };
                let level = across(velocity - field_velocity, self.up);
                let twist = self.up * spin.dot(self.up);
                (
                    lacking(level, velocity - own_velocity),
                    lacking(twist, spin - own_spin),
                )
            }
        }
    }
}

impl Stage {
    /// Finds what rests on each mover, and what rests on that.
    pub(crate) fn find_riders(&mut self, graph: &Graph, dt: f32) {
        for rider in std::mem::take(&mut self.riders) {
            let Some(loose) = self.loose.get_mut(rider) else {
                continue;
            };
            loose.ride.take_if(|ride| {
                ride.since_contact += dt;
                ride.since_contact > GRACE
            });
            if loose.ride.is_some() {
                self.riders.push(rider);
            }
        }
        if self.loose.is_empty() {
            return;
        }
        let mut supports: Vec<_> = self.movers.bodies().map(|mover| (mover, mover)).collect();
        while let Some((support, mover)) = supports.pop() {
            for (handle, collider) in nodes::colliders(graph, support) {
                for pair in collider.contacts(&graph.physics) {
                    let is_first = pair.collider1.to_base() == handle;
                    let pressed = pair
                        .manifolds
                        .iter()
                        .filter(|m| m.points.iter().any(|p| p.impulse > 0.0));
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
    /// whether that is a ride, and news this tick.
    fn board(&mut self, rider: Handle<Node>, mover: Handle<Node>, normal: Vec3) -> bool {
        let Some(loose) = self.loose.get_mut(rider) else {
            return false;
        };
        let Some(up) = loose.up().filter(|up| up.dot(normal) > SUPPORT) else {
            return false;
        };
        let last = match &loose.ride {
            Some(ride) if ride.since_contact == 0.0 => return false,
            Some(ride) => ride.last.filter(|_| ride.mover == mover),
            None => {
                self.riders.push(rider);
                None
            }
        };
        loose.ride = Some(Ride {
            mover,
            up,
            since_contact: 0.0,
            last,
        });
        true
    }
}
