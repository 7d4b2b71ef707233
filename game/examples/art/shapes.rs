//! Shapes and changes that many models share.

use std::f32::consts::{PI, TAU};

use fyrox::core::algebra::UnitQuaternion;
use planetwalk_game::build::{
    facets::{Facets, Paint, Vec3, tilt_to},
    nature::outward,
};

/// Short, since a model is mostly points.
pub const fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Copies of a model, evenly spaced round Y.
pub fn around(copies: usize, model: Facets) -> Facets {
    let copy = |i| model.clone().spun(TAU * i as f32 / copies as f32);
    (0..copies).map(copy).collect()
}

/// A box between two corners.
pub fn slab(low: Vec3, high: Vec3, paint: Paint) -> Facets {
    Facets::cuboid(high - low, paint).moved((low + high) / 2.0)
}

/// A ring of square wire round Y.
pub fn ring(sides: usize, radius: f32, thickness: f32, paint: Paint) -> Facets {
    let section = [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    Facets::lathe(sides, &section.map(|(r, y)| (radius + r * thickness, y * thickness, paint)))
}

/// A compass rose that lies just over the XZ plane.
pub fn rose(points: usize, radius: f32, light: Paint, dark: Paint) -> Facets {
    let (middle, tip) = (at(0.0, 0.015, 0.0), at(0.0, 0.015, radius));
    let notch = |side: f32| middle + outward(side * PI / points as f32, 0.33 * radius);
    let mut point = Facets::polygon(&[middle, tip, notch(1.0)], light);
    point.add(Facets::polygon(&[middle, notch(-1.0), tip], dark));
    around(points, point)
}

/// Lays a model on its side, with its top toward +Z.
pub fn facing_front(model: Facets) -> Facets {
    model.turned(tilt_to(Vec3::z()))
}

/// A turn in the plane that faces +Z.
pub fn roll(angle: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vec3::z_axis(), angle)
}

/// Lights a model as at noon, whichever way it is turned.
pub fn tumbling(model: Facets) -> Facets {
    model.each(|facet| facet.up = Vec3::zeros())
}

/// Paints a model by height, from `low` to `high`.
pub fn graded(model: Facets, low: (f32, Paint), high: (f32, Paint)) -> Facets {
    let paint = |corner: Vec3| low.1.mixed(high.1, (corner.y - low.0) / (high.0 - low.0));
    model.each(|facet| facet.paints = facet.corners.map(paint))
}
