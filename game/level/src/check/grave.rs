//! Mistakes that a level cannot be played with: places, shapes and settings that physics can do nothing with.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        collider::{Collider, ColliderShape},
        graph::{Graph, physics::IntegrationParameters},
        joint::Joint,
        light::BaseLight,
        node::Node,
        rigidbody::RigidBody,
        terrain::{Chunk, Terrain},
    },
};
use planetwalk_kit::Problem;

/// No shape is larger, and no node further from the origin, in metres. At this distance positions
/// are already rounded to 6 cm.
const FURTHEST: f32 = 1e6;
/// Of each kind of pass that the solver makes in a tick. The engine's own choices are 1 to 4.
const MOST_PASSES: usize = 32;

/// The graph's global transforms must be up to date.
pub(crate) fn grave_mistakes(graph: &Graph) -> impl Iterator<Item = Problem> {
    // Parents come first, since they pass a bad place on to their children.
    let nodes = graph.traverse_handle_iter(graph.get_root());
    let checks = [nowhere, shapeless, needle, runaway];
    nodes
        .filter_map(move |node| checks.iter().find_map(|check| check(graph, node)))
        .chain(endless_solver(graph))
        .chain(senseless_physics(graph))
}

fn endless_solver(graph: &Graph) -> Option<Problem> {
    let (solid, flat) =
        (&graph.physics.integration_parameters, &graph.physics2d.integration_parameters);
    let passes = [
        solid.num_solver_iterations,
        solid.num_internal_pgs_iterations,
        solid.num_internal_stabilization_iterations,
        solid.max_ccd_substeps as usize,
        flat.num_solver_iterations,
        flat.num_internal_pgs_iterations,
        flat.num_internal_stabilization_iterations,
        flat.max_ccd_substeps as usize,
    ];
    let what = format!("the scene's physics asks for over {MOST_PASSES} iterations or substeps");
    let mend = "lower them under Integration Parameters in the scene's settings";
    (passes.iter().any(|count| *count > MOST_PASSES))
        .then(|| Problem::new(graph, graph.get_root(), what, mend))
}

fn senseless_physics(graph: &Graph) -> Option<Problem> {
    let (solid, flat) = (&graph.physics, &graph.physics2d);
    let is_usable = |it: &IntegrationParameters| {
        let lengths = [it.prediction_distance, it.length_unit];
        lengths.iter().all(|length| (0.0..=FURTHEST).contains(length))
            && (0.0..=1.0).contains(&it.warmstart_coefficient)
    };
    let is_sound = is_usable(&solid.integration_parameters)
        && is_usable(&flat.integration_parameters)
        && solid.gravity.iter().chain(flat.gravity.iter()).all(|it| it.abs() <= FURTHEST);
    let what =
        "the scene's gravity, prediction distance, length unit or warm start is out of range";
    let mend = "set it again in the scene's settings";
    (!is_sound).then(|| Problem::new(graph, graph.get_root(), what, mend))
}

fn nowhere(graph: &Graph, node: Handle<Node>) -> Option<Problem> {
    let own = graph[node].local_transform();
    let turns = [own.rotation(), own.pre_rotation(), own.post_rotation()];
    let is_placed = graph[node].global_transform().iter().all(|number| number.abs() <= FURTHEST)
        && turns.iter().all(|turn| (turn.norm() - 1.0).abs() < 0.01);
    let what = "its position, rotation or scale is not a finite number, or is over a million";
    (!is_placed).then(|| Problem::new(graph, node, what, "set its transform again"))
}

/// The engine works out the rotation of these nodes in a loop, which never ends if one axis is so
/// long that rounding hides the other two.
fn needle(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let node = &graph[handle];
    let is_at_risk = node.is_rigid_body()
        || node.is_rigid_body2d()
        || node.is_joint()
        || node.is_joint2d()
        || node.component_ref::<BaseLight>().is_some();
    let axes =
        Vector3::new(node.side_vector(), node.up_vector(), node.look_vector()).map(|it| it.norm());
    let is_needle = axes.max().powi(2) > 1e6 * (axes.sum() - axes.max());
    let what = "its scale along one axis is far too large for the other two";
    (is_at_risk && is_needle)
        .then(|| Problem::new(graph, handle, what, "scale its mesh or its collider instead"))
}

/// A number that would have the solver throw bodies to infinity.
fn runaway(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let node = &graph[handle];
    let (name, numbers) = if let Some(body) = node.cast::<RigidBody>() {
        let factors = [body.lin_damping(), body.ang_damping(), body.gravity_scale()];
        let motion = [body.lin_vel().into(), body.ang_vel().into(), factors];
        ("velocity, damping or gravity scale", motion.concat())
    } else if let Some(collider) = node.cast::<Collider>() {
        ("friction or restitution", vec![collider.friction(), collider.restitution()])
    } else if let Some(motor) = node.cast::<Joint>().map(Joint::motor_params) {
        let numbers = vec![motor.target_vel, motor.target_pos, motor.stiffness, motor.damping];
        ("motor's target, stiffness or damping", numbers)
    } else {
        let chunks = node.cast::<Terrain>()?.chunks_ref().iter();
        ("height somewhere", chunks.flat_map(Chunk::heightmap_owned).collect())
    };
    let what = format!("its {name} is not a finite number, or is over a billion");
    let is_sound = numbers.iter().all(|number| number.abs() <= 1e9);
    (!is_sound).then(|| Problem::new(graph, handle, what, "set it again"))
}

fn shapeless(graph: &Graph, node: Handle<Node>) -> Option<Problem> {
    let is_size = |size: &f32| *size > 0.0 && *size <= FURTHEST;
    let are_points =
        |points: &[Vector3<f32>]| points.iter().flatten().all(|it| it.abs() <= FURTHEST);
    let has_shape = match graph[node].cast::<Collider>()?.shape() {
        ColliderShape::Ball(it) => is_size(&it.radius),
        ColliderShape::Cylinder(it) => is_size(&it.radius) && is_size(&it.half_height),
        ColliderShape::Cone(it) => is_size(&it.radius) && is_size(&it.half_height),
        // One side of no length makes a wall or a floor that still stops things.
        ColliderShape::Cuboid(it) => {
            let flat = it.half_extents.iter().filter(|side| **side == 0.0).count();
            flat <= 1 && it.half_extents.iter().all(|side| *side == 0.0 || is_size(side))
        }
        ColliderShape::Capsule(it) => is_size(&it.radius) && are_points(&[it.begin, it.end]),
        ColliderShape::Segment(it) => are_points(&[it.begin, it.end]),
        ColliderShape::Triangle(it) => are_points(&[it.a, it.b, it.c]),
        ColliderShape::Heightfield(it) => {
            let terrain = graph.try_get_of_type::<Terrain>(it.geometry_source.0).ok();
            terrain.is_none_or(|terrain| terrain.chunk_size().iter().all(is_size))
        }
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) => true,
    };
    let owner = graph.try_get_node(graph[node].parent()).map_or("", |parent| parent.name());
    let what =
        format!("this collider of \"{owner}\" has no size, or one that is not a finite number");
    (!has_shape).then(|| Problem::new(graph, node, what, "set the size in its Shape"))
}
