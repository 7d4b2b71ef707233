//! Reading a character's script, capsule and camera.

use super::{
    CharacterNode, Characters, body::Plan, saved_turn::SavedTurn, script::Script, view::View,
};
use crate::{
    CharacterJumper, Fix, GravityBody, RigidbodyWalker,
    bodies::Bodies,
    fields::FieldNodes,
    nodes, scripts,
    shared::{Shared, solid_id},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
};
use planetwalk_motion::{
    Motor,
    gravity::GravitySource,
    math::{Pose, Quat, Vec3},
    motor::Settings,
    solids::{Filter, Groups, PartId},
    state::CharacterState,
};

/// The least that a character weighs, in kilograms, whatever its body and colliders say.
const MIN_MASS: f32 = 0.01;
const MAX_HEIGHT: f32 = 1000.0;
/// With no camera inside it, a capsule's eye is at this share of its height.
const EYE_SHARE: f32 = 0.82;

/// A character's capsule, on its body's true axes.
struct Capsule {
    centre: Vec3,
    radius: f32,
    height: f32,
    groups: Groups,
    collider: Option<Handle<Node>>,
}

impl Characters {
    /// Reads a character's node. The motor keeps its state through any change of settings.
    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        (bodies, fields): (&mut Bodies, &mut FieldNodes),
        node: Handle<Node>,
    ) {
        if !scripts::is_character(&graph[node]) {
            return self.remove(graph, shared, node);
        }
        if !graph[node].is_rigid_body() {
            let what = "the character is not on a rigid body";
            let fix = "attach the script to a Rigid Body that has a capsule Collider as its child";
            return shared.problems.report_fixable(graph, node, what, fix, Fix::AddBody);
        }
        let is_new = self.get(node).is_none();
        let copied = is_new.then(|| SavedTurn::read(&graph[node])).flatten();
        if self.get(node).is_none_or(|old| !old.script.is_that_of(&graph[node])) {
            self.read_script(graph, shared, bodies, node);
        }
        let Some(character) = self.get_mut(node) else {
            return;
        };
        let mut capsule = read_capsule(graph, shared, node);
        if !is_new {
            capsule.fit_under_ceiling(shared, node);
        }
        let mass = bodies.colliders().mass(graph, node).mass()
            + nodes::body(graph, node).map_or(0.0, |body| body.mass());
        let camera = character.find_camera(graph, shared, bodies.role(node).is_none());
        let planet = fields.planet_of(graph, shared, node);

        let eye_height = capsule.eye_height(graph, shared, node, camera);
        let settings = character.script.settings((*graph.physics.gravity).into());
        shared.character_mut(node).settings = Settings {
            radius: capsule.radius,
            height: capsule.height,
            eye_height,
            filter: Filter { own: Some(solid_id(node)), groups: capsule.groups },
            part: capsule.collider.map(|it| PartId { solid: solid_id(node), tag: it.index() }),
            mass: if mass.is_finite() { mass.max(MIN_MASS) } else { MIN_MASS },
            gravity_source: planet.map_or(settings.gravity_source, GravitySource::Only),
            aligns: nodes::script::<GravityBody>(graph, node).is_none_or(|it| *it.align_to_planet),
            ..settings
        };
        if shared.capsule_centre(node) != capsule.centre {
            // The node stays where it is, so a capsule that is made shorter keeps its feet.
            let pose = shared.character_pose(node) * Pose::from_translation(capsule.centre);
            shared.characters.insert(node, capsule.centre);
            shared.character_mut(node).motor.set_pose(pose);
            character.view = View::new(&shared.character(node).motor);
        }
        if character.camera.map(|(camera, _)| camera) != camera {
            character.tilt_camera(graph, 0.0);
            let untilt = copied.map_or(Quat::IDENTITY, |it| Quat::from_rotation_x(it.pitch));
            character.camera =
                camera.map(|it| (it, untilt * nodes::local_pose(&graph[it]).rotation));
        }
        if let Some(SavedTurn { pitch, .. }) = copied {
            shared.character_mut(node).motor.set_pitch(pitch);
            character.view = View::new(&shared.character(node).motor);
        }
    }

    fn read_script(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        bodies: &mut Bodies,
        node: Handle<Node>,
    ) {
        let problems = &mut shared.problems;
        if graph[node].has_script::<RigidbodyWalker>()
            && graph[node].has_script::<CharacterJumper>()
        {
            let what = "the node has both a RigidbodyWalker and a CharacterJumper, so the jumper is ignored";
            problems.report(graph, node, what, "remove one of them");
        }
        let walker = problems.checked(graph, node).map(Script::Walker);
        let Some(script) = walker.or_else(|| problems.checked(graph, node).map(Script::Jumper))
        else {
            return;
        };
        if let Some(character) = self.get_mut(node) {
            character.script = script;
            return character.configure_body(graph);
        }
        let saved = SavedTurn::read(&graph[node]);
        let is_copy = saved.is_some_and(|it| shared.folds.adopt(graph, node, it.rotation));
        let mut pose = shared.folds.true_pose(graph, node);
        let own = nodes::pose(graph, node).rotation;
        if is_copy && !nodes::is_same_rotation(own, Quat::IDENTITY) {
            // The copy has been turned, which means its whole rotation, as for the original.
            pose.rotation = own;
        }
        let velocity = nodes::body(graph, node).map_or(Vec3::ZERO, |body| body.lin_vel().into());
        if !pose.is_finite() {
            return;
        }
        bodies.unlink(graph, node);
        let motor = Motor::new(pose, if velocity.is_finite() { velocity } else { Vec3::ZERO });
        let character = CharacterNode {
            node,
            script,
            camera: None,
            input: Default::default(),
            report: Default::default(),
            events: Vec::new(),
            surroundings: Vec::new(),
            plan: Plan::at(pose.translation, velocity),
            view: View::new(&motor),
        };
        shared.add_character(node, CharacterState::new(motor, Settings::default()));
        nodes::set_pose(graph, node, Pose::from_translation(pose.translation));
        shared.folds.set(graph, node, pose.rotation);
        SavedTurn { rotation: pose.rotation, pitch: 0.0 }.write(&mut graph[node]);
        self.0.insert(node, character).configure_body(graph);
    }
}

impl CharacterNode {
    /// Changes the capsule collider, if the result fits. The node must then be read again.
    pub fn set_height(&self, graph: &mut Graph, shared: &mut Shared, height: f32) -> bool {
        let index = shared.character_index(self.node);
        let CharacterState { motor, settings, .. } = &shared.state.characters[index];
        let growth = height - settings.height;
        let fits = (2.0 * settings.radius..MAX_HEIGHT).contains(&height)
            && (growth <= 0.0
                || motor.headroom(settings, growth, &shared.world, &mut shared.nearby)
                    > growth - 1e-3);
        let Some(part) = settings.part.filter(|_| fits) else { return false };
        let collider = graph.handle_from_index(part.tag);
        let up = shared.folds.collider_pose(graph, collider).rotation.inverse() * Vec3::Y;
        let shape = graph.try_get_mut_of_type::<Collider>(collider).map(Collider::shape_mut);
        let Ok(ColliderShape::Capsule(capsule)) = shape else { return false };
        let is_end_on_top = Vec3::from(capsule.end - capsule.begin).dot(up) >= 0.0;
        *(if is_end_on_top { &mut capsule.end } else { &mut capsule.begin }) +=
            Vector3::from(up * growth);
        shared.mark_dirty(graph, self.node);
        true
    }

    fn find_camera(
        &self,
        graph: &Graph,
        shared: &mut Shared,
        is_new: bool,
    ) -> Option<Handle<Node>> {
        let (node, named, problems) = (self.node, self.script.camera(), &mut shared.problems);
        if named.is_some()
            && let Some(camera) = problems.existing(graph, node, "the character's camera", named)
        {
            if camera != node && !nodes::holds_body(graph, camera) && !graph[camera].is_collider() {
                return Some(camera);
            }
            let what = "the character's camera is a body or a collider";
            problems.report(graph, node, what, "assign a Camera");
        }
        let known = self.camera.map(|(camera, _)| camera).filter(|&camera| {
            nodes::ancestors(graph, camera).any(|(above, _)| above == node)
                && graph[camera].is_camera()
        });
        let camera = known.or_else(|| Some(graph.find(node, &mut |node| node.is_camera())?.0));
        if camera.is_none()
            && is_new
            && self.is_player()
            && !graph.linear_iter().any(Node::is_camera)
        {
            let fix = "add a Camera as its child, about 1.6 m up";
            problems.report_fixable(graph, node, "the player has no camera", fix, Fix::AddCamera);
        }
        camera
    }
}

impl Capsule {
    fn eye_height(
        &self,
        graph: &Graph,
        shared: &Shared,
        node: Handle<Node>,
        camera: Option<Handle<Node>>,
    ) -> f32 {
        let is_own = |camera: &Handle<Node>| graph[*camera].parent() == node;
        let on_body = |camera| {
            shared.folds.of(node).inverse() * nodes::local_pose(&graph[camera]).translation
        };
        let offset = camera.filter(is_own).map(|camera| on_body(camera) - self.centre);
        let inside = offset.filter(|it| it.length() <= self.height / 2.0);
        // Rounded, since turning the body leaves rounding errors in the camera's place.
        inside.map_or(EYE_SHARE * self.height, |it| {
            ((self.height / 2.0 + it.y) * 100.0).round() / 100.0
        })
    }

    /// Lets the capsule grow only as far as there is room. The rest follows on later ticks.
    fn fit_under_ceiling(&mut self, shared: &mut Shared, node: Handle<Node>) {
        let (index, centre) = (shared.character_index(node), shared.capsule_centre(node));
        let CharacterState { motor, settings, .. } = &shared.state.characters[index];
        let growth = self.height - settings.height;
        if growth <= 1e-4 {
            return;
        }
        let share = motor.headroom(settings, growth, &shared.world, &mut shared.nearby) / growth;
        if share < 1.0 {
            self.centre = centre.lerp(self.centre, share);
            self.radius = settings.radius + (self.radius - settings.radius) * share;
            self.height = settings.height + growth * share;
        }
    }
}

fn read_capsule(graph: &Graph, shared: &mut Shared, node: Handle<Node>) -> Capsule {
    let solid = nodes::colliders(graph, node).filter(|(_, collider)| !collider.is_sensor());
    let mut capsules = solid.filter_map(|(handle, collider)| match collider.shape() {
        ColliderShape::Capsule(capsule) => Some((handle, collider, capsule)),
        _ => None,
    });
    let found = capsules.next().map(|(handle, collider, capsule)| {
        let pose = shared.folds.collider_pose(graph, handle);
        let [begin, end] = [capsule.begin, capsule.end].map(|point| pose * Vec3::from(point));
        if (end - begin).with_y(0.0).length() > 0.01 {
            let what = "the character's capsule does not stand upright";
            shared.problems.report(graph, node, what, "put its Begin and End one above the other");
        }
        Capsule {
            centre: begin.midpoint(end),
            radius: capsule.radius,
            height: begin.distance(end) + 2.0 * capsule.radius,
            groups: nodes::groups(collider.collision_groups()),
            collider: Some(handle),
        }
    });
    let is_usable =
        |it: &Capsule| it.centre.is_finite() && it.radius >= 0.05 && it.height < MAX_HEIGHT;
    found.filter(is_usable).unwrap_or_else(|| {
        let what = "the character has no usable capsule, so it moves as one 2 m tall";
        let fix = "give it a child Collider whose Shape is a Capsule with a radius of 0.05 or more";
        shared.problems.report_fixable(graph, node, what, fix, Fix::AddCapsule);
        Capsule {
            centre: Vec3::Y,
            radius: 0.5,
            height: 2.0,
            groups: Groups::default(),
            collider: None,
        }
    })
}
