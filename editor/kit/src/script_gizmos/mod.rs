//! The gizmos and drag handles of the kit's scripts. A new one is a file here, and an entry below.

mod anchor;
mod bounds;
mod field;
mod link;
mod one_way;
mod pad;
mod surface;
mod switch;
mod track;

use crate::{analysis::Analysis, drag_handles::DragHandle, nodes};
use fyrox::scene::graph::Graph;

pub const DRAG_HANDLES: &[DragHandle] =
    &[anchor::RANGE_HANDLE, field::RANGE_HANDLE, track::DISTANCE_HANDLE];

pub fn add_all(graph: &Graph, analysis: &mut Analysis) {
    for (node, _) in nodes::scripted(graph) {
        for find in [
            anchor::gizmo,
            field::gizmo,
            one_way::gizmo,
            pad::gizmo,
            surface::gizmo,
            switch::gizmo,
            track::gizmo,
        ] {
            let gizmo = find(graph, node, analysis);
            analysis.gizmos.extend(gizmo);
        }
        analysis.gizmos.extend(link::gizmos(graph, node));
    }
}
