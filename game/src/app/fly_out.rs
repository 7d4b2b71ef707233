//! The camera's flight from the goal to a view of the whole level.

use crate::rules::TriggerKind;
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::{
            Graph,
            physics::{Intersection, RayCastOptions},
        },
        node::Node,
    },
};
use planetwalk_kit::{Character, drawn_pose};
use planetwalk_level::{
    Run,
    mesh::{Vec3, ease, math::outward},
};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;

/// In seconds.
pub const FLIGHT_TIME: f32 = 3.5;
/// The flight is this many metres long, plus this share of the level's radius.
const LENGTH: (f32, f32) = (16.0, 0.55);
/// With less room than this every way, in metres, the goal is indoors.
const ROOM: f32 = 16.0;
/// The ways that are tried: so many round the player, at each of these slopes.
const HEADINGS: u8 = 12;
const SLOPES: [f32; 3] = [0.35, 0.8, 2.0];

#[derive(Debug)]
pub(super) struct FlyOut {
    from: Isometry3<f32>,
    to: Isometry3<f32>,
}

impl FlyOut {
    /// Takes the clear way that has the best view of the goal with the level beyond it.
    pub fn plan(graph: &Graph, run: &Run, eyes: Handle<Node>) -> Option<Self> {
        let (from, player) = (drawn_pose(graph, eyes, 1.0)?, Character::of(graph, run.player)?);
        let (start, course) = (from.translation.vector, run.referee.course());
        let stops = course.all(TriggerKind::Beacon).map(|it| it.node).chain(course.spawn);
        let stops = stops.filter_map(|node| Some(graph.try_get_node(node).ok()?.global_position()));
        let places: Vec<_> = stops.chain([start]).collect();
        let middle = places.iter().sum::<Vec3>() / places.len() as f32;
        let radius = places.iter().map(|it| (it - middle).norm()).fold(0.0, f32::max);
        let (length, away) =
            (LENGTH.0 + LENGTH.1 * radius, (start - middle).try_normalize(1.0).unwrap_or_default());

        let way = |(heading, slope): (u8, f32)| {
            let flat = outward(TAU * f32::from(heading) / f32::from(HEADINGS), 1.0);
            let way = player.rotation() * (flat + Vec3::y() * slope).normalize();
            (way, slope, clear_length(graph, run.player, start, way * length))
        };
        let ways = (0..HEADINGS).flat_map(|heading| SLOPES.map(|slope| (heading, slope)));
        let ways: Vec<_> = ways.map(way).collect();
        // From inside a building, it flies out through the walls.
        let is_indoors = ways.iter().all(|&(.., clear)| clear < ROOM);
        let view = |(way, slope, clear): (Vec3, f32, f32)| {
            let end = start + way * 0.85 * if is_indoors { length } else { clear };
            let sight = start.lerp(&middle, 0.5) - end;
            let score = (end - start).norm() / length
                + clear_length(graph, run.player, end, sight) / sight.norm().max(1.0)
                + 0.6 * way.dot(&away)
                - 0.1 * (slope - SLOPES[1]).abs();
            (score, end, sight)
        };
        let (_, end, sight) = ways.into_iter().map(view).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let has_heading = sight.cross(&player.up()).norm() > 1e-3;
        let rotation = if has_heading {
            UnitQuaternion::face_towards(&sight, &player.up())
        } else {
            from.rotation
        };
        Some(Self { from, to: Isometry3::from_parts(end.into(), rotation) })
    }

    /// It eases to a stop, so that the view behind the results still moves a little.
    pub fn pose(&self, seconds: f32) -> Isometry3<f32> {
        let share = 1.0 - 1.0 / (1.0 + (2.4 * seconds / FLIGHT_TIME).portable_powi(2));
        let turned = ease(0.0, 0.45 * FLIGHT_TIME, seconds);
        let rotation = self.from.rotation.try_slerp(&self.to.rotation, turned, 1e-6);
        let place = self.from.translation.vector.lerp(&self.to.translation.vector, share);
        Isometry3::from_parts(place.into(), rotation.unwrap_or(self.to.rotation))
    }
}

/// How many metres of a line are clear of every solid but the player.
fn clear_length(graph: &Graph, player: Handle<Node>, from: Vec3, line: Vec3) -> f32 {
    let mut hits: Vec<Intersection> = Vec::new();
    let options = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: line,
        max_len: line.norm(),
        groups: Default::default(),
        sort_results: true,
    };
    graph.physics.cast_ray(options, &mut hits);
    let is_solid = |hit: &&Intersection| {
        graph.try_get(hit.collider).is_ok_and(|it| !it.is_sensor() && it.parent() != player)
    };
    hits.iter().find(is_solid).map_or(line.norm(), |hit| hit.toi)
}
