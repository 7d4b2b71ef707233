//! What the HUD and the menus show of a running level.

use super::{
    canvas::Point,
    legend::{self, Control},
};
use crate::{
    replay::GhostKind,
    rules::{Referee, TriggerKind},
    save::Time,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use planetwalk_kit::Character;
use planetwalk_level::Run;

/// Metres above its foot at which a beacon is marked, and a ghost labelled.
const BEACON_MARKER_HEIGHT: f32 = 4.5;
const GHOST_LABEL_HEIGHT: f32 = 2.7;

/// What has been found in one run.
pub struct Counts {
    pub lit: usize,
    pub beacons: usize,
    /// Whether each piece in the level is collected.
    pub stardust: Vec<bool>,
}

impl Counts {
    pub fn of(referee: &Referee) -> Self {
        let (course, progress) = (referee.course(), referee.progress());
        let stardust = course.all(TriggerKind::Stardust);
        Self {
            lit: progress.lit.len(),
            beacons: course.all(TriggerKind::Beacon).count(),
            stardust: stardust.map(|it| progress.collected.contains(&it.node)).collect(),
        }
    }

    pub fn collected(&self) -> usize {
        self.stardust.iter().filter(|&&is_collected| is_collected).count()
    }
}

/// A point of the level, projected by the camera.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScreenPoint {
    /// From -1 to 1 across the picture and down it. For something behind, only its direction
    /// counts.
    pub place: Point,
    pub is_ahead: bool,
    pub metres: f32,
}

pub struct RunStatus {
    pub(super) counts: Counts,
    pub(super) ticks: u32,
    pub(super) is_assisted: bool,
    pub(super) is_finished: bool,
    pub(super) has_hints: bool,
    pub(super) controls: Vec<Control>,
    /// The next beacon, or the goal once that is open.
    pub(super) next: Option<ScreenPoint>,
    /// The anchor that a press would take.
    pub(super) anchor: Option<ScreenPoint>,
    pub(super) ghosts: Vec<(GhostKind, ScreenPoint)>,
}

impl RunStatus {
    /// The scene must have been prepared for the frame.
    pub fn of(graph: &Graph, run: &Run, Time { ticks, is_assisted }: Time) -> Self {
        let (course, progress) = (run.referee.course(), run.referee.progress());
        let marker = |node| project(graph, node, BEACON_MARKER_HEIGHT);
        let goals = course.all(TriggerKind::Goal).flat_map(|goal| marker(goal.node));
        let next = match run.referee.next_beacon() {
            Some(beacon) => marker(beacon),
            None => goals.min_by(|a, b| a.metres.total_cmp(&b.metres)),
        };
        let ghost = |(kind, node)| Some((kind, project(graph, node, GHOST_LABEL_HEIGHT)?));
        Self {
            counts: Counts::of(&run.referee),
            ticks,
            is_assisted,
            is_finished: progress.is_finished,
            has_hints: course.all(TriggerKind::Hint).next().is_some(),
            controls: legend::of(graph, run.player),
            next: next.filter(|_| !progress.is_finished),
            anchor: Character::of(graph, run.player)
                .and_then(|it| project(graph, it.aimed_anchor()?, 0.0)),
            ghosts: run.ghosts.visible(graph).filter_map(ghost).collect(),
        }
    }
}

fn project(graph: &Graph, node: Handle<Node>, height: f32) -> Option<ScreenPoint> {
    let mut cameras = graph.linear_iter().filter_map(|node| node.cast::<Camera>());
    let camera = cameras.find(|camera| camera.is_enabled() && camera.is_globally_enabled())?;
    let node = graph.try_get_node(node).ok()?;
    let up = node.up_vector().try_normalize(f32::EPSILON).unwrap_or(Vector3::y());
    let point = node.global_position() + up * height;
    let seen = camera.view_projection_matrix() * point.push(1.0);
    let place = Point::new(seen.x, -seen.y) / seen.w.abs().max(0.01);
    let metres = (point - camera.global_position()).norm();
    let is_ahead = seen.w > 0.0;
    (place.sum() + metres).is_finite().then_some(ScreenPoint { place, is_ahead, metres })
}
