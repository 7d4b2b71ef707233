//! A gravity field's gizmo: its shape, the limit of its range, and which way it pulls.

use crate::{
    analysis::Analysis,
    debug_draw::DebugDraw,
    drag_handles::{DragHandle, Ruler},
    gizmo::Gizmo,
    nodes,
    prelude::*,
    view::View,
};
use planetwalk_kit::{FieldShape, GravityField};
use std::f32::consts::TAU;

const RANGE: Color = Color::opaque(200, 160, 255);
const SHAPE: Color = Color::opaque(130, 210, 255);

/// Half the width of the piece of a plane that is shown, in metres.
const PLANE: f32 = 20.0;

pub const RANGE_HANDLE: DragHandle = DragHandle {
    name: "Range",
    colour: RANGE,
    length: |node| Some(&mut node.try_get_script_mut::<GravityField>()?.range),
    ruler: range_ruler,
};

pub fn gizmo(graph: &Graph, node: Handle<Node>, analysis: &mut Analysis) -> Option<Gizmo> {
    nodes::script::<GravityField>(graph, node)?;
    let mut gizmo = Gizmo::new(graph, node, SHAPE, move |draw, graph| {
        if let Some(field) = nodes::script(graph, node) {
            draw_field(draw, field);
        }
    });
    gizmo.needs_selection = analysis.visible_fields.contains(&node);
    Some(gizmo)
}

fn draw_field(draw: &mut DebugDraw, field: &GravityField) {
    let (shape, side) = (*field.shape, side(field));
    outline(draw, shape, 0.0);
    if !matches!(shape, FieldShape::Zone { .. }) {
        draw.colour = RANGE;
        outline(draw, shape, side * *field.range);
    }
    if !*field.enabled || *field.strength == 0.0 {
        return;
    }
    draw.colour = Color::WHITE;
    for (foot, up) in surface(shape) {
        let height = match shape {
            FieldShape::Zone { size } => size.y / 2.0,
            _ => field.range.min((foot.norm() / 2.0).clamp(3.0, 12.0)),
        };
        draw.arrow(foot + up * side * height, foot + up * side * height * 0.55);
    }
}

/// Points toward the middle of the view, where there is most room, as nearly as the shape allows.
fn range_ruler(_: &Graph, node: &Node, view: &View) -> Option<Ruler> {
    let field = node.try_get_script::<GravityField>()?;
    let frame = nodes::unscaled(&node.global_transform());
    let is_left = (frame.translation.vector - view.eye).dot(&view.right) <= 0.0;
    let toward = frame.inverse_transform_vector(&if is_left { view.right } else { -view.right });
    let (foot, up) = match *field.shape {
        FieldShape::Zone { .. } => return None,
        FieldShape::Plane => (Vec3::zeros(), Vec3::y()),
        FieldShape::Sphere { radius } => (toward * radius, toward),
        shape => surface(shape).into_iter().max_by(|a, b| {
            let alignment = |(foot, up): &(Vec3, Vec3)| (up + foot.normalize()).dot(&toward);
            alignment(a).total_cmp(&alignment(b))
        })?,
    };
    let origin = frame.transform_point(&foot.into()).coords;
    Some(Ruler { origin, step: frame * (up * side(field)), length: *field.range })
}

fn side(field: &GravityField) -> f32 {
    if *field.inverted { -1.0 } else { 1.0 }
}

/// Draws the points at this height above the surface.
fn outline(draw: &mut DebugDraw, shape: FieldShape, height: f32) {
    match shape {
        FieldShape::Sphere { radius } if radius + height > 0.0 => {
            draw.rounded_box(Vec3::zeros(), radius + height);
        }
        FieldShape::Capsule { radius, length } if radius + height > 0.0 => {
            draw.rounded_box(Vec3::y() * length / 2.0, radius + height);
            draw.circle(length / 2.0, radius + height);
            draw.circle(-length / 2.0, radius + height);
        }
        FieldShape::Box { size } if height > 0.0 => draw.rounded_box(size / 2.0, height),
        FieldShape::Box { size } | FieldShape::Zone { size }
            if size.min() / 2.0 + height >= 0.0 =>
        {
            draw.cuboid((size / 2.0).add_scalar(height));
        }
        FieldShape::Torus { major, minor } if minor + height > 0.0 => {
            let tube = minor + height;
            for (y, radius) in
                [(0.0, major + tube), (0.0, major - tube), (tube, major), (-tube, major)]
            {
                draw.circle(y, radius.max(0.0));
            }
            round_y(4).for_each(|out| draw.ellipse(out * major, out * tube, Vec3::y() * tube));
        }
        FieldShape::Plane => {
            for along in [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * PLANE) {
                draw.line(Vec3::new(along, height, -PLANE), Vec3::new(along, height, PLANE));
                draw.line(Vec3::new(-PLANE, height, along), Vec3::new(PLANE, height, along));
            }
        }
        // An inverted field whose range reaches its very middle has no limit to show.
        _ => {}
    }
}

/// Points spread over the surface, each with the direction out of the shape.
fn surface(shape: FieldShape) -> Vec<(Vec3, Vec3)> {
    let axes = (0..3).flat_map(|axis| [1.0, -1.0].map(|way| Vec3::ith(axis, way)));
    let corners = (0..8).map(|bits| Vec3::from_fn(|axis, _| [1.0, -1.0][bits >> axis & 1]));
    let padded = |half: Vec3, radius: f32| {
        let point =
            |way: Vec3| (way.component_mul(&half) + way.normalize() * radius, way.normalize());
        axes.clone().chain(corners.clone()).map(point).collect()
    };
    let flat = |half: Vec3, height: f32| {
        let point = |out: Vec3| (out.component_mul(&half) * 0.7 + Vec3::y() * height, Vec3::y());
        round_y(4).chain([Vec3::zeros()]).map(point).collect()
    };
    match shape {
        FieldShape::Sphere { radius } => padded(Vec3::zeros(), radius),
        FieldShape::Capsule { radius, length } => padded(Vec3::y() * length / 2.0, radius),
        FieldShape::Box { size } => padded(size / 2.0, 0.0),
        FieldShape::Torus { major, minor } => round_y(8)
            .flat_map(|out| [out, Vec3::y(), -Vec3::y()].map(|up| (out * major + up * minor, up)))
            .collect(),
        FieldShape::Plane => flat(Vec3::repeat(PLANE), 0.0),
        FieldShape::Zone { size } => flat(size / 2.0, 0.0),
        _ => Vec::new(),
    }
}

fn round_y(count: usize) -> impl Iterator<Item = Vec3> {
    let turns = (0..count).map(move |n| (n as f32 * TAU / count as f32).sin_cos());
    turns.map(|(sine, cosine)| Vec3::new(cosine, 0.0, sine))
}
