//! Reading a character's script, capsule and camera.

use super::{CharacterNode, Characters, body::Plan, script::Script, view::View};
use crate::{
    CharacterJumper, Fix, GravityBody, RigidbodyWalker,
    bodies::Bodies,
    fields::FieldNodes,
    nodes, scripts,
    shared::{Shared, solid_id},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::ColliderShape, graph::Graph, node::Node},
};
use planetwalk_motion::{
    Motor,
    gravity::GravitySource,
    math::{Pose, Vec3},
    motor::Settings,
    solids::{Filter, Groups},
    state::CharacterState,
};

/// A character's capsule, on its body's true axes.
struct Capsule {
    centre: Vec3,
    radius: f32,
    height: f32,
    groups: Groups,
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
        if self.get(node).is_none_or(|old| !old.script.is_that_of(&graph[node])) {
            self.read_script(graph, shared, bodies, node);
        }
        let Some(character) = self.get_mut(node) else {
            return;
        };
        let capsule = read_capsule(graph, shared, node);
        let camera = character.find_camera(graph, shared, bodies.role(node).is_none());
        let planet = fields.planet_of(graph, shared, node);

        let settings = character.script.settings((*graph.physics.gravity).into());
        shared.character_mut(node).settings = Settings {
            radius: capsule.radius,
            height: capsule.height,
            filter: Filter { own: Some(solid_id(node)), groups: capsule.groups },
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
            character.camera = camera.map(|it| (it, nodes::local_pose(&graph[it]).rotation));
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
        let pose = shared.folds.true_pose(graph, node);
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
        shared.add_character(
            node,
            CharacterState { motor, settings: Settings::default(), pad: None },
        );
        nodes::set_pose(graph, node, Pose::from_translation(pose.translation));
        shared.folds.set(graph, node, pose.rotation);
        self.0.insert(node, character).configure_body(graph);
    }
}

impl CharacterNode {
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
        }
    });
    let is_usable = |it: &Capsule| it.centre.is_finite() && it.radius >= 0.05 && it.height < 1000.0;
    found.filter(is_usable).unwrap_or_else(|| {
        let what = "the character has no usable capsule, so it moves as one 2 m tall";
        let fix = "give it a child Collider whose Shape is a Capsule with a radius of 0.05 or more";
        shared.problems.report_fixable(graph, node, what, fix, Fix::AddCapsule);
        Capsule { centre: Vec3::Y, radius: 0.5, height: 2.0, groups: Groups::default() }
    })
}
