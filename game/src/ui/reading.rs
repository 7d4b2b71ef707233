//! What the screen says of a running level.

use super::{
    canvas::Point,
    legend::{self, Control},
};
use crate::{
    replay::GhostKind,
    rules::{Hint, Referee, TriggerKind},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use planetwalk_level::Run;

/// Metres above its foot at which a beacon is pointed out, and a ghost named.
const OVER_BEACON: f32 = 4.5;
const OVER_GHOST: f32 = 2.7;

/// What has been found in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub lit: usize,
    pub beacons: usize,
    /// Whether each of the level's is collected.
    pub stardust: Vec<bool>,
}

impl Tally {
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

/// Where something is, as the camera has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    /// From -1 to 1 across the picture and down it. For something behind, only its direction counts.
    pub place: Point,
    pub is_ahead: bool,
    pub metres: f32,
}

#[derive(Debug)]
pub(crate) struct Reading {
    pub(super) tally: Tally,
    pub(super) ticks: u32,
    pub(super) is_assisted: bool,
    pub(super) hint: Option<String>,
    /// Whether the level explains itself.
    pub(super) has_hints: bool,
    pub(super) controls: Vec<Control>,
    /// The next beacon, or the goal once that is open.
    pub(super) next: Option<Sighting>,
    pub(super) ghosts: Vec<(GhostKind, Sighting)>,
}

impl Reading {
    /// The scene must have been prepared for the frame.
    pub fn of(graph: &Graph, run: &Run, is_assisted: bool) -> Self {
        let (course, progress) = (run.referee.course(), run.referee.progress());
        let hint = (progress.hint)
            .and_then(|node| graph.try_get_node(node).ok()?.try_get_script::<Hint>())
            .map(|hint| hint.text.trim());
        let goals = course.all(TriggerKind::Goal).flat_map(|it| sight(graph, it.node, OVER_BEACON));
        let next = match run.referee.next_beacon() {
            Some(beacon) => sight(graph, beacon, OVER_BEACON),
            None => goals.min_by(|a, b| a.metres.total_cmp(&b.metres)),
        };
        let ghost = |(kind, node)| Some((kind, sight(graph, node, OVER_GHOST)?));
        Self {
            tally: Tally::of(&run.referee),
            ticks: progress.ticks,
            is_assisted,
            hint: hint.filter(|text| !text.is_empty()).map(str::to_owned),
            has_hints: course.all(TriggerKind::Hint).next().is_some(),
            controls: legend::of(graph, run.player),
            next: next.filter(|_| !progress.is_finished),
            ghosts: run.ghosts.visible(graph).filter_map(ghost).collect(),
        }
    }
}

fn sight(graph: &Graph, node: Handle<Node>, height: f32) -> Option<Sighting> {
    let mut cameras = graph.linear_iter().filter_map(|node| node.cast::<Camera>());
    let camera = cameras.find(|camera| camera.is_enabled() && camera.is_globally_enabled())?;
    let node = graph.try_get_node(node).ok()?;
    let up = node.up_vector().try_normalize(f32::EPSILON).unwrap_or(Vector3::y());
    let point = node.global_position() + up * height;
    let seen = camera.view_projection_matrix() * point.push(1.0);
    let place = Point::new(seen.x, -seen.y) / seen.w.abs().max(0.01);
    let metres = (point - camera.global_position()).norm();
    (place.sum() + metres).is_finite().then_some(Sighting { place, is_ahead: seen.w > 0.0, metres })
}
