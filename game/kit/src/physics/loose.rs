//! Dynamic bodies: giving them the fields' gravity, and the motion of whatever carries them.

use super::{bodies::coast, fold};
use crate::{
    GravityBody, nodes,
    stage::{Stage, solid_id, travel_between},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};
use planetwalk_motion::{
    World,
    gravity::{Attraction, FieldId, Pull},
    math::{Pose, Quat, Travel, Vec3, across, arc, rotation_vector},
    parry3d::mass_properties::MassProperties,
};

/// How many sleeping bodies look for a change of gravity in one tick.
const SLEEPERS_A_TICK: usize = 32;
/// A sleeper wakes when its gravity has changed by more than this, in m/s².
const NOTICEABLE: f32 = 0.05;
/// A body turns upright at this many radians a second for each radian that it leans.
const RIGHTING: f32 = 10.0;
/// But no faster than this, in radians a second.
const FASTEST_RIGHTING: f32 = 6.0;
/// A smaller change of spin than this, in radians a second, does not keep a body awake.
const NUDGE: f32 = 0.5;

/// A dynamic body that is not a character.
pub(crate) struct Loose {
    /// From its colliders alone.
    mass: MassProperties,
    /// Its parent's pose, if that is not the origin.
    parent: Option<Pose>,
    gravity: Option<Gravity>,
    /// Its pull as of the last tick that it was awake.
    pull: Pull,
    field_velocity: Vec3,
    pub ride: Option<super::riders::Ride>,
    /// It sleeps, and its solid has been told.
    pub is_resting: bool,
}

/// From a [`GravityBody`].
struct Gravity {
    planet: Option<FieldId>,
    aligns: bool,
    /// To give back if the script is removed.
    own_scale: f32,
}

impl Loose {
    pub fn weigh(&mut self, mass: MassProperties) {
        self.mass = mass;
    }

    pub fn mass(&self, body: &RigidBody) -> f32 {
        self.mass.mass() + body.mass()
    }

    pub fn up(&self) -> Option<Vec3> {
        self.pull.up()
    }

    fn feel(&self, world: &World, scene_gravity: Vec3, at: Vec3) -> Pull {
        let Some(gravity) = &self.gravity else {
            return Pull {
                acceleration: scene_gravity,
                field: None,
            };
        };
        let everything = Attraction::Fields {
            otherwise: scene_gravity,
        };
        // The fields are already where the tick ends, and the body is where it begins.
        let at = at + world.fields.shift(self.pull.field);
        world.fields.sample(
            at,
            gravity.planet.map_or(everything, Attraction::Only),
            self.pull.field,
        )
    }

    /// The change of velocity that keeps it moving with its field.
    fn follow_field(&mut self, world: &World, pull: Pull, dt: f32) -> Vec3 {
        let velocity = world.fields.shift(pull.field) / dt;
        let change = velocity - std::mem::replace(&mut self.field_velocity, velocity);
        let old = std::mem::replace(&mut self.pull, pull);
        if old.field == pull.field {
            change
        } else {
            Vec3::ZERO
        }
    }

    fn stand_upright(&self, body: &mut RigidBody, rotation: Quat) {
        let Some(up) = self.pull.up() else { return };
        let lean = rotation_vector(arc(rotation * Vec3::Y, up, rotation * Vec3::Z));
        let (wanted, spin) = (
            (lean * RIGHTING).clamp_length_max(FASTEST_RIGHTING),
            Vec3::from(body.ang_vel()),
        );
        let change = wanted - across(spin, up);
        if change.length_squared() > NUDGE * NUDGE {
            body.set_ang_vel((spin + change).into());
        } else if change.length_squared() > 1e-6 && self.mass.mass() > 0.0 {
            // Unlike a velocity, a torque lets it fall asleep. Going by its least inertia, this
            // cannot overshoot about any axis.
            let inertia =
                self.mass.principal_inertia().min_element() * self.mass(body) / self.mass.mass();
            body.apply_torque_impulse((change * inertia).into());
        }
    }
}

impl Stage {
    pub(crate) fn sync_loose(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let script = nodes::script::<GravityBody>(graph, node);
        let wanted = script.map(|script| (self.planet_of(graph, node), *script.align_to_planet));
        let parent = nodes::pose(graph, graph[node].parent());
        let loose = self.loose.get_or_insert_with(node, || Loose {
            mass: MassProperties::default(),
            parent: None,
            gravity: None,
            pull: Pull::default(),
            field_velocity: Vec3::ZERO,
            ride: None,
            is_resting: false,
        });
        loose.parent = (parent != Pose::IDENTITY || graph[node].parent() != graph.get_root())
            .then_some(parent);
        // A sleeper may have been moved.
        loose.is_resting = false;
        let Some(body) = nodes::body_mut(graph, node) else {
            return;
        };
        let own_scale = loose
            .gravity
            .as_ref()
            .map_or(body.gravity_scale(), |old| old.own_scale);
        let scale = if wanted.is_some() { 0.0 } else { own_scale };
        if body.gravity_scale() != scale {
            body.set_gravity_scale(scale);
            body.wake_up();
        }
        loose.gravity = wanted.map(|(planet, aligns)| Gravity {
            planet,
            aligns,
            own_scale,
        });
        if !fold::is_safe(nodes::pose(graph, node).rotation, 0.0) {
            self.folds.fold(graph, node, Quat::IDENTITY);
        }
    }

    pub(crate) fn forget_loose(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let gravity = self.loose.remove(node).and_then(|loose| loose.gravity);
        if let Some((gravity, body)) = gravity.zip(nodes::body_mut(graph, node))
            && !self.characters.contains(node)
        {
            body.set_gravity_scale(gravity.own_scale);
        }
    }

    /// Pulls and carries each loose body, and tells the motor where it will be.
    pub(crate) fn push_loose(&mut self, graph: &mut Graph, dt: f32) {
        let scene_gravity = Vec3::from(*graph.physics.gravity);
        let rounds = self.loose.len().div_ceil(SLEEPERS_A_TICK).max(1);
        let mut turn = (self.ticks % rounds as u64) as usize;
        for (node, loose) in self.loose.iter_mut() {
            let is_its_turn = turn == 0;
            turn = turn.checked_sub(1).unwrap_or(rounds - 1);
            let Some(body) = nodes::body_mut(graph, node) else {
                continue;
            };
            let is_asleep = body.is_sleeping();
            if is_asleep && loose.is_resting && !is_its_turn {
                continue;
            }
            let transform = body.local_transform();
            let local = Pose::from_parts(
                (**transform.position()).into(),
                (**transform.rotation()).into(),
            );
            let (mut velocity, mut spin) = (Vec3::from(body.lin_vel()), Vec3::from(body.ang_vel()));
            let own = if loose.parent.is_some() {
                nodes::pose(graph, node)
            } else {
                local
            };
            if !(own.is_finite() && velocity.is_finite() && spin.is_finite()) {
                continue;
            }
            let mut pose = Pose::from_parts(own.translation, own.rotation * self.folds.of(node));
            let creep = loose
                .ride
                .as_ref()
                .and_then(|ride| ride.creep(pose * loose.mass.local_com));
            if let Some(creep) = creep {
                pose.translation -= creep;
                nodes::set_pose(graph, node, own.append_translation(-creep));
            }
            let centre = pose * loose.mass.local_com;
            let pull = loose.feel(&self.world, scene_gravity, centre);
            let is_disturbed = pull.acceleration.distance(loose.pull.acceleration) > NOTICEABLE;
            loose.is_resting = is_asleep && !is_disturbed && loose.ride.is_none();
            if loose.is_resting {
                self.world
                    .solids
                    .set_travel(solid_id(node), Travel::still(pose));
                continue;
            }

            let margin = 2.0 * spin.length() * dt;
            if !fold::is_safe(own.rotation, margin) || !fold::is_safe(local.rotation, margin) {
                self.folds.fold(graph, node, Quat::IDENTITY);
            }
            let Some(body) = nodes::body_mut(graph, node) else {
                continue;
            };
            let with_field = loose.follow_field(&self.world, pull, dt);
            let (push, twist) = match &mut loose.ride {
                Some(ride) => ride.carry(
                    &self.world,
                    centre,
                    (velocity, spin),
                    loose.field_velocity,
                    dt,
                ),
                None => (with_field, Vec3::ZERO),
            };
            if push != Vec3::ZERO || twist != Vec3::ZERO {
                (velocity, spin) = (velocity + push, spin + twist);
                body.set_lin_vel(velocity.into());
                body.set_ang_vel(spin.into());
            }
            if is_asleep {
                body.wake_up();
            }
            if let Some(gravity) = &loose.gravity {
                body.apply_force((pull.acceleration * loose.mass(body)).into());
                if gravity.aligns {
                    loose.stand_upright(body, pose.rotation);
                }
            }
            if let Some(solid) = self.world.solids.get(solid_id(node)) {
                let from = travel_between(solid.travel.to, pose).from;
                let to = coast(pose, velocity, spin, dt);
                self.world
                    .solids
                    .set_travel(solid_id(node), Travel { from, to });
            }
        }
    }
}
