//! Building a scenario's world from ordinary nodes and the kit's scripts.

use super::{
    format::{self, Body, Controller, File, PLAYER, Player},
    scripts::{self, Names},
    trace::Subject,
};
use crate::parts;
use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        pool::Handle,
    },
    scene::{Scene, collider::ColliderShape, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_kit::{CharacterJumper, GravityBody, Orbit, RigidbodyWalker, Steering};

pub(super) struct World {
    pub scene: Scene,
    pub subjects: Vec<Subject>,
    pub player: Option<Handle<Node>>,
}

impl World {
    pub fn build(
        file: &File,
        controller: Controller,
        placement: Isometry3<f32>,
    ) -> Result<Self, String> {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        *graph.physics.gravity = placement.rotation * *graph.physics.gravity;
        let names: Names = file
            .node
            .iter()
            .map(|node| (node.name.clone(), add_node(graph, node, placement)))
            .collect();
        let mut subjects = Vec::new();
        for node in &file.node {
            let handle = names[&node.name];
            for (script, fields) in &node.scripts {
                scripts::attach(&mut graph[handle], script, fields, &names)
                    .map_err(|message| format!("node \"{}\": {message}", node.name))?;
            }
            if let Some(orbit) = graph[handle].try_get_script_mut::<Orbit>() {
                *orbit.degrees_per_second = placement.rotation * *orbit.degrees_per_second;
            }
            subjects.push(Subject::new(graph, &node.name, handle));
        }
        let player = file
            .player
            .as_ref()
            .map(|player| add_player(graph, player, controller, placement, &names));
        let player = player.transpose().map_err(|message| format!("[player]: {message}"))?;
        subjects.extend(player.map(|player| Subject::new(graph, PLAYER, player)));
        Ok(Self { scene, subjects, player })
    }
}

fn pose(at: [f32; 3], degrees: [f32; 3]) -> Isometry3<f32> {
    Isometry3::new(at.into(), degrees.map(f32::to_radians).into())
}

fn add_node(graph: &mut Graph, node: &format::Node, placement: Isometry3<f32>) -> Handle<Node> {
    let pose = placement * pose(node.at, node.rotate);
    let kind = match node.body {
        Body::Static => RigidBodyType::Static,
        Body::Kinematic => RigidBodyType::KinematicPositionBased,
        Body::Dynamic => RigidBodyType::Dynamic,
    };
    let mass = node.mass.unwrap_or(10.0);
    let primitive = (node.ball.map(ColliderShape::ball))
        .or(node.cuboid.map(|[x, y, z]| parts::cuboid(x, y, z)))
        .or(node
            .capsule
            .map(|capsule| ColliderShape::capsule_y(capsule.length / 2.0, capsule.radius)));
    let handle = match (primitive, node.vertices.as_deref().zip(node.triangles.as_deref())) {
        (Some(shape), _) => parts::weighted_body(graph, &node.name, (pose, kind), shape, mass),
        (None, Some(mesh)) => {
            let body = parts::mesh_body(graph, &node.name, (pose, kind), mesh, |mesh| {
                ColliderShape::trimesh(vec![mesh])
            });
            graph[body].as_rigid_body_mut().set_mass(mass);
            body
        }
        (None, None) => return parts::pivot(graph, &node.name, pose),
    };

    graph[handle]
        .as_rigid_body_mut()
        .set_lin_vel(placement.rotation * Vector3::from(node.velocity));
    handle
}

fn add_player(
    graph: &mut Graph,
    player: &Player,
    controller: Controller,
    placement: Isometry3<f32>,
    names: &Names,
) -> Result<Handle<Node>, String> {
    let walker = player.walker.as_ref().filter(|_| controller == Controller::Walker);
    let kind = if walker.is_some() {
        RigidBodyType::Dynamic
    } else {
        RigidBodyType::KinematicPositionBased
    };
    let handle = parts::person(graph, PLAYER, placement * pose(player.at, player.rotate), kind);
    let node = &mut graph[handle];
    node.as_rigid_body_mut().set_lin_vel(placement.rotation * Vector3::from(player.velocity));
    let gravity = scripts::make::<GravityBody>(&player.gravity_body, names)?;
    if let Some(fields) = walker {
        node.add_script(scripts::make::<RigidbodyWalker>(fields, names)?);
        node.add_script(gravity);
    } else if let Some(fields) = &player.jumper {
        let mut jumper = scripts::make::<CharacterJumper>(fields, names)?;
        if !fields.contains_key("steering") {
            *jumper.steering = Steering::MouseLook;
        }
        node.add_script(jumper);
    }
    Ok(handle)
}
