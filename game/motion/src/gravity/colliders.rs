//! Gravity toward the nearest point of some colliders.
//!
//! On a mesh, the direction to that point jumps wherever two facets are equally near. The distance
//! never jumps, so up is the slope of the distance, measured over a span about as wide as a body.

use crate::{
    math::{Pose, Vec3},
    solids::Part,
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    query::{PointQuery, PointQueryWithLocation},
    shape::SharedShape,
};
use std::{fmt, sync::Arc};

/// The slope is measured this share of the height to either side, so it stays above the ground.
const SPAN_SHARE: f32 = 0.75;
/// In metres. A wider span would round off steps and ledges that a character should feel.
const MAX_SPAN: f32 = 0.75;
/// Within this many metres of a mesh, a point counts as being on the front of it.
const SKIN: f32 = 0.05;
/// Between two opposite surfaces the slope falls to nothing. Below this, the pull fades with it
/// instead of flipping from side to side.
const FULL_SLOPE: f32 = 0.5;

/// The shapes that a field pulls toward, on its own axes. Clones share them.
#[derive(Clone)]
pub struct ColliderShapes {
    pieces: Arc<[Piece]>,
    bounds: Aabb,
}

struct Piece {
    shape: SharedShape,
    pose: Pose,
    bounds: Aabb,
}

impl ColliderShapes {
    /// With no parts, the field pulls nothing.
    pub fn new(parts: &[Part]) -> Self {
        let pieces: Arc<[_]> = parts.iter().map(Piece::new).collect();
        let bounds = pieces.iter().map(|piece| piece.bounds).reduce(|all, one| all.merged(&one));
        Self { pieces, bounds: bounds.unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO)) }
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The distance to the nearest surface, if that is at most `limit`. It is negative inside a
    /// convex shape. A mesh has no inside, and pulls from both sides.
    pub(super) fn height(&self, point: Vec3, limit: f32) -> Option<f32> {
        self.nearest(point, limit).map(|(_, height)| height)
    }

    /// Away from the pull at a point of this height. It is shorter than 1 where the pull fades.
    pub(super) fn up(&self, point: Vec3, height: f32) -> Vec3 {
        if let [piece] = &*self.pieces
            && piece.shape.is_convex()
            && height > SKIN
        {
            return (point - piece.shape.project_point(&piece.pose, point, false).point) / height;
        }
        let lifted = (height < SKIN).then(|| self.nearest(point, SKIN)?.0.in_front(point));
        let centre = lifted.flatten().unwrap_or(point);
        let span = (SPAN_SHARE * height.max(SKIN)).min(MAX_SPAN);
        let at = |offset: Vec3| self.height(centre + offset * span, f32::MAX).unwrap_or(0.0);
        let slope = Vec3::from_array(Vec3::AXES.map(|axis| at(axis) - at(-axis))) / (2.0 * span);
        slope / slope.length().max(FULL_SLOPE)
    }

    fn nearest(&self, point: Vec3, mut limit: f32) -> Option<(&Piece, f32)> {
        let mut nearest = None;
        for piece in self.pieces.iter() {
            if piece.bounds.distance_to_local_point(point, true) > limit.max(0.0) {
                continue;
            }
            let height = piece.height(point);
            if height <= limit {
                limit = height;
                nearest = Some((piece, height));
            }
        }
        nearest
    }
}

impl Piece {
    fn new(part: &Part) -> Self {
        // A height field finds its nearest point by trying every triangle.
        let mesh = part.shape.as_heightfield().and_then(|field| {
            let (vertices, triangles) = field.to_trimesh();
            SharedShape::trimesh(vertices, triangles).ok()
        });
        let shape = mesh.unwrap_or_else(|| part.shape.clone());
        Self { bounds: shape.compute_aabb(&part.pose), shape, pose: part.pose }
    }

    fn height(&self, point: Vec3) -> f32 {
        let local = self.pose.inverse_transform_point(point);
        let nearest = self.shape.project_local_point(local, false);
        let distance = nearest.point.distance(local);
        if nearest.is_inside && self.shape.is_convex() { -distance } else { distance }
    }

    /// The place just in front of the nearest facet, if this is a mesh.
    fn in_front(&self, point: Vec3) -> Option<Vec3> {
        let (mesh, local) = (self.shape.as_trimesh()?, self.pose.inverse_transform_point(point));
        let (nearest, (facet, _)) = mesh.project_local_point_and_get_location(local, false);
        Some(self.pose * (nearest.point + mesh.triangle(facet).normal()? * SKIN))
    }
}

impl PartialEq for ColliderShapes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pieces, &other.pieces)
    }
}

impl fmt::Debug for ColliderShapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderShapes").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
