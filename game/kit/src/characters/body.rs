//! Making the Fyrox body do what the motor did, and the motor feel what was done to the body.
//!
//! The body is never turned. Its heading and its up are folded into its children.

use super::{CharacterNode, saved_turn::SavedTurn, view::View};
use crate::{
    dynamic::DynamicBodies,
    nodes,
    shared::{Shared, solid_id},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    math::{Pose, Travel, Vec3},
    solids::Groups,
    state::CharacterState,
};

/// A body further than this from where its velocity would take it has been teleported.
const TELEPORT_DISTANCE: f32 = 0.5;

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

impl CharacterNode {
    /// Sets the body up for the motor.
    pub(super) fn configure_body(&self, graph: &mut Graph) {
        match nodes::body_mut(graph, self.node) {
            Some(body) if self.script.is_walker() => {
                body.set_body_type(RigidBodyType::Dynamic);
                body.lock_rotations(true);
                body.set_ang_vel(Default::default());
                body.enable_ccd(true);
                body.set_can_sleep(false);
                body.set_gravity_scale(0.0);
                body.set_lin_damping(0.0);
            }
            Some(body) => _ = body.set_body_type(RigidBodyType::KinematicPositionBased),
            None => {}
        }
    }

    /// Tells the motor what a joint, or another script, did to the body.
    pub fn read_body(&mut self, graph: &mut Graph, shared: &mut Shared) {
        let (node, plan, is_walker) = (self.node, &self.plan, self.script.is_walker());
        let Some(body) = nodes::body(graph, node) else {
            return;
        };
        let (now, velocity) = (nodes::pose(graph, node), Vec3::from(body.lin_vel()));
        let rounding = 2e-3 + 1e-6 * plan.to.abs().max_element();
        let slack = match is_walker {
            true => TELEPORT_DISTANCE + velocity.distance(plan.velocity) * shared.dt(),
            false => rounding,
        };
        // The global transform is from before the step, so it shows an edit that the step undid.
        let started = if plan.is_sent { body.global_position().into() } else { plan.from };
        let is_frozen = !*graph.physics.enabled && now.translation.distance(started) <= rounding;
        let moved_to = [(now.translation, plan.to, slack), (started, plan.from, rounding)]
            .into_iter()
            .rfind(|(at, planned, slack)| at.distance(*planned) > *slack)
            .map(|(at, ..)| at);
        let turned_to = Some(now.rotation).filter(|own| own.w.abs() < 1.0 - 1e-6);
        let origin = shared.character_pose(node);
        if !now.is_finite() || !velocity.is_finite() {
            return self.teleport(graph, shared, origin);
        }
        if moved_to.is_some() || is_frozen {
            let to =
                Pose::from_parts(moved_to.unwrap_or(started), turned_to.unwrap_or(origin.rotation));
            return self.teleport(graph, shared, to);
        }

        let (kick, pushed) = (velocity - plan.velocity, now.translation - plan.to);
        let is_disturbed = is_walker && (kick.length() > 1e-3 || pushed.length() > rounding);
        let index = shared.character_index(node);
        let CharacterState { motor, settings, .. } = &mut shared.state.characters[index];
        if is_disturbed {
            // The plan's velocity may hold a step or a squeeze, which stopping must not reverse.
            let own = motor.velocity();
            let fastest = own.length().max(velocity.length());
            motor.add_velocity((own + kick).clamp_length_max(fastest) - own);
            motor.move_by(settings, pushed, &shared.world, &mut shared.nearby);
        }
        if let Some(rotation) = turned_to {
            motor.set_pose(Pose::from_parts(motor.pose().translation, rotation));
            nodes::set_pose(graph, node, Pose::from_translation(now.translation));
        }
        self.plan = Plan::at(now.translation, velocity);
    }

    /// Puts the node at `origin`, at rest, with nothing in between swept or drawn.
    pub fn teleport(&mut self, graph: &mut Graph, shared: &mut Shared, origin: Pose) {
        let (node, index, dt) = (self.node, shared.character_index(self.node), shared.dt());
        let pose = origin * Pose::from_translation(shared.capsule_centre(node));
        let state = &mut shared.state.characters[index];
        state.motor.place(&state.settings, pose, &shared.world, &mut shared.nearby, dt);
        state.pad = None;
        self.cut_to(graph, shared, origin);
    }

    /// Makes the node and the view follow a motor that has been put at `origin`.
    pub fn cut_to(&mut self, graph: &mut Graph, shared: &mut Shared, origin: Pose) {
        let node = self.node;
        self.view = View::new(&shared.character(node).motor);
        self.input.look = [0.0; 2];
        self.plan = Plan::at(origin.translation, Vec3::ZERO);
        nodes::set_pose(graph, node, Pose::from_translation(origin.translation));
        shared.world.solids.set_travel(solid_id(node), Travel::still(origin));
        self.send_body(graph, shared);
        graph.update_hierarchical_data_for_descendants(node);
    }

    /// Moves the character at once, for code. Returns how far it went.
    pub fn move_by(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        dynamic: &DynamicBodies,
        wanted: Vec3,
    ) -> Vec3 {
        let (node, index) = (self.node, shared.character_index(self.node));
        let CharacterState { motor, settings, .. } = &mut shared.state.characters[index];
        let start = motor.pose().translation;
        let report = motor.move_by(settings, wanted, &shared.world, &mut shared.nearby);
        let by = motor.pose().translation - start;
        self.view.follow(motor);
        shared.state.ask_way(index, &report, &shared.world.solids);
        self.report.contacts = report.contacts;
        if by != Vec3::ZERO {
            // This may be before the tick's physics step or after it, so both ends of the plan
            // move.
            let Plan { from, to, velocity, .. } = self.plan;
            self.plan = Plan { from: from + by, to: to + by, velocity, is_sent: false };
            nodes::set_pose(graph, node, nodes::pose(graph, node).append_translation(by));
            if let Some(body) = nodes::body_mut(graph, node) {
                body.set_next_kinematic_translation(self.plan.to.into());
            }
            let origin = shared.character_pose(node);
            shared.world.solids.advance(solid_id(node), origin);
        }
        self.push_contacts(graph, shared, dynamic, wanted / shared.dt().max(f32::MIN_POSITIVE));
        by
    }

    /// Asks the next physics step to take the body to where the motor is.
    pub(super) fn send_body(&mut self, graph: &mut Graph, shared: &mut Shared) {
        let (node, origin, from) = (self.node, shared.character_pose(self.node), self.plan.from);
        let to = origin.translation;
        let velocity = (to - from) / shared.dt().max(f32::MIN_POSITIVE);
        self.plan = Plan { from, to, velocity, is_sent: true };
        match nodes::body_mut(graph, node) {
            Some(body) if self.script.is_walker() => _ = body.set_lin_vel(velocity.into()),
            Some(body) => body.set_next_kinematic_translation(to.into()),
            None => return,
        }
        let pitch = shared.character(node).motor.pitch();
        self.tilt_camera(graph, pitch);
        SavedTurn { rotation: origin.rotation, pitch }.write(&mut graph[node]);
        if shared.folds.of(node) != origin.rotation {
            shared.folds.set(graph, node, origin.rotation);
        }
        // The body has the rounding errors of the physics step, which a restored state would not.
        let from =
            shared.world.solids.get(solid_id(node)).map_or(from, |own| own.travel.to.translation);
        let travel = Travel { from: Pose::from_parts(from, origin.rotation), to: origin };
        shared.world.solids.set_travel(solid_id(node), travel);
        // The motor deals with every contact, so the engine's solver is given none.
        for part in shared.world.solids.get(solid_id(node)).map_or(&[][..], |own| own.parts()) {
            let hidden = |own| Groups { memberships: 0, ..own };
            shared.solver_groups.set(graph, graph.handle_from_index(part.tag), hidden);
        }
    }
}

/// Hands a body that is no longer a character back to the physics.
pub(super) fn release(graph: &mut Graph, shared: &mut Shared, node: Handle<Node>, velocity: Vec3) {
    if let Some(body) = nodes::body_mut(graph, node) {
        body.set_gravity_scale(1.0);
        body.set_lin_vel(velocity.into());
        for collider in graph[node].children().to_vec() {
            shared.solver_groups.restore(graph, collider);
        }
    }
}
