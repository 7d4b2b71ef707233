//! Making the Fyrox body do what the motor did, and the motor feel what was done to the body.
//!
//! The body is never turned. Its heading and its up are folded into its children.

use super::{Actor, view::View};
use crate::{
    nodes,
    physics::solver_groups::RESERVED,
    stage::{Stage, solid_id},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use planetwalk_motion::{
    math::{Pose, Quat, Travel, Vec3, across},
    parry3d::bounding_volume::BoundingVolume,
    solids::{Groups, Mobility},
};

/// The solver has a say in a walker's motion only while a loose body is this near.
const COMPANY: f32 = 0.25;
/// A body further than this from where its velocity would take it has been teleported.
const LEAP: f32 = 0.5;

/// What the physics step was asked to do with the body.
pub(super) struct Plan {
    from: Vec3,
    to: Vec3,
    velocity: Vec3,
    /// Whether the step is known to start at `from`.
    is_sent: bool,
}

impl Plan {
    pub fn at(position: Vec3, velocity: Vec3) -> Self {
        Self { from: position, to: position, velocity, is_sent: false }
    }
}

impl Stage {
    /// Sets a body up for the motor.
    pub(super) fn take_body(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let Some((actor, body)) = self.characters.get(node).zip(nodes::body_mut(graph, node))
        else {
            return;
        };
        if actor.script.is_walker() {
            body.set_body_type(RigidBodyType::Dynamic);
            body.lock_rotations(true);
            body.set_ang_vel(Default::default());
            body.enable_ccd(true);
            body.set_can_sleep(false);
            body.set_gravity_scale(0.0);
            body.set_lin_damping(0.0);
        } else {
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        }
    }

    /// Hands a body that is a character no longer back to the physics.
    pub(super) fn release_body(&mut self, graph: &mut Graph, node: Handle<Node>, actor: &Actor) {
        let Some(body) = nodes::body_mut(graph, node) else {
            return;
        };
        body.set_gravity_scale(1.0);
        body.set_lin_vel(actor.motor.velocity().into());
        for collider in graph[node].children().to_vec() {
            self.solver_groups.give_back(graph, collider);
        }
    }

    /// Tells each motor what the solver, or another script, did to its body.
    pub(crate) fn read_characters_back(&mut self, graph: &mut Graph) {
        for place in 0..self.characters.len() {
            let node = self.characters.node_at(place);
            let Some((actor, body)) = self.characters.get_mut(node).zip(nodes::body(graph, node))
            else {
                continue;
            };
            let (now, plan) = (nodes::pose(graph, node), &actor.plan);
            let (velocity, is_walker) = (Vec3::from(body.lin_vel()), actor.script.is_walker());
            let rounding = 2e-3 + 1e-6 * plan.to.abs().max_element();
            let leap = if is_walker {
                LEAP + velocity.distance(plan.velocity) * self.dt
            } else {
                rounding
            };
            // The global transform is from before the step, so it shows an edit that the step undid.
            let started = if plan.is_sent { body.global_position().into() } else { plan.from };
            let is_frozen =
                !*graph.physics.enabled && now.translation.distance(started) <= rounding;
            let moved_to = [(now.translation, plan.to, leap), (started, plan.from, rounding)]
                .into_iter()
                .rfind(|(at, planned, slack)| at.distance(*planned) > *slack)
                .map(|(at, ..)| at);
            let turned_to = Some(now.rotation).filter(|own| own.w.abs() < 1.0 - 1e-6);
            let origin = actor.origin();

            if !now.is_finite() || !velocity.is_finite() {
                self.teleport(graph, node, origin);
            } else if moved_to.is_some() || is_frozen {
                let to = Pose::from_parts(
                    moved_to.unwrap_or(started),
                    turned_to.unwrap_or(origin.rotation),
                );
                self.teleport(graph, node, to);
            } else {
                let (kick, pushed) = (velocity - plan.velocity, now.translation - plan.to);
                let is_disturbed =
                    is_walker && (kick.length() > 1e-3 || pushed.length() > rounding);
                if is_disturbed && !has_met_only_fixtures(graph, node) {
                    // The plan's velocity may hold a step or a squeeze, which stopping must not reverse.
                    let own = actor.motor.velocity();
                    let fastest = own.length().max(velocity.length());
                    actor.motor.shove((own + kick).clamp_length_max(fastest) - own);
                    actor.motor.move_by(&actor.settings, pushed, &self.world, &mut self.nearby);
                }
                if let Some(rotation) = turned_to {
                    actor
                        .motor
                        .set_pose(Pose::from_parts(actor.motor.pose().translation, rotation));
                    nodes::set_pose(graph, node, Pose::from_translation(now.translation));
                }
                actor.plan = Plan::at(now.translation, velocity);
            }
        }
    }

    /// Puts a character's node at `origin`, at rest, with nothing in between swept or drawn.
    pub(crate) fn teleport(&mut self, graph: &mut Graph, node: Handle<Node>, origin: Pose) {
        let Some(actor) = self.characters.get_mut(node) else {
            return;
        };
        let pose = origin * Pose::from_translation(actor.centre);
        // At rest on a travelling planet means moving with it.
        let field =
            self.world.fields.sample(pose.translation, actor.settings.attraction, None).field;
        actor.motor.teleport(pose, self.world.fields.shift(field) / self.dt.max(f32::MIN_POSITIVE));
        (actor.view, actor.looked, actor.pad) = (View::new(&actor.motor), [0.0; 2], None);
        actor.plan = Plan::at(origin.translation, Vec3::ZERO);
        nodes::set_pose(graph, node, Pose::from_translation(origin.translation));
        self.world.solids.set_travel(solid_id(node), Travel::still(origin));
        self.send_body(graph, node);
        graph.update_hierarchical_data_for_descendants(node);
    }

    /// Moves the body along with a motor that code has moved. That may be before the tick's
    /// physics step or after it, so both ends of the plan move, and the velocity stays.
    pub(super) fn shift_body(&mut self, graph: &mut Graph, node: Handle<Node>, by: Vec3) {
        let Some(actor) = self.characters.get_mut(node).filter(|_| by != Vec3::ZERO) else {
            return;
        };
        let plan = &mut actor.plan;
        (plan.from, plan.to, plan.is_sent) = (plan.from + by, plan.to + by, false);
        nodes::set_pose(graph, node, nodes::pose(graph, node).append_translation(by));
        if let Some(body) = nodes::body_mut(graph, node) {
            body.set_next_kinematic_translation(plan.to.into());
        }
        self.world.solids.advance(solid_id(node), actor.origin());
    }

    /// Asks the next physics step to take the body to where the motor is.
    pub(super) fn send_body(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let Some(actor) = self.characters.get_mut(node) else {
            return;
        };
        let (origin, plan) = (actor.origin(), &mut actor.plan);
        (plan.to, plan.is_sent) = (origin.translation, true);
        plan.velocity = (plan.to - plan.from) / self.dt.max(f32::MIN_POSITIVE);
        match nodes::body_mut(graph, node) {
            Some(body) if actor.script.is_walker() => _ = body.set_lin_vel(plan.velocity.into()),
            Some(body) => body.set_next_kinematic_translation(plan.to.into()),
            None => return,
        }
        let from = Pose::from_parts(plan.from, origin.rotation);
        actor.tilt_camera(graph, actor.motor.pitch());
        if self.folds.of(node) != origin.rotation {
            self.folds.set(graph, node, origin.rotation);
        }
        self.world.solids.set_travel(solid_id(node), Travel { from, to: origin });

        // The motor has already dealt with all that is not loose, and more exactly.
        let Some(own) = self.world.solids.get(solid_id(node)) else {
            return;
        };
        let region = own.swept_bounds().loosened(COMPANY);
        let is_alone =
            || self.world.solids.near(Mobility::Loose, &region).all(|(id, _)| id == solid_id(node));
        // A jumper has no give, so it would fire away a loose body that rose under its feet.
        let ground =
            actor.motor.ground().and_then(|ground| self.world.solids.get(ground.part.solid));
        let is_ghost = match actor.script.is_walker() {
            true => actor.motor.is_crushed() || is_alone(),
            false => ground.is_some_and(|ground| ground.mobility == Mobility::Loose),
        };
        for part in own.parts() {
            self.solver_groups.borrow(graph, graph.handle_from_index(part.tag), |own| Groups {
                memberships: if is_ghost { 0 } else { own.memberships },
                filter: own.filter & !RESERVED,
            });
        }
    }

    /// Pushes what the character walked into, and weighs on what a walker stands on.
    pub(super) fn lean_on_loose_bodies(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let Some(actor) = self.characters.get(node) else {
            return;
        };
        let (motor, dt) = (&actor.motor, self.dt);

        let ground = motor.ground();
        for contact in
            actor.report.contacts.iter().filter(|c| ground.is_none_or(|g| g.part != c.part))
        {
            let other = graph.handle_from_index(contact.part.solid.0);
            let Some((loose, body)) = self.loose.get(other).zip(nodes::body_mut(graph, other))
            else {
                continue;
            };
            let Some(direction) = across(-contact.normal, motor.up()).try_normalize() else {
                continue;
            };
            let lag =
                (actor.report.wish + motor.momentum() - Vec3::from(body.lin_vel())).dot(direction);
            let impulse = (lag * loose.mass(body)).min(*actor.script.handling().push_force * dt);
            if impulse > 0.0 {
                // Through its centre, so that a crate slides rather than topples.
                body.wake_up();
                body.apply_impulse((direction * impulse).into());
            }
        }
        if let Some(ground) = ground.filter(|_| actor.script.is_walker()) {
            let other = graph.handle_from_index(ground.part.solid.0);
            let Some(loose) = self.loose.get(other) else {
                return;
            };
            let own_mass = self.colliders.mass(graph, node).mass()
                + nodes::body(graph, node).map_or(0.0, |body| body.mass());
            if let Some(body) = nodes::body_mut(graph, other) {
                // The walker does not slow what it presses on, so more weight would fling a light body.
                let weight = motor.pull().acceleration * own_mass.min(loose.mass(body));
                body.wake_up();
                body.apply_impulse_at_point((weight * dt).into(), ground.point.into());
            }
        }
    }
}

/// Whether the solver has pushed a body only off things that the motor had already allowed for.
fn has_met_only_fixtures(graph: &Graph, body: Handle<Node>) -> bool {
    let pairs = nodes::colliders(graph, body).flat_map(|(_, own)| own.contacts(&graph.physics));
    let pressed = pairs
        .flat_map(|pair| pair.manifolds)
        .filter(|m| m.points.iter().any(|point| point.impulse > 0.0));
    let mut others = pressed
        .flat_map(|m| [m.rigid_body1, m.rigid_body2])
        .filter(|other| other.to_base() != body)
        .peekable();
    let is_loose = |other: Handle<RigidBody>| {
        graph.try_get(other).is_ok_and(|other| other.body_type() == RigidBodyType::Dynamic)
    };
    others.peek().is_some() && !others.any(is_loose)
}

/// The rotation that faces a character along `forward`, as nearly as its own up allows.
pub(super) fn facing(rotation: Quat, forward: Vec3) -> Quat {
    let up = rotation * Vec3::Y;
    let Some(forward) = across(forward, up).try_normalize() else {
        return rotation;
    };
    (planetwalk_motion::math::arc(rotation * Vec3::Z, forward, up) * rotation).normalize()
}
