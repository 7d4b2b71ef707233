//! The gizmos of the level's rules: trigger volumes, and the way that a spawn faces.

use super::Vec3;
use fyrox::{core::color::Color, graph::SceneGraph, scene::graph::Graph};
use planetwalk_game::rules::{Course, Spawn, TriggerKind, Volume};
use planetwalk_kit_editor::host::{Gizmo, Pen};

pub fn of(graph: &Graph) -> Vec<Gizmo> {
    let triggers = Course::read(graph).triggers.into_iter().map(|trigger| {
        let (colour, shape) = (colour(trigger.kind), trigger.volume);
        Gizmo::new(graph, trigger.node, move |pen, frame, is_bold| {
            volume(pen.dip(frame, colour, is_bold), shape);
        })
    });
    let spawns = (graph.pair_iter())
        .filter(|(_, node)| node.has_script::<Spawn>() && node.is_globally_enabled())
        .map(|(node, _)| {
            Gizmo::new(graph, node, |pen, frame, is_bold| {
                spawn(pen.dip(frame, Color::WHITE, is_bold))
            })
        });
    triggers.chain(spawns).collect()
}

fn spawn(pen: &mut Pen) {
    let chest = Vec3::y();
    pen.hoop(0.05, 0.5);
    pen.line(Vec3::zeros(), chest);
    pen.arrow(chest, chest + Vec3::z() * 1.5);
}

fn volume(pen: &mut Pen, volume: Volume) {
    match volume {
        Volume::Ball { radius } => pen.rounded(Vec3::zeros(), radius),
        Volume::Box { size } => pen.cuboid(size / 2.0),
        Volume::Column { radius, height } => {
            pen.hoop(0.05, radius);
            pen.hoop(height, radius);
            for side in [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()] {
                pen.line(side * radius, side * radius + Vec3::y() * height);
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
