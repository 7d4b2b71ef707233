//! Dynamic bodies on moving ground. Friction alone cannot keep them there when it reverses.

use super::DynamicBodies;
use crate::{
    movers::MoverNodes,
    nodes,
    shared::{Shared, solid_id},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    World,
    math::{Vec3, across, rotation_vector},
    solids::BodyType,
};

/// A body stays a rider for this long after its last contact, in seconds, so that a small bounce
/// does not make it miss a reversal.
const GRACE: f32 = 0.1;
/// The cosine of the steepest contact that carries.
pub(super) const SUPPORT: f32 = 0.5;
/// A body is left to friction if ground that moves otherwise bears this share of its weight.
const SHARED_WEIGHT: f32 = 0.1;
/// Ground moves otherwise if its velocity differs by more than this, in m/s.
const SAME_VELOCITY: f32 = 0.05;
/// A body that leaves the mover faster than this, in m/s, is no longer carried.
const LEAVING: f32 = 1.0;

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
            Some(last) if (own_velocity - last.velocity).dot(self.up) > LEAVING => {
                Default::default()
            }
            Some(last) => (
                lacking(velocity - last.velocity, velocity - own_velocity),
                lacking(spin - last.spin, spin - own_spin),
            ),
            None => {
                let level = across(velocity - field_velocity, self.up);
                let twist = self.up * spin.dot(self.up);
                (lacking(level, velocity - own_velocity), lacking(twist, spin - own_spin))
            }
        }
    }
}

/// As much of `change` as makes up the `shortfall`. So a body is brought to the mover's velocity
/// and never past it, even if something has held it back.
fn lacking(change: Vec3, shortfall: Vec3) -> Vec3 {
    let (direction, size) = change.normalize_and_length();
    direction * shortfall.dot(direction).clamp(0.0, size)
}

/// The bodies that press on a body, each with the impulse that it gives.
fn pressing(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, Vec3)> {
    nodes::colliders(graph, body).flat_map(move |(collider, _)| pressing_collider(graph, collider))
}

/// The same for one collider.
pub(super) fn pressing_collider(
    graph: &Graph,
    handle: Handle<Node>,
) -> impl Iterator<Item = (Handle<Node>, Vec3)> {
    nodes::collider(graph, handle).into_iter().flat_map(move |collider| {
        collider.contacts(&graph.physics).flat_map(move |pair| {
            let is_first = pair.collider1.to_base() == handle;
            pair.manifolds.into_iter().filter_map(move |manifold| {
                let size: f32 = manifold.points.iter().map(|point| point.impulse).sum();
                let impulse = Vec3::from(manifold.normal) * size;
                (size > 0.0).then_some(match is_first {
                    true => (manifold.rigid_body2.to_base(), -impulse),
                    false => (manifold.rigid_body1.to_base(), impulse),
                })
            })
        })
    })
}

/// Whether a body lies partly on ground that does not move as `mover` does.
fn is_partly_aground(
    graph: &Graph,
    shared: &Shared,
    [body, mover]: [Handle<Node>; 2],
    up: Vec3,
) -> bool {
    let (solids, at) = (&shared.world.solids, nodes::pose(graph, body).translation);
    let carried = solids.get(solid_id(mover)).map_or(Vec3::ZERO, |it| it.travel.shift(at));
    let (mut whole, mut elsewhere) = (0.0, 0.0);
    for (other, impulse) in pressing(graph, body) {
        let is_elsewhere = solids.get(solid_id(other)).is_some_and(|ground| {
            ground.body_type != BodyType::Dynamic
                && ground.travel.shift(at).distance(carried) > SAME_VELOCITY * shared.dt()
        });
        let borne = impulse.dot(up).max(0.0);
        whole += borne;
        elsewhere += if is_elsewhere { borne } else { 0.0 };
    }
    elsewhere > SHARED_WEIGHT * whole
}

impl DynamicBodies {
    /// Finds what rests on each mover, and what rests on that.
    pub fn find_riders(&mut self, graph: &Graph, shared: &Shared, movers: &MoverNodes) {
        for rider in std::mem::take(&mut self.riders) {
            let Some(dynamic) = self.bodies.get_mut(rider) else {
                continue;
            };
            dynamic.ride.take_if(|ride| {
                ride.since_contact += shared.dt();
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
            for (rider, impulse) in pressing(graph, support) {
                if self.board(graph, shared, [rider, mover], -impulse.normalize_or_zero()) {
                    supports.push((rider, mover));
                }
            }
        }
    }

    /// Notes that `rider` is pressed along `normal` by something that `mover` carries. Returns
    /// whether that is a ride that was not yet seen in this tick.
    fn board(
        &mut self,
        graph: &Graph,
        shared: &Shared,
        [rider, mover]: [Handle<Node>; 2],
        normal: Vec3,
    ) -> bool {
        let Some(dynamic) = self.bodies.get_mut(rider) else {
            return false;
        };
        let Some(up) = dynamic.gravity.up().filter(|up| up.dot(normal) > SUPPORT) else {
            return false;
        };
        let last = match &dynamic.ride {
            Some(ride) if ride.since_contact == 0.0 => return false,
            _ if is_partly_aground(graph, shared, [rider, mover], up) => {
                dynamic.ride = None;
                self.riders.retain(|&other| other != rider);
                return false;
            }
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
