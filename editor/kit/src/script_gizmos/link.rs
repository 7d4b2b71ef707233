//! The gizmos of a `Powered`: an arc from each of its sources, with arrows toward it.

use crate::{debug_draw::DebugDraw, gizmo::Gizmo, nodes, prelude::*};
use planetwalk_kit::Powered;

const COLOUR: Color = Color::opaque(255, 140, 60);

/// An arc is this many lines.
const STEPS: usize = 24;
/// An arc sets off upward by this share of its length, to clear the ground between its ends.
const RISE: f32 = 0.35;
/// Ends that are nearer than this many metres are parts of one thing.
const SHORTEST: f32 = 0.5;
/// The length of an arrow's head, in pixels.
const HEAD: f32 = 14.0;

pub fn gizmos(graph: &Graph, target: Handle<Node>) -> Vec<Gizmo> {
    let Some(powered) = nodes::script::<Powered>(graph, target) else { return Vec::new() };
    let link = |&source: &Handle<Node>| {
        let gizmo = Gizmo::new(graph, target, COLOUR, move |draw, graph| {
            if let Some((from, to)) = nodes::pose(graph, source).zip(nodes::pose(graph, target)) {
                arc(draw, from, to);
            }
        });
        gizmo.linked_to(graph, source)
    };
    powered.by.iter().filter(|&&source| graph.is_valid_handle(source)).map(link).collect()
}

fn arc(draw: &mut DebugDraw, from: Isometry3<f32>, to: Isometry3<f32>) {
    let (start, end) = (from.translation.vector, to.translation.vector);
    let length = start.metric_distance(&end);
    if length < SHORTEST {
        return;
    }
    let [over_start, over_end] =
        [from, to].map(|it| it.translation.vector + it * Vec3::y() * (1.0 + length * RISE));
    let point = |step: usize| {
        let t = step as f32 / STEPS as f32;
        let middle = over_start.lerp(&over_end, t);
        let (early, late) = (start.lerp(&over_start, t), over_end.lerp(&end, t));
        early.lerp(&middle, t).lerp(&middle.lerp(&late, t), t)
    };
    draw.frame = Isometry3::identity();
    draw.embolden().polyline((0..=STEPS).map(point));
    for step in [STEPS / 3, STEPS * 2 / 3] {
        let (tip, way) = (point(step), point(step) - point(step - 1));
        let size = (draw.view.pixel_at(tip) * HEAD).min(length / 6.0);
        draw.arrow_head(tip, -way.try_normalize(0.0).unwrap_or_default() * size);
    }
}
