//! Mistakes that make a level unplayable: transforms, shapes and settings that physics cannot use.

use super::{Limit, catch_panic};
use crate::{imported_model::ImportedModel, planet::Planet, road::Road};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        joint::Joint,
        light::BaseLight,
        node::Node,
        rigidbody::RigidBody,
        terrain::Terrain,
    },
};
use planetwalk_kit::Problem;
use planetwalk_motion::math::PortableMath;

/// No shape is larger, and no node further from the origin, in metres. At this distance positions
/// are already rounded to 6 cm.
const MAX_DISTANCE: f32 = 1e6;
/// For each of the solver's loops in a tick. The engine's defaults are 1 to 4.
const MAX_ITERATIONS: usize = 32;

/// The graph's global transforms must be up to date.
pub(crate) fn first_mistake(graph: &Graph) -> Option<Problem> {
    let checks = [bad_transform, bad_shape, uneven_scale, unbounded_number];
    // Parents come first, since they pass a bad transform on to their children.
    (graph.traverse_handle_iter(graph.get_root()))
        .find_map(|node| checks.iter().find_map(|check| check(graph, node)))
        .or_else(|| bad_physics_settings(graph))
}

/// Names the largest planet, road or model, if they are too many or too detailed to generate.
pub(crate) fn too_many_facets(graph: &Graph) -> Option<Problem> {
    let counts: Vec<_> = (graph.pair_iter())
        .filter_map(|(handle, node)| {
            let model = node.try_get_script().map(ImportedModel::facets);
            let road = node.try_get_script().map(|it: &Road| it.rough_facets(graph, handle));
            Some((node.try_get_script().map(Planet::rough_facets).max(model).max(road)?, handle))
        })
        .collect();
    let total = counts.iter().map(|(facets, _)| *facets).fold(0, u64::saturating_add);
    let (_, largest) = counts.into_iter().max().filter(|_| total > Limit::FACETS.0)?;
    let (kind, fix) = match graph[largest].has_script::<Planet>() {
        true => ("planet", "lower Planet.detail, or scatter less"),
        false if graph[largest].has_script::<Road>() => ("road", "make it shorter"),
        false => ("model", "export it with fewer triangles, or use fewer copies"),
    };
    let what = format!("{}, and this {kind} has the most", Limit::FACETS);
    Some(Problem::new(graph, largest, what, fix))
}

fn bad_physics_settings(graph: &Graph) -> Option<Problem> {
    let (world_3d, world_2d) = (&graph.physics, &graph.physics2d);
    let solvers = [&*world_3d.integration_parameters, &*world_2d.integration_parameters];
    let ends = solvers.iter().all(|it| {
        let inner = it.num_internal_pgs_iterations.max(it.num_internal_stabilization_iterations);
        it.num_solver_iterations.max(inner).max(it.max_ccd_substeps as usize) <= MAX_ITERATIONS
    });
    if !ends {
        let what =
            format!("the scene's physics asks for over {MAX_ITERATIONS} iterations or substeps");
        let fix = "lower them under Integration Parameters in the scene's settings";
        return Some(Problem::new(graph, graph.get_root(), what, fix));
    }
    let mut lengths = solvers.iter().flat_map(|it| [it.prediction_distance, it.length_unit]);
    let mut gravity = world_3d.gravity.iter().chain(world_2d.gravity.iter());
    let is_valid = lengths.all(|length| (0.0..=MAX_DISTANCE).contains(&length))
        && solvers.iter().all(|it| (0.0..=1.0).contains(&it.warmstart_coefficient))
        && gravity.all(|it| it.abs() <= MAX_DISTANCE);
    let what =
        "the scene's gravity, prediction distance, length unit or warm start is out of range";
    let fix = "set it again in the scene's settings";
    (!is_valid).then(|| Problem::new(graph, graph.get_root(), what, fix))
}

fn bad_transform(graph: &Graph, node: Handle<Node>) -> Option<Problem> {
    let own = graph[node].local_transform();
    let rotations = [own.rotation(), own.pre_rotation(), own.post_rotation()];
    let is_placed =
        graph[node].global_transform().iter().all(|number| number.abs() <= MAX_DISTANCE)
            && rotations.iter().all(|rotation| (rotation.norm() - 1.0).abs() < 0.01);
    let what = "its position, rotation or scale is not a finite number, or is over a million";
    (!is_placed).then(|| Problem::new(graph, node, what, "set its transform again"))
}

/// The engine works out the rotation of these nodes in a loop, which never ends if one axis is so
/// long that rounding hides the other two.
fn uneven_scale(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let node = &graph[handle];
    let is_at_risk = node.is_rigid_body()
        || node.is_rigid_body2d()
        || node.is_joint()
        || node.is_joint2d()
        || node.component_ref::<BaseLight>().is_some();
    let axes =
        Vector3::new(node.side_vector(), node.up_vector(), node.look_vector()).map(|it| it.norm());
    let is_uneven = axes.max().portable_powi(2) > 1e6 * (axes.sum() - axes.max());
    let what = "its scale along one axis is far too large for the other two";
    (is_at_risk && is_uneven)
        .then(|| Problem::new(graph, handle, what, "scale its mesh or its collider instead"))
}

/// A number that would have the solver throw bodies to infinity.
fn unbounded_number(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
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
        // The engine panics at a height map that is absent, or is not made of heights.
        let heights = chunks.map(|chunk| catch_panic(|| chunk.heightmap_owned()));
        ("height somewhere", heights.flat_map(|it| it.unwrap_or(vec![f32::NAN])).collect())
    };
    let what = format!("its {name} is not a finite number, or is over a billion");
    let is_valid = numbers.iter().all(|number| number.abs() <= 1e9);
    (!is_valid).then(|| Problem::new(graph, handle, what, "set it again"))
}

fn bad_shape(graph: &Graph, node: Handle<Node>) -> Option<Problem> {
    let is_size = |size: &f32| *size > 0.0 && *size <= MAX_DISTANCE;
    let are_points =
        |points: &[Vector3<f32>]| points.iter().flatten().all(|it| it.abs() <= MAX_DISTANCE);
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
