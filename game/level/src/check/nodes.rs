//! Mistakes that show in one node: the engine's own kinds, and the game's scripts.

use crate::{
    imported_model::ImportedModel, planet::Planet, platform_track::PlatformTrack, road::Road,
    rules::Music, scenery::Creature, sun::Sun,
};
use fyrox::{
    core::{math::Matrix4Ext, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        joint::Joint,
        light::directional::DirectionalLight,
        node::Node,
        sound::SoundBuffer,
    },
};
use planetwalk_kit::{Fix, GravityBody, Problem};

/// A scale this near to 1 is rounding, or too little to see.
const SCALE_TOLERANCE: f32 = 0.01;

pub(super) fn mistakes(graph: &Graph) -> Vec<Problem> {
    let checks = [
        misplaced_script,
        missing_part,
        unusable_model,
        unusable_music,
        unusable_road,
        Creature::mistake,
        collider_without_body,
        scaled_collider,
        body_without_collider,
        broken_joint,
    ];
    let enabled = graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
    enabled.flat_map(|(node, _)| checks.map(|check| check(graph, node))).flatten().collect()
}

/// The scripts log the same when they start, for a node that is added during play.
fn misplaced_script(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let node = &graph[handle];
    if node.has_script::<Planet>() && !node.is_rigid_body() {
        Some(Planet::no_body_problem(graph, handle))
    } else if node.has_script::<Sun>() && node.cast::<DirectionalLight>().is_none() {
        Some(Sun::no_light_problem(graph, handle))
    } else if node.has_script::<PlatformTrack>() && !PlatformTrack::has_platform(node) {
        Some(PlatformTrack::no_platform_problem(graph, handle))
    } else {
        None
    }
}

fn missing_part(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let planet = graph[handle].try_get_script::<Planet>().map(|it| &it.parts);
    let track = graph[handle].try_get_script::<PlatformTrack>().map(|it| &it.parts);
    planet.into_iter().chain(track).find_map(|parts| parts.problem(graph, handle))
}

fn unusable_model(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    graph[handle].try_get_script::<ImportedModel>()?.mistake(graph, handle)
}

fn unusable_road(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    graph[handle].try_get_script::<Road>()?.mistake(graph, handle)
}

fn unusable_music(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let (what, fix) = match &*graph[handle].try_get_script::<Music>()?.file {
        None => ("Music.file is not assigned", "drag an Ogg or WAV file onto it"),
        Some(file) if matches!(file.data_ref().as_loaded_ref()?, SoundBuffer::Streaming(_)) => {
            ("Music.file is set to stream, so it is not played", "clear Stream in its options")
        }
        Some(_) => return None,
    };
    Some(Problem::new(graph, handle, what, fix))
}

fn collider_without_body(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let parent = graph.try_get_node(graph[handle].cast::<Collider>()?.parent());
    let what = "the collider's parent is not a rigid body, so it stops nothing";
    (!parent.is_ok_and(Node::is_rigid_body))
        .then(|| Problem::new(graph, handle, what, "make it a direct child of a Rigid Body"))
}

fn scaled_collider(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let collider = graph[handle].cast::<Collider>()?;
    if let ColliderShape::Trimesh(_)
    | ColliderShape::Polyhedron(_)
    | ColliderShape::Heightfield(_) = collider.shape()
    {
        return None;
    }
    let axes = collider.global_transform().basis();
    let scale = axes.column_iter().map(|axis| axis.norm());
    let scale = scale.max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()))?;
    if (scale - 1.0).abs() <= SCALE_TOLERANCE {
        return None;
    }
    // Most colliders are named "Collider", and the scaled node is usually an ancestor.
    let is_scaled =
        |node: &Node| node.local_transform().scale().iter().any(|s| (s.abs() - 1.0).abs() > 1e-4);
    let scaled = graph.find_up(handle, &mut |node| is_scaled(node)).map_or(handle, |found| found.0);
    let what = format!(
        "the collider \"{}\" is scaled by {scale:.2}, which its shape ignores, so it is not solid \
         where it looks it",
        collider.name()
    );
    let fix = "set this node's scale to 1, then scale the meshes and set the size in the \
                collider's Shape";
    Some(Problem::new(graph, scaled, what, fix))
}

fn body_without_collider(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let node = &graph[handle];
    let lacks_collider = node.is_rigid_body()
        && node.has_script::<GravityBody>()
        // The kit gives a character a fallback capsule, and reports that itself.
        && super::course::driver(node).is_none()
        && !node.children().iter().any(|&child| graph[child].is_collider());
    let what = "the GravityBody has no collider, so it falls through everything";
    lacks_collider.then(|| {
        Problem::new(graph, handle, what, "add a Collider as its child").with_fix(Fix::AddCollider)
    })
}

fn broken_joint(graph: &Graph, handle: Handle<Node>) -> Option<Problem> {
    let joint = graph[handle].cast::<Joint>()?;
    let is_body = |body: Handle<Node>| graph.try_get_node(body).is_ok_and(Node::is_rigid_body);
    let ends = [("Body 1", joint.body1()), ("Body 2", joint.body2())];
    let (field, _) = ends.into_iter().find(|(_, body)| !is_body(body.to_base()))?;
    let what = format!("the joint's {field} refers to no rigid body that exists");
    Some(Problem::new(graph, handle, what, "assign it again"))
}
