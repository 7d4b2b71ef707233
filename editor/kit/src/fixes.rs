//! What the Fix buttons do. Each is one undoable command.

use crate::{
    commands::{Swap, insertion, swap_scripts, undo_step},
    host::Host,
    nodes::is_mover,
    prelude::*,
};
use fyrox::{
    core::variable::mark_inheritable_properties_modified,
    scene::{
        base::{Base, BaseBuilder},
        camera::CameraBuilder,
        collider::{
            Collider, ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource,
        },
        pivot::Pivot,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use fyroxed_base::{command::Command, scene::commands::graph::ReplaceNodeCommand};
use planetwalk_kit::{CharacterJumper, Fix, GravityBody, RigidbodyWalker};
use std::mem;

/// A person's capsule and eyes, in metres above the feet.
const RADIUS: f32 = 0.5;
const HEIGHT: f32 = 2.0;
const EYES: f32 = 1.64;

/// The fix's name in its button's tooltip and in the command history.
pub fn name(fix: Fix) -> &'static str {
    match fix {
        Fix::AddBody => "Make it a rigid body",
        Fix::AddCollider => "Add a collider",
        Fix::AddCapsule => "Add a capsule",
        Fix::AddCamera => "Add a camera",
        Fix::MakeKinematic => "Make it kinematic",
        Fix::MakeDynamic => "Make it dynamic",
        _ => "Fix it",
    }
}

pub fn command(
    graph: &mut Graph,
    host: &dyn Host,
    handle: Handle<Node>,
    fix: Fix,
) -> Option<Command> {
    let node = graph.try_get_node(handle).ok()?;
    let commands = match fix {
        // A prefab decides its nodes' types. The scene's root cannot have a body above it.
        Fix::AddBody if node.resource().is_some() && node.parent() != graph.get_root() => {
            wrap_in_body(graph, handle)
        }
        Fix::AddBody => {
            let replace = Command::new(ReplaceNodeCommand { handle, node: body_for(node) });
            let child = remainder(node).map(|child| add_child(graph, handle, child));
            [replace].into_iter().chain(child).collect()
        }
        Fix::AddCollider => {
            let shape = fitted_shape(graph, host, handle);
            vec![add_child(graph, handle, collider(shape))]
        }
        Fix::AddCapsule => vec![capsule(graph, handle)],
        Fix::AddCamera => {
            let eyes = TransformBuilder::new().with_local_position(Vec3::y() * EYES).build();
            let base = BaseBuilder::new().with_name("Camera").with_local_transform(eyes);
            vec![add_child(graph, handle, CameraBuilder::new(base).build_node())]
        }
        Fix::MakeKinematic => vec![set_body_type(handle, RigidBodyType::KinematicPositionBased)],
        Fix::MakeDynamic => vec![set_body_type(handle, RigidBodyType::Dynamic)],
        _ => return None,
    };
    Some(undo_step(name(fix), commands))
}

fn add_child(graph: &mut Graph, parent: Handle<Node>, child: Node) -> Command {
    let child = graph.add_node(child);
    graph.link_nodes(child, parent);
    insertion(graph, child)
}

fn set_body_type(body: Handle<Node>, kind: RigidBodyType) -> Command {
    Command::new(Swap::values([(body, kind)], |node, kind| {
        if let Some(body) = node.cast_mut::<RigidBody>() {
            *kind = body.set_body_type(*kind);
        }
    }))
}

/// Puts a node under a new body, which takes its name, its place and its scripts.
fn wrap_in_body(graph: &mut Graph, handle: Handle<Node>) -> Vec<Command> {
    let node = &graph[handle];
    let mut transform = node.local_transform().clone();
    let place = TransformBuilder::new()
        .with_local_position(**transform.position())
        .with_local_rotation(**transform.rotation());
    transform.set_position(Default::default()).set_rotation(Default::default());
    let mut body = body_for(node);
    body.set_name(node.name());
    body.set_local_transform(place.build());

    let mut scripts = Vec::new();
    swap_scripts(&mut node.clone_box(), &mut scripts);
    // What is inherited from a prefab is not saved, and the body has no prefab.
    mark_inheritable_properties_modified(&mut scripts, &[]);
    swap_scripts(&mut body, &mut scripts);

    let body = graph.add_node(body);
    graph.link_nodes(body, graph[handle].parent());
    let mut other_parent = body;
    let reparent = Swap::new(move |graph| {
        graph.link_nodes(handle, mem::replace(&mut other_parent, graph[handle].parent()));
        mem::swap(graph[handle].local_transform_mut(), &mut transform);
        swap_scripts(&mut graph[handle], &mut scripts);
    });
    vec![insertion(graph, body), Command::new(reparent)]
}

/// A body of the type that the node's scripts need.
fn body_for(node: &Node) -> Node {
    let kind = if node.has_script::<CharacterJumper>() || is_mover(node) {
        RigidBodyType::KinematicPositionBased
    } else if node.has_script::<RigidbodyWalker>() || node.has_script::<GravityBody>() {
        RigidBodyType::Dynamic
    } else {
        RigidBodyType::Static
    };
    RigidBodyBuilder::new(BaseBuilder::new()).with_body_type(kind).build_node()
}

/// A copy of the node, such as a mesh, to be the child of the body that replaces it.
fn remainder(node: &Node) -> Option<Node> {
    let mut rest = node.cast::<Pivot>().is_none().then(|| node.clone_box())?;
    let base: &mut Base = &mut rest;
    *base = BaseBuilder::new().with_name(format!("{} shape", node.name())).build_base();
    Some(rest)
}

fn collider(shape: ColliderShape) -> Node {
    let base = BaseBuilder::new().with_name("Collider");
    ColliderBuilder::new(base).with_shape(shape).with_friction(0.5).build_node()
}

/// The shape of the body's meshes, or a box if it has none.
fn fitted_shape(graph: &Graph, host: &dyn Host, body: Handle<Node>) -> ColliderShape {
    let rails = host.rails(graph, body);
    let meshes: Vec<_> = (graph.traverse_iter(body))
        .filter(|&(handle, node)| node.is_mesh() && Some(handle) != rails)
        .map(|(handle, _)| GeometrySource(handle))
        .collect();
    let is_dynamic = graph[body].has_script::<GravityBody>();
    match meshes.first() {
        None if is_dynamic => ColliderShape::cuboid(0.5, 0.5, 0.5),
        None => ColliderShape::cuboid(1.5, 0.15, 1.5),
        // Triangles have no volume, and so give a dynamic body no mass.
        Some(&geometry_source) if is_dynamic => {
            ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source })
        }
        Some(_) => ColliderShape::trimesh(meshes),
    }
}

/// A character's solid collider is reshaped, since a second one would not be used.
fn capsule(graph: &mut Graph, body: Handle<Node>) -> Command {
    let value = ColliderShape::capsule(Vec3::y() * RADIUS, Vec3::y() * (HEIGHT - RADIUS), RADIUS);
    let is_solid =
        |node: &Handle<Node>| graph[*node].cast::<Collider>().is_some_and(|it| !it.is_sensor());
    let Some(node) = graph[body].children().iter().copied().find(is_solid) else {
        return add_child(graph, body, collider(value));
    };
    Command::new(Swap::values([(node, value)], |node, shape| {
        if let Some(collider) = node.cast_mut::<Collider>() {
            *shape = collider.set_shape(shape.clone());
        }
    }))
}
