//! Draws what cannot otherwise be seen: fields, tracks, solid sides and flights.

use crate::{
    Vec3,
    chart::{Chart, Gizmo, Subject},
    field,
    host::Host,
    pen::Pen,
    tracks::Track,
    view::rigid,
};
use fyrox::{
    core::{algebra::Isometry3, color::Color, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::LaunchPad;

/// Only so many are drawn, the selected and then the nearest, or a large level would be a thicket.
const MOST: usize = 32;

pub const TRACK: Color = Color::opaque(255, 194, 74);
const ONE_WAY: Color = Color::opaque(90, 245, 255);
const PAD: Color = Color::opaque(255, 130, 230);

/// A node that an edit may have deleted since the chart was made.
pub fn node(graph: &Graph, handle: Handle<Node>) -> Option<&Node> {
    graph.try_get_node(handle).ok()
}

pub fn draw(
    pen: &mut Pen,
    graph: &Graph,
    chart: &Chart,
    host: &dyn Host,
    selection: &[Handle<Node>],
    all: bool,
) {
    // A click in the view may pick a mesh, and mean the body that it is on.
    let parents = selection.iter().filter_map(|&it| Some(node(graph, it)?.parent()));
    let selected: FxHashSet<_> = selection.iter().copied().chain(parents).collect();
    let rank = |gizmo: &Gizmo| match selected.contains(&gizmo.node) {
        true => Some(-1.0),
        false => all.then(|| (gizmo.at - pen.view.eye).norm_squared()),
    };
    let mut ranked: Vec<_> = chart.gizmos.iter().filter_map(|it| Some((rank(it)?, it))).collect();
    if ranked.len() > MOST {
        ranked.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0));
        ranked.truncate(MOST);
    }
    for (rank, gizmo) in ranked {
        draw_one(pen, graph, host, gizmo, rank < 0.0);
    }
}

fn draw_one(
    pen: &mut Pen,
    graph: &Graph,
    host: &dyn Host,
    gizmo: &Gizmo,
    is_selected: bool,
) -> Option<()> {
    let owner = node(graph, gizmo.node)?;
    let frame = rigid(&owner.global_transform());
    match &gizmo.subject {
        Subject::Field if !is_selected && host.shows_its_field(owner) => {}
        Subject::Field => field::draw(pen, frame, owner.try_get_script()?, is_selected),
        Subject::Track(it) => {
            let anchor = rigid(&node(graph, it.anchor.node())?.global_transform());
            track(pen.dip(it.anchor.frame(anchor), TRACK, is_selected), it);
        }
        Subject::OneWay(bounds) => solid_side(pen.dip(frame, ONE_WAY, is_selected), bounds),
        Subject::Pad(flight) => {
            let radius = *owner.try_get_script::<LaunchPad>()?.radius;
            pen.dip(frame, PAD, is_selected).rounded(Vec3::zeros(), radius);
            pen.dip(Isometry3::identity(), PAD, is_selected);
            pen.path(flight.iter().step_by(3).chain(flight.last()).copied());
            pen.mark(*flight.last()?, 8.0);
        }
        Subject::Other(draw) => draw(pen, frame, is_selected),
    }
    Some(())
}

fn track(pen: &mut Pen, track: &Track) {
    pen.path(track.points.iter().copied());
    track.ends.iter().for_each(|&end| pen.mark(end, 7.0));
    if let (true, &[.., before, last]) = (track.is_endless, &track.points[..]) {
        pen.arrow(last - (last - before).cap_magnitude(3.0), last);
    }
}

/// The top is crossed out, and arrows pass up through it.
fn solid_side(pen: &mut Pen, bounds: &AxisAlignedBoundingBox) {
    let (low, high) = (bounds.min, bounds.max);
    let corner = |x, z| Vec3::new(x, high.y + 0.03, z);
    let [a, b, c, d] = [
        corner(low.x, low.z),
        corner(high.x, low.z),
        corner(high.x, high.z),
        corner(low.x, high.z),
    ];
    pen.path([a, b, c, d, a, c]);
    pen.line(b, d);
    let middle = (a + c) / 2.0;
    pen.arrow(middle - Vec3::y() * 0.4, middle + Vec3::y() * 0.9);
}
