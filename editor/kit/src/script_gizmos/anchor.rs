//! A tether anchor's gizmo: the ball within which it can be taken.

use crate::{
    analysis::Analysis,
    drag_handles::{DragHandle, Ruler},
    gizmo::Gizmo,
    nodes,
    prelude::*,
    view::View,
};
use planetwalk_kit::TetherAnchor;

const COLOUR: Color = Color::opaque(70, 240, 255);

pub const RANGE_HANDLE: DragHandle = DragHandle {
    name: "Anchor range",
    colour: COLOUR,
    length: |node| Some(&mut node.try_get_script_mut::<TetherAnchor>()?.range),
    ruler,
};

pub fn gizmo(graph: &Graph, node: Handle<Node>, _: &mut Analysis) -> Option<Gizmo> {
    nodes::script::<TetherAnchor>(graph, node)?;
    Some(Gizmo::new(graph, node, COLOUR, move |draw, graph| {
        if let Some(anchor) = nodes::script::<TetherAnchor>(graph, node) {
            draw.rounded_box(Vec3::zeros(), *anchor.range);
        }
    }))
}

fn ruler(_: &Graph, node: &Node, view: &View) -> Option<Ruler> {
    let length = *node.try_get_script::<TetherAnchor>()?.range;
    Some(Ruler { origin: node.global_position(), step: view.right, length })
}
