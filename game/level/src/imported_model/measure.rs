//! How large and how round a model is.

use super::bake;
use crate::mesh::Vec3;
use fyrox::{core::math::aabb::AxisAlignedBoundingBox, resource::model::ModelResource};

/// A model is round if this share of its surface is about as far from its centre as the rest, and
/// faces nearly straight out. That leaves room for hills, trees and houses.
const ROUND_SHARE: f32 = 0.5;
const RADIUS_TOLERANCE: f32 = 0.1;
/// The cosine of about 25°.
const FACING_OUT: f32 = 0.9;

/// The measurements of a model, in the units of its file.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct ModelShape {
    /// The longest side of the box round it.
    pub size: f32,
    /// The sides of that box.
    pub sides: Vec3,
    /// The middle of the bottom of that box.
    pub(super) foot: Vec3,
    /// The mean position of its surface.
    pub(super) centre: Vec3,
    /// Half of its surface is nearer than this to the centre.
    pub radius: f32,
    /// The distance from the centre to its furthest corner.
    pub reach: f32,
    /// Whether gravity toward the centre suits it.
    pub is_round: bool,
}

struct Facet {
    centre: Vec3,
    normal: Vec3,
    area: f32,
}

impl ModelShape {
    /// `None` unless the model has loaded and has triangles.
    pub fn of(model: &ModelResource) -> Option<Self> {
        let model = model.data_ref();
        let pieces = bake::pieces(&model.as_loaded_ref()?.get_scene().graph);
        Self::of_triangles(pieces.iter().flat_map(bake::Piece::corners))
    }

    pub(super) fn of_triangles(triangles: impl Iterator<Item = [Vec3; 3]> + Clone) -> Option<Self> {
        let facet = |[a, b, c]: [Vec3; 3]| {
            let across = (b - a).cross(&(c - a));
            let (normal, area) = (across.try_normalize(0.0)?, across.norm());
            area.is_finite().then_some(Facet { centre: (a + b + c) / 3.0, normal, area })
        };
        let mut facets: Vec<_> = triangles.clone().filter_map(facet).collect();
        let area: f32 = facets.iter().map(|facet| facet.area).sum();
        let centre: Vec3 = facets.iter().map(|facet| facet.centre * (facet.area / area)).sum();
        let distance = |facet: &Facet| (facet.centre - centre).norm();
        facets.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut nearer = 0.0;
        let radius = distance(facets.iter().find(|facet| {
            nearer += facet.area;
            nearer >= area / 2.0
        })?);
        let is_ground = |facet: &&Facet| {
            (distance(facet) - radius).abs() <= RADIUS_TOLERANCE * radius
                && facet.normal.dot(&(facet.centre - centre)) >= FACING_OUT * distance(facet)
        };
        let ground: f32 = facets.iter().filter(is_ground).map(|facet| facet.area).sum();

        let (mut bounds, mut reach) = (AxisAlignedBoundingBox::default(), 0.0f32);
        for corner in triangles.flatten() {
            bounds.add_point(corner);
            reach = reach.max((corner - centre).norm());
        }
        let (sides, middle) = (bounds.max - bounds.min, bounds.center());
        let foot = Vec3::new(middle.x, bounds.min.y, middle.z);
        // Each face of a die is as near and as square to the centre as that of a coarse ball.
        let is_round = ground >= ROUND_SHARE * area && facets.len() >= 20;
        let shape = Self { size: sides.max(), sides, foot, centre, radius, reach, is_round };
        (shape.size.is_normal() && radius.is_finite()).then_some(shape)
    }
}
