//! A conveyor's gizmo: arrows on its top, as long as the way that it carries things in a second.

use super::bounds::bounds;
use crate::{analysis::Analysis, gizmo::Gizmo, nodes, prelude::*};
use planetwalk_kit::Surface;

const COLOUR: Color = Color::opaque(170, 255, 110);

/// The arrows are this many metres over the surface, which would otherwise hide them.
const LIFT: f32 = 0.15;

pub fn gizmo(graph: &Graph, node: Handle<Node>, _: &mut Analysis) -> Option<Gizmo> {
    let velocity = *nodes::script::<Surface>(graph, node)?.conveyor;
    let heading = velocity.try_normalize(0.0)?;
    let bounds = bounds(graph, node);
    let top = Vec3::new(bounds.center().x, bounds.max.y + LIFT, bounds.center().z);
    let aside = heading.cross(&Vec3::y()).component_mul(&bounds.half_extents()) * 0.6;
    Some(Gizmo::new(graph, node, COLOUR, move |draw, _| {
        for middle in [top - aside, top, top + aside] {
            draw.arrow(middle - velocity / 2.0, middle + velocity / 2.0);
        }
    }))
}
