//! The gizmos of the level's rules: trigger volumes, and the way that a spawn faces.

use planetwalk_game::rules::{Course, Spawn, TriggerKind, Volume};
use planetwalk_kit_editor::{DebugDraw, Gizmo, prelude::*};

pub fn all(graph: &Graph) -> Vec<Gizmo> {
    let triggers = Course::read(graph).triggers.into_iter().map(|it| {
        Gizmo::new(graph, it.node, colour(it.kind), move |draw, _| volume(draw, it.volume))
    });
    let spawns = (graph.pair_iter())
        .filter(|(_, node)| node.has_script::<Spawn>() && node.is_globally_enabled())
        .map(|(node, _)| Gizmo::new(graph, node, Color::WHITE, |draw, _| spawn(draw)));
    triggers.chain(spawns).collect()
}

fn spawn(draw: &mut DebugDraw) {
    let chest = Vec3::y();
    draw.circle(0.05, 0.5);
    draw.line(Vec3::zeros(), chest);
    draw.arrow(chest, chest + Vec3::z() * 1.5);
}

fn volume(draw: &mut DebugDraw, volume: Volume) {
    match volume {
        Volume::Ball { radius } => draw.rounded_box(Vec3::zeros(), radius),
        Volume::Box { size } => draw.cuboid(size / 2.0),
        Volume::Column { radius, height } => {
            draw.circle(0.05, radius);
            draw.circle(height, radius);
            for side in [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()] {
                draw.line(side * radius, side * radius + Vec3::y() * height);
            }
        }
        _ => {}
    }
}

fn colour(kind: TriggerKind) -> Color {
    match kind {
        TriggerKind::Beacon => Color::opaque(130, 255, 200),
        TriggerKind::Goal => Color::opaque(255, 250, 190),
        TriggerKind::Stardust => Color::opaque(255, 230, 90),
        TriggerKind::Hazard => Color::opaque(255, 70, 70),
        TriggerKind::Hint => Color::opaque(190, 190, 255),
        _ => Color::WHITE,
    }
}
