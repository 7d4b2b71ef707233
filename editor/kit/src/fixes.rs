//! What the Fix buttons do. Each is one undoable command.

use crate::{
    Vec3,
    commands::{AddChild, Swap, Wrap},
    gizmos,
    host::Host,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::{Base, BaseBuilder},
        camera::CameraBuilder,
        collider::{
            Collider, ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource,
        },
        graph::Graph,
        node::Node,
        pivot::Pivot,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::commands::graph::ReplaceNodeCommand,
};
use planetwalk_kit::{CharacterJumper, Fix, GravityBody, RigidbodyWalker};

/// A person's capsule and eyes, in metres above the feet.
const RADIUS: f32 = 0.5;
const HEIGHT: f32 = 2.0;
const EYES: f32 = 1.64;

/// What the button's tooltip and the list of commands call it.
pub fn name(fix: Fix) -> &'static str {
    match fix {
        Fix::AddBody => "Make it a rigid body",
        Fix::AddCollider => "Add a collider",
        Fix::AddCapsule => "Add a capsule",
        Fix::AddCamera => "Add a camera",
        Fix::MakeKinematic => "Make it kinematic",
        Fix::MakeDynamic => "Make it dynamic",
        _ => "Mend it",
    }
}

pub fn of(graph: &Graph, host: &dyn Host, handle: Handle<Node>, fix: Fix) -> Option<Command> {
    let node = gizmos::node(graph, handle)?;
    let child = |child| Command::new(AddChild::new(handle, child));
    let body_type = |value| {
        let swap = |node: &mut Node, kind: &mut RigidBodyType| {
            if let Some(body) = node.cast_mut::<RigidBody>() {
                *kind = body.set_body_type(*kind);
            }
        };
        Command::new(Swap { name: name(fix), node: handle, value, swap })
    };
    let commands = match fix {
        // Its prefab decides what kind of node it is. Only the scene's own root has no place above it.
        Fix::AddBody if node.resource().is_some() && node.parent() != graph.get_root() => {
            vec![Command::new(Wrap::new(node, body_for(node)))]
        }
        Fix::AddBody => {
            let replace = Command::new(ReplaceNodeCommand { handle, node: body_for(node) });
            [replace].into_iter().chain(remainder(node).map(child)).collect()
        }
        Fix::AddCollider => vec![child(collider(fitted_shape(graph, host, handle)))],
        Fix::AddCapsule => vec![capsule(graph, handle)],
        Fix::AddCamera => {
            let eyes = TransformBuilder::new().with_local_position(Vec3::y() * EYES).build();
            let base = BaseBuilder::new().with_name("Camera").with_local_transform(eyes);
            vec![child(CameraBuilder::new(base).build_node())]
        }
        Fix::MakeKinematic => vec![body_type(RigidBodyType::KinematicPositionBased)],
        Fix::MakeDynamic => vec![body_type(RigidBodyType::Dynamic)],
        _ => return None,
    };
    Some(Command::new(CommandGroup::from(commands).with_custom_name(name(fix))))
}

/// A body of the type that the node's scripts need.
fn body_for(node: &Node) -> Node {
    let kind = if node.has_script::<CharacterJumper>() || crate::chart::is_mover(node) {
        RigidBodyType::KinematicPositionBased
    } else if node.has_script::<RigidbodyWalker>() || node.has_script::<GravityBody>() {
        RigidBodyType::Dynamic
    } else {
        RigidBodyType::Static
    };
    RigidBodyBuilder::new(BaseBuilder::new()).with_body_type(kind).build_node()
}

/// What the node was besides, such as a mesh, to go on as the body's child.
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
    let rails = host.left_behind(graph, body);
    let meshes: Vec<_> = (graph.traverse_iter(body))
        .filter(|&(handle, node)| node.is_mesh() && Some(handle) != rails)
        .map(|(handle, _)| GeometrySource(handle))
        .collect();
    let is_loose = graph[body].has_script::<GravityBody>();
    match meshes.first() {
        None if is_loose => ColliderShape::cuboid(0.5, 0.5, 0.5),
        None => ColliderShape::cuboid(1.5, 0.15, 1.5),
        // Triangles have no volume, and so give a loose body no mass.
        Some(&geometry_source) if is_loose => {
            ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source })
        }
        Some(_) => ColliderShape::trimesh(meshes),
    }
}

/// A character's solid collider is reshaped, since a second one would not be used.
fn capsule(graph: &Graph, body: Handle<Node>) -> Command {
    let value = ColliderShape::capsule(Vec3::y() * RADIUS, Vec3::y() * (HEIGHT - RADIUS), RADIUS);
    let is_solid =
        |node: &Handle<Node>| graph[*node].cast::<Collider>().is_some_and(|it| !it.is_sensor());
    let Some(node) = graph[body].children().iter().copied().find(is_solid) else {
        return Command::new(AddChild::new(body, collider(value)));
    };
    let swap = |node: &mut Node, shape: &mut ColliderShape| {
        if let Some(collider) = node.cast_mut::<Collider>() {
            *shape = collider.set_shape(shape.clone());
        }
    };
    Command::new(Swap { name: name(Fix::AddCapsule), node, value, swap })
}
