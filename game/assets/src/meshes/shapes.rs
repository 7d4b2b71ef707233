//! Shapes, parts and effects that many models share.

use super::prelude::*;
use fyrox::core::algebra::UnitQuaternion;

/// A short name for `Vec3::new`, since a model is mostly points.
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

/// A square tube from `(half width, height, paint)`.
pub fn square(profile: &[(f32, f32, Paint)]) -> Facets {
    let corners: Vec<_> =
        profile.iter().map(|&(half, y, paint)| (half * SQRT_2, y, paint)).collect();
    Facets::lathe(4, &corners)
}

/// For the light material: dashes along the edges of a box between two corners.
pub fn dashed_box(low: Vec3, high: Vec3, width: f32, paint: Paint) -> Facets {
    let mut model = Facets::default();
    for (along, corner) in (0..3).flat_map(|axis| (0..4).map(move |corner| (axis, corner))) {
        let mut from = low;
        for (bit, axis) in [(1, (along + 1) % 3), (2, (along + 2) % 3)] {
            from[axis] = if corner & bit == 0 { low[axis] } else { high[axis] };
        }
        let edge = Vec3::ith(along, high[along] - low[along]);
        let steps = 2 * (edge.norm() / (16.0 * width)).round() as usize + 1;
        let point = |step: usize| from + edge * step as f32 / steps as f32;
        for step in (0..steps).step_by(2) {
            model.add(Facets::beam(point(step), point(step + 1), width, paint));
        }
    }
    model
}

/// A ring of square wire round Y.
pub fn ring(sides: usize, radius: f32, thickness: f32, paint: Paint) -> Facets {
    let section = [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    Facets::lathe(sides, &section.map(|(r, y)| (radius + r * thickness, y * thickness, paint)))
}

/// A compass rose that lies just over the XZ plane.
pub fn compass_rose(points: usize, radius: f32, light: Paint, dark: Paint) -> Facets {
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

/// Turns off day and night shading, for a model that may be rotated any way.
pub fn without_night(model: Facets) -> Facets {
    model.each(|facet| facet.up = Vec3::zeros())
}

/// Paints a model by height, from `low` to `high`.
pub fn gradient(model: Facets, low: (f32, Paint), high: (f32, Paint)) -> Facets {
    model.painted(|corner| low.1.mixed(high.1, (corner.y - low.0) / (high.0 - low.0)))
}

/// A quad that is seen from both sides.
pub fn two_sided([a, b, c, d]: [Vec3; 4], paint: Paint) -> Facets {
    Facets::from_iter([[a, b, c, d], [a, d, c, b]].map(|quad| Facets::polygon(&quad, paint)))
}

/// A square grid of `cells` a side, whose diagonals alternate. `point` places each crossing.
pub fn grid(cells: usize, point: impl Fn((usize, usize)) -> Vec3, paint: Paint) -> Facets {
    let cell = |n: usize| {
        let (i, j) = (n / cells, n % cells);
        let mut corners = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)].map(&point);
        corners.rotate_left((i + j) % 2);
        Facets::polygon(&corners, paint)
    };
    (0..cells * cells).map(cell).collect()
}

/// A lit window in a wall that faces +Z.
pub fn window(centre: Vec3) -> Facets {
    let parts = [
        (at(0.68, 0.82, 0.2), BARK),
        (at(0.52, 0.66, 0.24), LAMPLIGHT),
        (at(0.05, 0.7, 0.27), BARK),
        (at(0.56, 0.05, 0.27), BARK),
    ];
    let part = |(size, paint)| Facets::cuboid(size, paint).moved(centre);
    parts.into_iter().map(part).collect()
}

/// A round-headed door in a wall that faces +Z.
pub fn door(foot: Vec3, paint: Paint) -> Facets {
    let leaf = |half: f32, depth: f32, paint| {
        let mut leaf =
            Facets::cuboid(at(2.0 * half, 1.9, 2.0 * depth), paint).moved(Vec3::y() * 0.45);
        let head = Facets::prism(8, half * 1.08, 2.0 * depth - 0.01, paint);
        leaf.add(facing_front(head).moved(at(0.0, 1.4, -depth)));
        leaf
    };
    let knob = Facets::ball(1, BRASS).scaled(0.06).moved(at(0.3, 0.9, 0.33));
    Facets::from_iter([leaf(0.6, 0.25, BARK), leaf(0.47, 0.3, paint), knob]).moved(foot)
}
