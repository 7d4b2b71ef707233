//! Dynamic bodies: giving them the fields' gravity, and the motion of whatever carries them.

mod conveyors;
mod exchange;
mod gravity;
mod riders;

pub(crate) use self::conveyors::Conveyors;

use self::riders::Ride;
use crate::{
    GravityBody,
    bodies::{Bodies, Role, extrapolate},
    fields::FieldNodes,
    node_map::{NodeMap, RoundRobin},
    nodes, rotation_fold,
    shared::{Shared, solid_id, travel_between},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};
use planetwalk_motion::{
    gravity::{FieldId, Gravity},
    math::{Pose, Quat, Travel, Vec3},
    parry3d::mass_properties::MassProperties,
};

/// How many bodies are looked at in one tick while all are asleep.
const SLEEPERS_PER_TICK: usize = 16;
/// A sleeper wakes when its gravity has changed by more than this, in m/s².
const WAKE_THRESHOLD: f32 = 0.05;
/// The engine puts a body to sleep that stays under 0.4 m/s for 2 s. Under a weaker pull than this,
/// in m/s², one in free flight can do that.
const WEAK_GRAVITY: f32 = 0.5;
/// There, a body is kept awake while it moves or turns faster than this, in m/s or radians a second.
const MIN_DRIFT: f32 = 0.003;

/// The dynamic bodies that are not characters.
#[derive(Default)]
pub(crate) struct DynamicBodies {
    bodies: NodeMap<DynamicBody>,
    /// The bodies that are awake in the current tick.
    awake: Vec<Handle<Node>>,
    /// The bodies that have been read since the last tick.
    changed: Vec<Handle<Node>>,
    sleepers: RoundRobin,
    /// The bodies that have a ride.
    riders: Vec<Handle<Node>>,
}

#[derive(Default)]
struct DynamicBody {
    /// From its colliders alone.
    mass: MassProperties,
    /// Whether its local pose is not simply its pose in the world.
    has_parent: bool,
    script: Option<GravitySettings>,
    /// As of the last tick that the body was awake.
    gravity: Gravity,
    has_ticked: bool,
    field_velocity: Vec3,
    ride: Option<Ride>,
    /// What its ride has added to its velocity in the current tick, beyond what its field has.
    carried: Vec3,
    /// If the body was last seen asleep: the tick, and the revision of the fields and the scene's
    /// gravity.
    rest: Option<(u64, (u64, Vec3))>,
}

/// From a [`GravityBody`].
struct GravitySettings {
    planet: Option<FieldId>,
    aligns: bool,
    /// To restore if the script is removed.
    own_scale: f32,
}

impl DynamicBody {
    fn mass(&self, body: &RigidBody) -> f32 {
        self.mass.mass() + body.mass()
    }
}

impl DynamicBodies {
    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.bodies.contains(node)
    }

    pub fn all(&self) -> impl Iterator<Item = Handle<Node>> {
        self.bodies.nodes()
    }

    pub fn awake(&self) -> impl Iterator<Item = Handle<Node>> {
        self.awake.iter().copied()
    }

    pub fn is_asleep(&self, node: Handle<Node>) -> bool {
        self.bodies.get(node).is_some_and(|dynamic| dynamic.rest.is_some())
    }

    /// A body's whole mass, if it is one of these.
    pub fn mass(&self, graph: &Graph, node: Handle<Node>) -> Option<f32> {
        Some(self.bodies.get(node)?.mass(nodes::body(graph, node)?))
    }

    /// Wakes a body, if it is one of these, and has it looked at in the next tick.
    pub fn wake(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if let Some((dynamic, body)) = self.bodies.get_mut(node).zip(nodes::body_mut(graph, node)) {
            body.wake_up();
            dynamic.rest = None;
            self.changed.push(node);
        }
    }

    /// Call when a body's colliders have changed.
    pub fn update_mass(&mut self, graph: &Graph, bodies: &Bodies, node: Handle<Node>) {
        if let Some(dynamic) = self.bodies.get_mut(node) {
            dynamic.mass = bodies.colliders().mass(graph, node);
        }
    }

    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        (bodies, fields): (&Bodies, &mut FieldNodes),
        node: Handle<Node>,
    ) {
        if bodies.role(node) != Some(Role::Dynamic) {
            return self.remove(graph, shared, node);
        }
        let script = nodes::script::<GravityBody>(graph, node);
        let wanted = script.map(|it| (fields.planet_of(graph, shared, node), *it.align_to_planet));
        let parent = nodes::pose(graph, graph[node].parent());
        let dynamic = self.bodies.get_or_insert_with(node, DynamicBody::default);
        dynamic.has_parent = parent != Pose::IDENTITY || graph[node].parent() != graph.get_root();
        dynamic.rest = None;
        self.changed.push(node);
        let Some(body) = nodes::body_mut(graph, node) else {
            return;
        };
        let own_scale = dynamic.script.as_ref().map_or(body.gravity_scale(), |old| old.own_scale);
        let scale = if wanted.is_some() { 0.0 } else { own_scale };
        if body.gravity_scale() != scale {
            body.set_gravity_scale(scale);
            body.wake_up();
        }
        dynamic.script =
            wanted.map(|(planet, aligns)| GravitySettings { planet, aligns, own_scale });
        if !rotation_fold::is_safe(nodes::pose(graph, node).rotation, 0.0) {
            shared.folds.fold(graph, node, Quat::IDENTITY);
        }
    }

    pub fn remove(&mut self, graph: &mut Graph, shared: &Shared, node: Handle<Node>) {
        if let Some(script) = self.bodies.remove(node).and_then(|dynamic| dynamic.script)
            && !shared.characters.contains(node)
            && let Some(body) = nodes::body_mut(graph, node)
        {
            body.set_gravity_scale(script.own_scale);
        }
    }

    /// Pulls and carries each body, and tells the motor where it will be.
    pub fn tick(&mut self, graph: &mut Graph, shared: &mut Shared) {
        let revision = (shared.world.fields.revision(), Vec3::from(*graph.physics.gravity));
        let mut due = std::mem::take(&mut self.awake);
        let (count, tick) = (self.bodies.len(), shared.state.clock.tick);
        if due.is_empty() && self.riders.is_empty() {
            let turns = self.sleepers.take(SLEEPERS_PER_TICK, count);
            due.extend(turns.map(|place| self.bodies.node_at(place)));
            due.append(&mut self.changed);
            due.sort_unstable_by_key(|node| node.index());
            due.dedup();
        } else {
            // A body that is awake may wake any other.
            self.changed.clear();
            due.clear();
            due.extend(self.bodies.nodes());
        }

        due.retain(|&node| {
            let Some((dynamic, body)) = self.bodies.get(node).zip(nodes::body(graph, node)) else {
                return false;
            };
            if body.is_sleeping()
                && dynamic.ride.is_none()
                && let Some((since, under)) = dynamic.rest
            {
                // A field that keeps moving must not have every sleeper sampled on every tick.
                let is_fresh = (tick - since) * (SLEEPERS_PER_TICK as u64) < count as u64;
                if under == revision || is_fresh {
                    return false;
                }
            }
            let is_awake = self.tick_body(graph, shared, node).is_some();
            if let Some(dynamic) = self.bodies.get_mut(node) {
                dynamic.rest = (!is_awake).then_some((tick, revision));
            }
            is_awake
        });
        self.awake = due;
    }

    /// Returns `None` for a body that is left asleep.
    fn tick_body(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        node: Handle<Node>,
    ) -> Option<()> {
        let dt = shared.dt();
        let (dynamic, body) = (self.bodies.get_mut(node)?, nodes::body(graph, node)?);
        let (velocity, spin, is_asleep) =
            (Vec3::from(body.lin_vel()), Vec3::from(body.ang_vel()), body.is_sleeping());
        let local = nodes::local_pose(&graph[node]);
        let own = if dynamic.has_parent { nodes::pose(graph, node) } else { local };
        if !(own.is_finite() && velocity.is_finite() && spin.is_finite()) {
            return None;
        }
        let mut pose = Pose::from_parts(own.translation, own.rotation * shared.folds.of(node));
        if let Some(creep) =
            dynamic.ride.as_ref().and_then(|ride| ride.creep(pose * dynamic.mass.local_com))
        {
            pose.translation -= creep;
            nodes::set_pose(graph, node, own.append_translation(-creep));
        }
        let centre = pose * dynamic.mass.local_com;
        let (gravity, at_border) =
            dynamic.sample_gravity(graph, &shared.world, (centre, velocity), dt);
        dynamic.has_ticked = true;
        dynamic.carried = Vec3::ZERO;
        if is_asleep
            && dynamic.ride.is_none()
            && gravity.acceleration.distance(dynamic.gravity.acceleration) <= WAKE_THRESHOLD
        {
            shared.world.solids.set_travel(solid_id(node), Travel::still(pose));
            return None;
        }

        let margin = 2.0 * spin.length() * dt;
        if !rotation_fold::is_safe(own.rotation, margin)
            || !rotation_fold::is_safe(local.rotation, margin)
        {
            shared.folds.fold(graph, node, Quat::IDENTITY);
        }
        let body = nodes::body_mut(graph, node)?;
        let with_field = dynamic.follow_field(&shared.world, gravity, dt) + at_border;
        let (push, twist) = match &mut dynamic.ride {
            Some(ride) => {
                ride.carry(&shared.world, centre, (velocity, spin), dynamic.field_velocity, dt)
            }
            None => (with_field, Vec3::ZERO),
        };
        if push != Vec3::ZERO || twist != Vec3::ZERO {
            body.set_lin_vel((velocity + push).into());
            body.set_ang_vel((spin + twist).into());
        }
        dynamic.carried = push - with_field;
        let is_drifting = dynamic.pull(body).length_squared() < WEAK_GRAVITY * WEAK_GRAVITY
            && velocity.length().max(spin.length()) > MIN_DRIFT;
        if is_asleep || is_drifting {
            body.wake_up();
        }
        if let Some(script) = &dynamic.script {
            body.apply_force((gravity.acceleration * dynamic.mass(body)).into());
            if script.aligns {
                dynamic.stand_upright(body, pose.rotation);
            }
        }
        let from = travel_between(shared.world.solids.get(solid_id(node))?.travel.to, pose).from;
        let to = extrapolate(pose, velocity + push, spin + twist, dt);
        shared.world.solids.set_travel(solid_id(node), Travel { from, to });
        Some(())
    }
}
