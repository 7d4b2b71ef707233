//! Turning a character's script, capsule and camera into the motor's settings.

use super::{Actor, body::Plan, view::View};
use crate::{
    CharacterJumper, Driver, Fix, GravityBody, Handling, RigidbodyWalker, Steering, nodes,
    physics::colliders,
    stage::{Stage, solid_id},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::ColliderShape, graph::Graph, node::Node},
};
use planetwalk_motion::{
    Motor,
    gravity::Attraction,
    math::{Pose, Quat, Vec3},
    motor::{Report, Settings},
    solids::{Filter, Groups},
};

/// The gravity for which a walker's `jump_height` is true, in m/s².
const STANDARD_GRAVITY: f32 = 9.8;
/// `max_velocity_change` is for one tick at this rate, whatever the real rate is.
const STANDARD_RATE: f32 = 60.0;
/// The time to reach walking speed in the air at an `air_control` of 1, in seconds.
const AIR_RESPONSE: f32 = 0.2;

/// A copy of the script that a character was last read from.
pub(super) enum Script {
    Walker(RigidbodyWalker),
    Jumper(CharacterJumper),
}

/// A character's capsule, on its body's true axes.
struct Build {
    centre: Vec3,
    radius: f32,
    height: f32,
    groups: Groups,
}

pub(crate) fn is_on(node: &Node) -> bool {
    node.has_script::<RigidbodyWalker>() || node.has_script::<CharacterJumper>()
}

impl Script {
    pub fn is_walker(&self) -> bool {
        matches!(self, Self::Walker(_))
    }

    pub fn driver(&self) -> Driver {
        match self {
            Self::Walker(walker) => *walker.driver,
            Self::Jumper(jumper) => *jumper.driver,
        }
    }

    pub fn handling(&self) -> &Handling {
        match self {
            Self::Walker(walker) => &walker.handling,
            Self::Jumper(jumper) => &jumper.handling,
        }
    }

    /// Unless the mouse does not steer it.
    pub fn look_speed(&self) -> Option<f32> {
        match self {
            Self::Walker(walker) => Some(*walker.look_speed),
            Self::Jumper(jumper) => {
                (*jumper.steering == Steering::MouseLook).then_some(*jumper.look_speed)
            }
        }
    }

    fn camera(&self) -> Handle<Node> {
        match self {
            Self::Walker(walker) => *walker.camera,
            Self::Jumper(jumper) => *jumper.camera,
        }
    }

    fn is_that_of(&self, node: &Node) -> bool {
        match (self, node.try_get_script()) {
            (Self::Walker(walker), other) => other == Some(walker),
            (Self::Jumper(jumper), None) => node.try_get_script() == Some(jumper),
            (Self::Jumper(_), Some(_)) => false,
        }
    }

    /// All but what comes from the capsule and the [`GravityBody`].
    fn settings(&self, scene_gravity: Vec3) -> Settings {
        let handling = self.handling();
        let shared = |speed: f32, air_control: f32, most: f32| Settings {
            speed,
            ground_acceleration: (speed.max(1.0) / *handling.acceleration_time).min(most),
            air_acceleration: (speed * air_control / AIR_RESPONSE).min(most),
            sprint: *handling.sprint,
            jump_release: *handling.jump_release,
            ledge_grace: *handling.ledge_grace,
            early_jump: *handling.early_jump,
            max_slope: handling.max_slope.to_radians(),
            step_height: *handling.step_height,
            terminal_speed: (*handling.terminal_speed > 0.0).then_some(*handling.terminal_speed),
            keep_platform_velocity: *handling.keep_platform_velocity,
            turn_with_platforms: *handling.turn_with_platforms,
            ..Settings::default()
        };
        match self {
            Self::Walker(walker) => {
                let height = if *walker.can_jump { *walker.jump_height } else { 0.0 };
                Settings {
                    attraction: Attraction::Fields { otherwise: scene_gravity },
                    jump_speed: (2.0 * STANDARD_GRAVITY * height).sqrt(),
                    repeat_jump: *walker.repeat_jump,
                    pitch_limit: walker.look_x_limit.to_radians(),
                    ..shared(
                        *walker.speed,
                        *walker.air_control,
                        *walker.max_velocity_change * STANDARD_RATE,
                    )
                }
            }
            Self::Jumper(jumper) => {
                let down = scene_gravity.normalize_or(Vec3::NEG_Y);
                let is_tank = *jumper.steering == Steering::Tank;
                Settings {
                    attraction: Attraction::Fields { otherwise: down * *jumper.gravity },
                    jump_speed: *jumper.jump_speed,
                    repeat_jump: *jumper.repeat_jump,
                    pitch_limit: jumper.look_x_limit.to_radians(),
                    tank_turn: is_tank.then_some(jumper.rotate_speed.to_radians()),
                    ..shared(*jumper.move_speed, *jumper.air_control, 1e6)
                }
            }
        }
    }
}

impl Stage {
    /// Reads a character's node. The motor keeps its state through any change of settings.
    pub(crate) fn sync_character(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if !is_on(&graph[node]) {
            return self.forget_character(graph, node);
        }
        if !graph[node].is_rigid_body() {
            let mend = "attach the script to a Rigid Body that has a capsule Collider as its child";
            return self.problems.offer(
                graph,
                node,
                "the character is not on a rigid body",
                mend,
                Fix::AddBody,
            );
        }
        if self.characters.get(node).is_none_or(|actor| !actor.script.is_that_of(&graph[node])) {
            self.read_script(graph, node);
        }
        let Some(camera) = self.characters.get(node).map(|actor| actor.script.camera()) else {
            return;
        };
        let (build, camera) = (self.build(graph, node), self.camera(graph, node, camera));
        let planet = self.planet_of(graph, node);
        let Some(actor) = self.characters.get_mut(node) else {
            return;
        };

        let settings = actor.script.settings((*graph.physics.gravity).into());
        actor.settings = Settings {
            radius: build.radius,
            height: build.height,
            filter: Filter { own: Some(solid_id(node)), groups: build.groups },
            attraction: planet.map_or(settings.attraction, Attraction::Only),
            aligns: nodes::script::<GravityBody>(graph, node)
                .is_none_or(|body| *body.align_to_planet),
            ..settings
        };
        if actor.centre != build.centre {
            // The node stays where it is, so a capsule that is made shorter keeps its feet.
            actor.motor.set_pose(actor.origin() * Pose::from_translation(build.centre));
            actor.centre = build.centre;
            actor.view = View::new(&actor.motor);
        }
        if actor.camera.map(|(camera, _)| camera) != camera {
            actor.tilt_camera(graph, 0.0);
            actor.camera =
                camera.map(|camera| (camera, nodes::local_pose(&graph[camera]).rotation));
        }
    }

    pub(crate) fn forget_character(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if let Some(actor) = self.characters.remove(node) {
            actor.tilt_camera(graph, 0.0);
            self.release_body(graph, node, &actor);
        }
    }

    fn read_script(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if graph[node].has_script::<RigidbodyWalker>()
            && graph[node].has_script::<CharacterJumper>()
        {
            let what = "the node has both a RigidbodyWalker and a CharacterJumper, so the jumper is ignored";
            self.problems.report(graph, node, what, "remove one of them");
        }
        let script = self.problems.checked(graph, node).map(Script::Walker);
        let Some(script) =
            script.or_else(|| self.problems.checked(graph, node).map(Script::Jumper))
        else {
            return;
        };
        if let Some(actor) = self.characters.get_mut(node) {
            actor.script = script;
            return self.take_body(graph, node);
        }
        let pose = self.folds.true_pose(graph, node);
        let velocity = nodes::body(graph, node).map_or(Vec3::ZERO, |body| body.lin_vel().into());
        if !pose.is_finite() {
            return;
        }
        self.free_from_parent(graph, node);
        let motor = Motor::new(pose, if velocity.is_finite() { velocity } else { Vec3::ZERO });
        let actor = Actor {
            view: View::new(&motor),
            plan: Plan::at(pose.translation, velocity),
            motor,
            script,
            settings: Settings::default(),
            events: Vec::new(),
            last_feet: pose.translation,
            pad: None,
            surroundings: Vec::new(),
            centre: Vec3::ZERO,
            camera: None,
            command: None,
            keys: None,
            twisted: 0.0,
            last_command: Default::default(),
            looked: [0.0; 2],
            report: Report::default(),
        };
        self.characters.insert(node, actor);
        nodes::set_pose(graph, node, Pose::from_translation(pose.translation));
        self.folds.set(graph, node, pose.rotation);
        self.take_body(graph, node);
    }

    fn build(&mut self, graph: &Graph, node: Handle<Node>) -> Build {
        let solid = nodes::colliders(graph, node).filter(|(_, collider)| !collider.is_sensor());
        let mut capsules = solid.filter_map(|(handle, collider)| match collider.shape() {
            ColliderShape::Capsule(capsule) => Some((handle, collider, capsule)),
            _ => None,
        });
        let found = capsules.next().map(|(handle, collider, capsule)| {
            let pose = self.folds.collider_pose(graph, handle);
            let [begin, end] = [capsule.begin, capsule.end].map(|point| pose * Vec3::from(point));
            if (end - begin).with_y(0.0).length() > 0.01 {
                let what = "the character's capsule does not stand upright";
                self.problems.report(
                    graph,
                    node,
                    what,
                    "put its Begin and End one above the other",
                );
            }
            Build {
                centre: begin.midpoint(end),
                radius: capsule.radius,
                height: begin.distance(end) + 2.0 * capsule.radius,
                groups: colliders::groups(collider.collision_groups()),
            }
        });
        let is_sane = |b: &Build| b.centre.is_finite() && b.radius >= 0.05 && b.height < 1000.0;
        found.filter(is_sane).unwrap_or_else(|| {
            let what = "the character has no usable capsule, so it moves as one 2 m tall";
            let mend =
                "give it a child Collider whose Shape is a Capsule with a radius of 0.05 or more";
            self.problems.offer(graph, node, what, mend, Fix::AddCapsule);
            Build { centre: Vec3::Y, radius: 0.5, height: 2.0, groups: Groups::default() }
        })
    }

    fn camera(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        named: Handle<Node>,
    ) -> Option<Handle<Node>> {
        if named.is_some()
            && let Some(camera) = self.problems.alive(graph, node, "the character's camera", named)
        {
            if camera != node && !nodes::holds_body(graph, camera) && !graph[camera].is_collider() {
                return Some(camera);
            }
            self.problems.report(
                graph,
                node,
                "the character's camera is a body or a collider",
                "assign a Camera",
            );
        }
        let actor = self.characters.get(node)?;
        let known = actor.camera.map(|(camera, _)| camera).filter(|&camera| {
            nodes::lineage(graph, camera).any(|(above, _)| above == node)
                && graph[camera].is_camera()
        });
        let camera = known.or_else(|| Some(graph.find(node, &mut |node| node.is_camera())?.0));
        let is_first_look = self.bodies.role(node).is_none();
        if camera.is_none()
            && is_first_look
            && actor.is_player()
            && !graph.linear_iter().any(Node::is_camera)
        {
            self.problems.offer(
                graph,
                node,
                "the player has no camera",
                "add a Camera as its child, about 1.6 m up",
                Fix::AddCamera,
            );
        }
        camera
    }
}

impl Actor {
    /// Turns the camera up by `pitch` radians from where the designer pointed it.
    pub fn tilt_camera(&self, graph: &mut Graph, pitch: f32) {
        let Some((camera, level)) =
            self.camera.filter(|(camera, _)| graph.is_valid_handle(*camera))
        else {
            return;
        };
        // A node faces +Z, so a turn about +X looks down.
        let rotation = Quat::from_rotation_x(-pitch) * level;
        let pose = Pose { rotation, ..nodes::local_pose(&graph[camera]) };
        nodes::set_local_pose(&mut graph[camera], pose);
    }
}
