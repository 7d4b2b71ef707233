//! A mover's gizmo: its whole track, sampled from the forecast at the moments when it turns.

use crate::{
    analysis::Analysis,
    drag_handles::{DragHandle, Ruler},
    gizmo::Gizmo,
    nodes,
    prelude::*,
    view::View,
};
use planetwalk_kit::{MovingPlatform, Orbit, PathEnd, PathPlatform, PowerEffect, Powered};

const COLOUR: Color = Color::opaque(255, 194, 74);

/// How much of an endless track is shown, in metres.
const ENDLESS: f32 = 40.0;
/// An orbit is this many lines.
const ORBIT_STEPS: usize = 64;
/// Axes of different speeds may never line up. At most this many trips of the slowest are shown.
const MOST_TRIPS: usize = 8;
/// Bounds the work for axes whose speeds are absurdly unlike.
const MOST_TURNS: usize = 256;

pub const DISTANCE_HANDLE: DragHandle = DragHandle {
    name: "Distance",
    colour: COLOUR,
    length: |node| Some(&mut node.try_get_script_mut::<MovingPlatform>()?.distance),
    ruler: distance_ruler,
};

/// The track is relative to the mover's parent or to the centre of its orbit. In the world it might
/// be a spiral.
pub fn gizmo(graph: &Graph, handle: Handle<Node>, analysis: &mut Analysis) -> Option<Gizmo> {
    let (node, forecast) = (&graph[handle], &analysis.forecast);
    let centre = node.try_get_script::<Orbit>().map(|orbit| *orbit.around);
    let centre = centre.filter(|&it| graph.is_valid_handle(it) && it != node.parent());
    let anchor = centre.unwrap_or(node.parent());
    // An orbit does not turn with its centre.
    let axes = move |pose: Isometry3<f32>| centre.map_or(pose, |_| pose.translation.into());
    let anchor_at_rest = nodes::pose(graph, anchor)?;
    let point = |seconds: f32| {
        let frame = axes(forecast.free_pose(anchor, seconds.into()).unwrap_or(anchor_at_rest));
        Some(frame.inv_mul(&forecast.free_pose(handle, seconds.into())?).translation.vector)
    };

    let shuttle = node.try_get_script::<MovingPlatform>();
    let (points, stops, is_endless) = match shuttle.filter(|_| travels_one_way(graph, handle)) {
        Some(shuttle) => {
            let rest = anchor_at_rest.inv_mul(&nodes::pose(graph, handle)?);
            let corners = one_way_corners(shuttle).into_iter();
            let points: Vec<_> = corners.map(|it| rest.translation.vector + rest * it).collect();
            let stops = vec![*points.first()?, *points.last()?];
            (points, stops, false)
        }
        None => {
            let (moments, stops) = moments(graph, node)?;
            let points = moments.into_iter().map(point).collect::<Option<_>>()?;
            let stops = stops.into_iter().filter_map(point).collect();
            (points, stops, shuttle.is_some_and(|it| !*it.ping_pong))
        }
    };
    Some(Gizmo::new(graph, handle, COLOUR, move |draw, graph| {
        let Some(anchor) = nodes::pose(graph, anchor) else { return };
        draw.frame = axes(anchor);
        draw.polyline(points.iter().copied());
        stops.iter().for_each(|&stop| draw.marker(stop, 7.0));
        if is_endless && let [.., before, last] = points[..] {
            draw.arrow(last - (last - before).cap_magnitude(3.0), last);
        }
    }))
}

/// Whether a platform does nothing but go to its far end when it has power.
fn travels_one_way(graph: &Graph, handle: Handle<Node>) -> bool {
    let node = &graph[handle];
    let travels = |it: &Node| {
        it.try_get_script::<Powered>().is_some_and(|it| *it.effect == PowerEffect::Travel)
    };
    // Power does not reach past another mover.
    let nearest = graph
        .find_up(handle, &mut |it| travels(it) || (it.handle() != handle && nodes::is_mover(it)));
    nearest.is_some_and(|(above, it)| above == handle || !nodes::is_mover(it))
        && !node.has_script::<PathPlatform>()
        && !node.has_script::<Orbit>()
}

/// From the start to each place where an axis has gone its whole distance, and stops.
fn one_way_corners(script: &MovingPlatform) -> Vec<Vec3> {
    let trips = script.velocity.iter().map(|speed| *script.distance / speed.abs());
    let mut moments: Vec<_> = trips.filter(|trip| trip.is_normal()).chain([0.0]).collect();
    moments.sort_by(f32::total_cmp);
    let gone =
        |speed: f32, moment: f32| (speed.abs() * moment).min(*script.distance).copysign(speed);
    moments.into_iter().map(|moment| script.velocity.map(|speed| gone(speed, moment))).collect()
}

/// Starts where the platform is saved, wherever the time slider shows it.
fn distance_ruler(graph: &Graph, node: &Node, _: &View) -> Option<Ruler> {
    let script = node.try_get_script::<MovingPlatform>().filter(|it| *it.ping_pong)?;
    let parent = graph.try_get_node(node.parent()).ok()?.global_transform();
    let frame = nodes::unscaled(&(parent * node.local_transform().matrix()));
    let step: Vec3 = frame * (*script.velocity / script.velocity.amax());
    Some(Ruler { origin: frame.translation.vector, step, length: *script.distance })
}

/// The moments to sample in seconds, and those at which the mover turns back or stops.
fn moments(graph: &Graph, node: &Node) -> Option<(Vec<f32>, Vec<f32>)> {
    let (mut all, mut stops) = node.try_get_script().and_then(shuttle_moments).unwrap_or_default();
    if let Some(path) = node.try_get_script() {
        let departures = path_moments(graph, node, path);
        all.extend(&departures);
        stops.extend(departures);
    }
    if let Some(orbit) = node.try_get_script::<Orbit>() {
        let step = 360.0 / orbit.degrees_per_second.norm() / ORBIT_STEPS as f32;
        all.extend((0..=ORBIT_STEPS).map(|n| n as f32 * step));
    }
    all.retain(|moment| moment.is_finite());
    all.sort_by(f32::total_cmp);
    (all.len() > 1).then_some((all, stops))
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
    let waypoints = script.waypoints.iter().filter_map(|&stop| graph.try_get_node(stop).ok());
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
