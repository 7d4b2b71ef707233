//! What the fields do to one dynamic body.

use super::DynamicBody;
use fyrox::scene::{graph::Graph, rigidbody::RigidBody};
use planetwalk_motion::{
    World,
    gravity::{Crossing, Gravity, GravitySource},
    math::{Quat, Vec3, across, arc, rotation_vector},
};

/// A body turns upright at this many radians a second for each radian that it leans.
const UPRIGHT_GAIN: f32 = 10.0;
/// But no faster than this, in radians a second.
const MAX_UPRIGHT_SPEED: f32 = 6.0;
/// A smaller change of spin than this, in radians a second, does not keep a body awake.
const MIN_WAKING_SPIN: f32 = 0.5;

impl DynamicBody {
    /// The acceleration that it falls with.
    pub(super) fn pull(&self, body: &RigidBody) -> Vec3 {
        self.gravity.acceleration * if self.script.is_some() { 1.0 } else { body.gravity_scale() }
    }

    /// The gravity for the coming tick, and the change of velocity for any border just crossed.
    pub(super) fn sample_gravity(
        &self,
        graph: &Graph,
        world: &World,
        (centre, velocity): (Vec3, Vec3),
        dt: f32,
    ) -> (Gravity, Vec3) {
        let (scene_gravity, old) = (Vec3::from(*graph.physics.gravity), self.gravity);
        let Some(script) = &self.script else {
            return (Gravity { acceleration: scene_gravity, field: None }, Vec3::ZERO);
        };
        let everything = GravitySource::Fields { otherwise: scene_gravity };
        let source = script.planet.map_or(everything, GravitySource::Only);
        // The engine's substeps put a body ahead of a true fall by this much of a tick.
        let lead = 0.5 / graph.physics.integration_parameters.num_solver_iterations.max(1) as f32;
        let velocity = velocity - self.field_velocity;
        // The fields are already where the tick ends, and the body is where it begins.
        let at = centre + world.fields.shift(old.field) - velocity * (lead * dt);
        // Sampling in the middle of the tick makes it a leapfrog step, which keeps an orbit's energy.
        let sampled_at = at + velocity * (0.5 * dt);
        let new = world.fields.sample(sampled_at, source, old.field);
        if new.field == old.field || !self.has_ticked {
            return (new, Vec3::ZERO);
        }
        let crossing = Crossing { source, old, new, sampled_at, at, velocity };
        (new, world.fields.crossing_correction(crossing))
    }

    /// The change of velocity that keeps it moving with its field.
    pub(super) fn follow_field(&mut self, world: &World, gravity: Gravity, dt: f32) -> Vec3 {
        let velocity = world.fields.shift(gravity.field) / dt;
        let change = velocity - std::mem::replace(&mut self.field_velocity, velocity);
        let old = std::mem::replace(&mut self.gravity, gravity);
        if old.field == gravity.field { change } else { Vec3::ZERO }
    }

    pub(super) fn stand_upright(&self, body: &mut RigidBody, rotation: Quat) {
        let Some(up) = self.gravity.up() else { return };
        let axis = rotation * Vec3::Y;
        // For a small lean, which is nearly always the case, the sine will do for the angle.
        let lean = match axis.dot(up) > 0.95 {
            true => axis.cross(up),
            false => rotation_vector(arc(axis, up, rotation * Vec3::Z)),
        };
        let (wanted, spin) =
            ((lean * UPRIGHT_GAIN).clamp_length_max(MAX_UPRIGHT_SPEED), Vec3::from(body.ang_vel()));
        let change = wanted - across(spin, up);
        if change.length_squared() > MIN_WAKING_SPIN * MIN_WAKING_SPIN {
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
