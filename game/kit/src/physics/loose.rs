//! Dynamic bodies: giving them the fields' gravity, and the motion of whatever carries them.

use super::{bodies::coast, fold};
use crate::{
    GravityBody, nodes,
    stage::{Stage, in_turn, solid_id, travel_between},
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

/// How many bodies are looked at in one tick while all are asleep.
const SLEEPERS_A_TICK: usize = 16;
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
    /// Whether its local pose is not simply its pose in the world.
    has_parent: bool,
    gravity: Option<Gravity>,
    /// Its pull as of the last tick that it was awake.
    pull: Pull,
    field_velocity: Vec3,
    pub ride: Option<super::riders::Ride>,
    /// If it was last seen asleep: the tick, and the revision of the fields and the scene's gravity.
    rest: Option<(u64, (u64, Vec3))>,
}

/// Which loose bodies have to be looked at.
#[derive(Default)]
pub(crate) struct Sleep {
    /// Those that are awake in the current tick.
    pub awake: Vec<Handle<Node>>,
    /// Those that may have been changed since the last.
    suspects: Vec<Handle<Node>>,
    turn: usize,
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

    pub fn is_resting(&self) -> bool {
        self.rest.is_some()
    }

    pub fn up(&self) -> Option<Vec3> {
        self.pull.up()
    }

    fn feel(&self, world: &World, scene_gravity: Vec3, at: Vec3) -> Pull {
        let Some(gravity) = &self.gravity else {
            return Pull { acceleration: scene_gravity, field: None };
        };
        let everything = Attraction::Fields { otherwise: scene_gravity };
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
        if old.field == pull.field { change } else { Vec3::ZERO }
    }

    fn stand_upright(&self, body: &mut RigidBody, rotation: Quat) {
        let Some(up) = self.pull.up() else { return };
        let axis = rotation * Vec3::Y;
        // For a small lean, which is nearly always the case, the sine will do for the angle.
        let lean = match axis.dot(up) > 0.95 {
            true => axis.cross(up),
            false => rotation_vector(arc(axis, up, rotation * Vec3::Z)),
        };
        let (wanted, spin) =
            ((lean * RIGHTING).clamp_length_max(FASTEST_RIGHTING), Vec3::from(body.ang_vel()));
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
            has_parent: false,
            gravity: None,
            pull: Pull::default(),
            field_velocity: Vec3::ZERO,
            ride: None,
            rest: None,
        });
        loose.has_parent = parent != Pose::IDENTITY || graph[node].parent() != graph.get_root();
        loose.rest = None;
        self.sleep.suspects.push(node);
        let Some(body) = nodes::body_mut(graph, node) else {
            return;
        };
        let own_scale = loose.gravity.as_ref().map_or(body.gravity_scale(), |old| old.own_scale);
        let scale = if wanted.is_some() { 0.0 } else { own_scale };
        if body.gravity_scale() != scale {
            body.set_gravity_scale(scale);
            body.wake_up();
        }
        loose.gravity = wanted.map(|(planet, aligns)| Gravity { planet, aligns, own_scale });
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
        let gravity = (self.world.fields.revision(), Vec3::from(*graph.physics.gravity));
        let mut due = std::mem::take(&mut self.sleep.awake);
        let count = self.loose.len();
        if due.is_empty() && self.riders.is_empty() {
            let turns = in_turn(&mut self.sleep.turn, SLEEPERS_A_TICK, count);
            due.extend(turns.map(|place| self.loose.node_at(place)));
            due.append(&mut self.sleep.suspects);
            due.sort_unstable_by_key(|node| node.index());
            due.dedup();
        } else {
            // One that is awake may wake any other.
            self.sleep.suspects.clear();
            due.clear();
            due.extend(self.loose.iter().map(|(node, _)| node));
        }

        due.retain(|&node| {
            let Some((loose, body)) = self.loose.get(node).zip(nodes::body(graph, node)) else {
                return false;
            };
            if body.is_sleeping()
                && loose.ride.is_none()
                && let Some((since, under)) = loose.rest
            {
                // A field that keeps moving must not have every sleeper sampled on every tick.
                let is_fresh = (self.ticks - since) * (SLEEPERS_A_TICK as u64) < count as u64;
                if under == gravity || is_fresh {
                    return false;
                }
            }
            let is_awake = self.push_one(graph, node, dt).is_some();
            if let Some(loose) = self.loose.get_mut(node) {
                loose.rest = (!is_awake).then_some((self.ticks, gravity));
            }
            is_awake
        });
        self.sleep.awake = due;
    }

    /// Returns `None` for a body that is left asleep.
    fn push_one(&mut self, graph: &mut Graph, node: Handle<Node>, dt: f32) -> Option<()> {
        let (loose, body) = (self.loose.get_mut(node)?, nodes::body(graph, node)?);
        let (velocity, spin, is_asleep) =
            (Vec3::from(body.lin_vel()), Vec3::from(body.ang_vel()), body.is_sleeping());
        let local = nodes::local_pose(&graph[node]);
        let own = if loose.has_parent { nodes::pose(graph, node) } else { local };
        if !(own.is_finite() && velocity.is_finite() && spin.is_finite()) {
            return None;
        }
        let mut pose = Pose::from_parts(own.translation, own.rotation * self.folds.of(node));
        if let Some(creep) =
            loose.ride.as_ref().and_then(|ride| ride.creep(pose * loose.mass.local_com))
        {
            pose.translation -= creep;
            nodes::set_pose(graph, node, own.append_translation(-creep));
        }
        let centre = pose * loose.mass.local_com;
        let pull = loose.feel(&self.world, (*graph.physics.gravity).into(), centre);
        if is_asleep
            && loose.ride.is_none()
            && pull.acceleration.distance(loose.pull.acceleration) <= NOTICEABLE
        {
            self.world.solids.set_travel(solid_id(node), Travel::still(pose));
            return None;
        }

        let margin = 2.0 * spin.length() * dt;
        if !fold::is_safe(own.rotation, margin) || !fold::is_safe(local.rotation, margin) {
            self.folds.fold(graph, node, Quat::IDENTITY);
        }
        let body = nodes::body_mut(graph, node)?;
        let with_field = loose.follow_field(&self.world, pull, dt);
        let (push, twist) = match &mut loose.ride {
            Some(ride) => {
                ride.carry(&self.world, centre, (velocity, spin), loose.field_velocity, dt)
            }
            None => (with_field, Vec3::ZERO),
        };
        if push != Vec3::ZERO || twist != Vec3::ZERO {
            body.set_lin_vel((velocity + push).into());
            body.set_ang_vel((spin + twist).into());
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
        let from = travel_between(self.world.solids.get(solid_id(node))?.travel.to, pose).from;
        let to = coast(pose, velocity + push, spin + twist, dt);
        self.world.solids.set_travel(solid_id(node), Travel { from, to });
        Some(())
    }
}
