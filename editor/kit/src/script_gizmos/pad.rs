//! A launch pad's gizmo: its reach, and the player's flight when thrown as the level starts.

use crate::{analysis::Analysis, gizmo::Gizmo, nodes, prelude::*};
use planetwalk_kit::LaunchPad;

const COLOUR: Color = Color::opaque(255, 130, 230);

pub fn gizmo(graph: &Graph, node: Handle<Node>, analysis: &mut Analysis) -> Option<Gizmo> {
    nodes::script::<LaunchPad>(graph, node)?;
    let puppet = analysis.player.and_then(|player| analysis.forecast.puppet(player));
    let flight = puppet.map(|it| analysis.forecast.pad_flight(node, &it)).unwrap_or_default();
    Some(Gizmo::new(graph, node, COLOUR, move |draw, graph| {
        let Some(pad) = nodes::script::<LaunchPad>(graph, node) else { return };
        draw.rounded_box(Vec3::zeros(), *pad.radius);
        if let Some(&landing) = flight.last() {
            draw.frame = Isometry3::identity();
            draw.polyline(flight.iter().copied().step_by(3).chain([landing]));
            draw.marker(landing, 8.0);
        }
    }))
}
