//! A switch's gizmo: the ball or the box that a body must touch.

use crate::{analysis::Analysis, gizmo::Gizmo, nodes, prelude::*};
use planetwalk_kit::{Switch, SwitchMode, SwitchShape};

const COLOUR: Color = Color::opaque(255, 140, 60);

pub fn gizmo(graph: &Graph, node: Handle<Node>, _: &mut Analysis) -> Option<Gizmo> {
    let switch = nodes::script::<Switch>(graph, node)?;
    let (mode, shape, radius) = (*switch.mode, *switch.shape, *switch.radius);
    Some(Gizmo::new(graph, node, COLOUR, move |draw, _| match (mode, shape) {
        // Touch does nothing to a clock.
        (SwitchMode::Clock { .. }, _) => draw.marker(Vec3::zeros(), 6.0),
        (_, SwitchShape::Box { size }) => draw.cuboid(size / 2.0),
        _ => draw.rounded_box(Vec3::zeros(), radius),
    }))
}
