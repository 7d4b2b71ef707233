//! The whole of a mover's track, found by asking the kit where the mover is at well-chosen moments.

use crate::{Vec3, gizmos, view::rigid};
use fyrox::{
    core::{algebra::Isometry3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Forecast, MovingPlatform, Orbit, PathEnd, PathPlatform};

/// How much of an endless track is shown, in metres.
const ENDLESS: f32 = 40.0;
/// An orbit is this many lines.
const ORBIT_STEPS: usize = 64;
/// Axes of different speeds weave a pattern. At most this many of the slowest one's trips are shown.
const MOST_TRIPS: usize = 8;
/// Bounds the work for axes whose speeds are absurdly unlike.
const MOST_TURNS: usize = 256;

/// A track as it is seen from what carries the mover. In the world it might be a spiral.
pub struct Track {
    pub anchor: Anchor,
    pub points: Vec<Vec3>,
    /// Where it turns back or stops.
    pub ends: Vec<Vec3>,
    pub is_endless: bool,
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Parent(Handle<Node>),
    /// The centre of an orbit, which does not turn the orbit with it.
    Centre(Handle<Node>),
}

impl Anchor {
    pub fn node(self) -> Handle<Node> {
        let (Self::Parent(node) | Self::Centre(node)) = self;
        node
    }

    /// The track's axes, when the anchor's node has this pose.
    pub fn frame(self, pose: Isometry3<f32>) -> Isometry3<f32> {
        match self {
            Self::Parent(_) => pose,
            Self::Centre(_) => pose.translation.into(),
        }
    }
}

/// The moments, in seconds, at which to look at a mover.
pub struct Plan {
    pub node: Handle<Node>,
    anchor: Anchor,
    anchor_at_rest: Isometry3<f32>,
    moments: Vec<f32>,
    ends: Vec<f32>,
    is_endless: bool,
}

impl Plan {
    pub fn of(graph: &Graph, handle: Handle<Node>) -> Option<Self> {
        let node = &graph[handle];
        let (shuttle, orbit) =
            (node.try_get_script::<MovingPlatform>(), node.try_get_script::<Orbit>());
        let (mut moments, mut ends) = shuttle.and_then(shuttle_moments).unwrap_or_default();
        let stops = node.try_get_script().map(|path| path_moments(graph, node, path));
        moments.extend(stops.iter().flatten());
        ends.extend(stops.iter().flatten());
        if let Some(orbit) = orbit {
            let step = 360.0 / orbit.degrees_per_second.norm() / ORBIT_STEPS as f32;
            moments.extend((0..=ORBIT_STEPS).map(|n| n as f32 * step));
        }
        moments.retain(|moment| moment.is_finite());
        moments.sort_by(f32::total_cmp);

        let centre =
            orbit.map(|orbit| *orbit.around).filter(|&it| gizmos::node(graph, it).is_some());
        let anchor = (centre.filter(|&centre| centre != node.parent()))
            .map_or(Anchor::Parent(node.parent()), Anchor::Centre);
        let anchor_at_rest = rigid(&gizmos::node(graph, anchor.node())?.global_transform());
        let is_endless = shuttle.is_some_and(|shuttle| !*shuttle.ping_pong);
        (moments.len() > 1).then_some(Self {
            node: handle,
            anchor,
            anchor_at_rest,
            moments,
            ends,
            is_endless,
        })
    }

    pub fn follow(&self, forecast: &Forecast) -> Option<Track> {
        let point = |&seconds: &f32| {
            let anchor = forecast.pose(self.anchor.node(), seconds.into());
            let frame = self.anchor.frame(anchor.unwrap_or(self.anchor_at_rest));
            Some(frame.inv_mul(&forecast.pose(self.node, seconds.into())?).translation.vector)
        };
        Some(Track {
            anchor: self.anchor,
            points: self.moments.iter().map(point).collect::<Option<_>>()?,
            ends: self.ends.iter().filter_map(point).collect(),
            is_endless: self.is_endless,
        })
    }
}

/// Each moment at which an axis turns back, and those of the track's two ends.
fn shuttle_moments(script: &MovingPlatform) -> Option<(Vec<f32>, Vec<f32>)> {
    let start = -*script.phase;
    if !*script.ping_pong {
        return Some((vec![start, start + ENDLESS / script.velocity.norm()], vec![start]));
    }
    let trips = script.velocity.iter().map(|speed| *script.distance / speed.abs());
    let trips: Vec<_> = trips.filter(|trip| trip.is_normal()).collect();
    let slowest = trips.iter().copied().reduce(f32::max)?;
    // Once every axis turns at the same moment, the platform retraces its way.
    let all_turn =
        |whole: &f32| trips.iter().all(|it| (whole / it - (whole / it).round()).abs() < 1e-3);
    let end = (1..=MOST_TRIPS).map(|count| count as f32 * slowest).find(all_turn);
    let whole = end.unwrap_or(MOST_TRIPS as f32 * slowest);
    let turns = trips.iter().flat_map(|trip| {
        (0..MOST_TURNS).map(move |count| count as f32 * trip).take_while(move |&turn| turn < whole)
    });
    let moments = turns.chain([whole]).map(|moment| start + moment).collect();
    Some((moments, [start].into_iter().chain(end.map(|end| start + end)).collect()))
}

/// Each moment at which the platform leaves a stop.
fn path_moments(graph: &Graph, node: &Node, script: &PathPlatform) -> Vec<f32> {
    let waypoints = script.waypoints.iter().filter_map(|&stop| gizmos::node(graph, stop));
    let stops = waypoints.chain((*script.at_end == PathEnd::Loop).then_some(node));
    let (mut moments, mut last) = (vec![-*script.phase], node.global_position());
    for stop in stops.map(|stop| stop.global_position()) {
        let leg = stop.metric_distance(&std::mem::replace(&mut last, stop));
        if leg > 1e-3 {
            moments.push(moments[moments.len() - 1] + leg / *script.speed + *script.pause);
        }
    }
    moments
}
