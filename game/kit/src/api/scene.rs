//! What a programmer can ask of a running scene, and tell it.

use crate::{
    Problem, ViewSettings, bodies::shapes, interpolation, kit_scene::KitScene, nodes,
    shared::Shared,
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::ColliderShape, graph::Graph, node::Node},
};
use planetwalk_motion::gravity::GravitySource;
use std::ops::RangeInclusive;

/// Has the kit read a node, and all under it, before its next tick.
///
/// Added and removed nodes, moving bodies and whatever is near a character are followed without
/// this. Other changes, such as to a distant static collider, are found within a few seconds.
pub fn refresh(graph: &mut Graph, node: Handle<Node>) {
    if KitScene::of(graph).is_some() {
        KitScene::running(graph, |kit, graph| kit.simulation.shared.mark_dirty(graph, node));
    }
}

/// Where a node is in the world and how it is turned, without its scale.
///
/// Use this for a rigid body: its `global_position` is a step old, and the kit may have folded its
/// rotation into its children. `None` if there is no such node.
pub fn true_pose(graph: &Graph, node: Handle<Node>) -> Option<Isometry3<f32>> {
    let pose = shared(graph)
        .map_or_else(|| nodes::pose(graph, node), |shared| shared.true_pose(graph, node));
    graph.is_valid_handle(node).then(|| pose.into())
}

/// Where a character, a mover or a rigid body is drawn at `share` of the way through the last tick.
///
/// In your plugin's `before_rendering` the share is `*context.lag / context.dt`. A free camera that
/// is placed by this does not shake. For a character it eases over steps and into a slide, and has
/// the newest mouse look. For any other node it is the global transform, without its scale.
pub fn drawn_pose(graph: &Graph, node: Handle<Node>, share: f32) -> Option<Isometry3<f32>> {
    let kit = KitScene::of(graph).filter(|_| graph.is_valid_handle(node) && share.is_finite());
    let drawn =
        kit.map(|it| interpolation::pose(graph, &it.simulation, node, share.clamp(0.0, 1.0)));
    drawn.map(Into::into).or_else(|| true_pose(graph, node))
}

/// The colliders that overlap a ball, a box, a capsule, a cylinder or a cone at a pose in the world.
/// Characters are among them, and sensors are not. Any other shape overlaps nothing.
pub fn overlaps(graph: &Graph, shape: &ColliderShape, pose: Isometry3<f32>) -> Vec<Handle<Node>> {
    let Some(shape) = shapes::primitive(shape) else { return Vec::new() };
    let parts = shared(graph).map(|shared| shared.world.solids.overlapping(&shape, pose.into()));
    parts.into_iter().flatten().map(|part| graph.handle_from_index(part.tag)).collect()
}

/// The acceleration that a [`GravityBody`](crate::GravityBody) at `point` would feel, in m/s².
///
/// Fields count from the scene's first tick. Before that, ask a [`Forecast`](crate::Forecast).
pub fn gravity_at(graph: &Graph, point: Vector3<f32>) -> Vector3<f32> {
    let own = *graph.physics.gravity;
    let gravity_source = GravitySource::Fields { otherwise: own.into() };
    shared(graph).map_or(own, |s| {
        s.world.fields.sample(point.into(), gravity_source, None).acceleration.into()
    })
}

/// The mistakes that the kit has found in a running scene. Each has also been logged once.
pub fn problems(graph: &Graph) -> &[Problem] {
    shared(graph).map_or(&[], |shared| shared.problems.all())
}

/// Places all that is drawn at `share` of the way through the last tick, from 0 to 1.
///
/// [`KitPlugin`](crate::KitPlugin) does this before each frame. Call it only to draw or inspect a
/// frame yourself. It has no effect on the simulation.
pub fn prepare_frame(graph: &mut Graph, share: f32, frame_size: Vector2<f32>) {
    if KitScene::of(graph).is_some() && share.is_finite() {
        KitScene::running(graph, |kit, graph| kit.draw(graph, share.clamp(0.0, 1.0), frame_size));
    }
}

impl ViewSettings {
    /// Has a scene use these from its next frame on. Numbers are brought into range.
    pub fn apply(self, graph: &mut Graph) {
        let within = |number: f32, range: RangeInclusive<f32>| {
            number.is_finite().then(|| number.clamp(*range.start(), *range.end()))
        };
        let clamped = Self {
            mouse_sensitivity: within(self.mouse_sensitivity, 0.0..=100.0).unwrap_or(1.0),
            field_of_view: self.field_of_view.and_then(|degrees| within(degrees, 1.0..=170.0)),
            righting_speed: within(self.righting_speed, 0.25..=2.0).unwrap_or(1.0),
            max_tilt_speed: self.max_tilt_speed.and_then(|speed| within(speed, 30.0..=f32::MAX)),
            ..self
        };
        KitScene::running(graph, |kit, _| kit.view_settings = clamped);
    }
}

fn shared(graph: &Graph) -> Option<&Shared> {
    KitScene::of(graph).map(|kit| &kit.simulation.shared)
}
