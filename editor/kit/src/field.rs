//! A gravity field's gizmo: its shape, the limit of its range, and which way it pulls.

use crate::{Vec3, pen::Pen};
use fyrox::core::{algebra::Isometry3, color::Color};
use planetwalk_kit::{FieldShape, GravityField};
use std::f32::consts::TAU;

pub const RANGE: Color = Color::opaque(200, 160, 255);
const PULL: Color = Color::opaque(255, 255, 255);
const SHAPE: Color = Color::opaque(130, 210, 255);

/// Half the width of the piece of a plane that is shown, in metres.
const PLANE: f32 = 20.0;

pub fn draw(pen: &mut Pen, frame: Isometry3<f32>, field: &GravityField, is_bold: bool) {
    let (shape, side) = (*field.shape, side(field));
    outline(pen.dip(frame, SHAPE, is_bold), shape, 0.0);
    if !matches!(shape, FieldShape::Zone { .. }) {
        outline(pen.dip(frame, RANGE, is_bold), shape, side * *field.range);
    }
    if !*field.enabled || *field.strength == 0.0 {
        return;
    }
    pen.dip(frame, PULL, is_bold);
    for (foot, up) in surface(shape) {
        let height = match shape {
            FieldShape::Zone { size } => size.y / 2.0,
            _ => field.range.min((foot.norm() / 2.0).clamp(3.0, 12.0)),
        };
        pen.arrow(foot + up * side * height, foot + up * side * height * 0.55);
    }
}

/// A point of the surface, and the direction in which the range is measured from it. It is chosen
/// to point as nearly along `toward`, which is on the field's axes, as the shape allows.
pub fn range_axis(field: &GravityField, toward: Vec3) -> Option<(Vec3, Vec3)> {
    let (foot, up) = match *field.shape {
        FieldShape::Zone { .. } => return None,
        FieldShape::Plane => (Vec3::zeros(), Vec3::y()),
        FieldShape::Sphere { radius } => (toward * radius, toward),
        shape => surface(shape).into_iter().max_by(|a, b| {
            let lean = |(foot, up): &(Vec3, Vec3)| (up + foot.normalize()).dot(&toward);
            lean(a).total_cmp(&lean(b))
        })?,
    };
    Some((foot, up * side(field)))
}

fn side(field: &GravityField) -> f32 {
    if *field.inverted { -1.0 } else { 1.0 }
}

/// The points at this height above the surface.
fn outline(pen: &mut Pen, shape: FieldShape, height: f32) {
    match shape {
        FieldShape::Sphere { radius } if radius + height > 0.0 => {
            pen.rounded(Vec3::zeros(), radius + height);
        }
        FieldShape::Capsule { radius, length } if radius + height > 0.0 => {
            pen.rounded(Vec3::y() * length / 2.0, radius + height);
            pen.hoop(length / 2.0, radius + height);
            pen.hoop(-length / 2.0, radius + height);
        }
        FieldShape::Box { size } if height > 0.0 => pen.rounded(size / 2.0, height),
        FieldShape::Box { size } | FieldShape::Zone { size }
            if size.min() / 2.0 + height >= 0.0 =>
        {
            pen.cuboid((size / 2.0).add_scalar(height));
        }
        FieldShape::Torus { major, minor } if minor + height > 0.0 => {
            let tube = minor + height;
            for (y, radius) in
                [(0.0, major + tube), (0.0, major - tube), (tube, major), (-tube, major)]
            {
                pen.hoop(y, radius.max(0.0));
            }
            round_y(4).for_each(|out| pen.ring(out * major, out * tube, Vec3::y() * tube));
        }
        FieldShape::Plane => {
            for along in [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * PLANE) {
                pen.line(Vec3::new(along, height, -PLANE), Vec3::new(along, height, PLANE));
                pen.line(Vec3::new(-PLANE, height, along), Vec3::new(PLANE, height, along));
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
    let level = |half: Vec3, height: f32| {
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
        FieldShape::Plane => level(Vec3::repeat(PLANE), 0.0),
        FieldShape::Zone { size } => level(size / 2.0, 0.0),
        _ => Vec::new(),
    }
}

fn round_y(count: usize) -> impl Iterator<Item = Vec3> {
    let turns = (0..count).map(move |n| (n as f32 * TAU / count as f32).sin_cos());
    turns.map(|(sine, cosine)| Vec3::new(cosine, 0.0, sine))
}
