//! A one-way platform's gizmo: a cross on its solid top, and an arrow up through it.

use super::bounds::bounds;
use crate::{analysis::Analysis, gizmo::Gizmo, nodes, prelude::*};
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use planetwalk_kit::OneWayPlatform;

const COLOUR: Color = Color::opaque(90, 245, 255);

pub fn gizmo(graph: &Graph, node: Handle<Node>, _: &mut Analysis) -> Option<Gizmo> {
    nodes::script::<OneWayPlatform>(graph, node)?;
    let AxisAlignedBoundingBox { min, max } = bounds(graph, node);
    let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
    let [a, b, c, d] = corners.map(|(x, z)| Vec3::new(x, max.y + 0.03, z));
    let middle = (a + c) / 2.0;
    Some(Gizmo::new(graph, node, COLOUR, move |draw, _| {
        draw.polyline([a, b, c, d, a, c]);
        draw.line(b, d);
        draw.arrow(middle - Vec3::y() * 0.4, middle + Vec3::y() * 0.9);
    }))
}
