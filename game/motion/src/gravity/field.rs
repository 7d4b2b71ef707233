//! One gravity field and the way it pulls.

use super::colliders::ColliderShapes;
use crate::{
    math::{PortableMath, Travel, Vec3},
    presence::PresenceId,
};
use parry3d::bounding_volume::Aabb;

/// What a field pulls toward, on its own axes.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Toward the centre.
    Sphere {
        /// Radius of the surface.
        radius: f32,
    },
    /// Toward the nearest point of a box's surface.
    Box {
        /// Half of the size.
        half: Vec3,
    },
    /// Toward a stretch of the Y axis.
    Capsule {
        /// Radius of the surface.
        radius: f32,
        /// Half of the stretch's length.
        half_length: f32,
    },
    /// Toward a ring round the Y axis.
    Torus {
        /// Radius of the ring.
        major: f32,
        /// Radius of the tube.
        minor: f32,
    },
    /// Along -Y, above the XZ plane.
    Plane,
    /// Along -Y, inside a box.
    Zone {
        /// Half of the size.
        half: Vec3,
    },
    /// Toward the nearest point of some colliders, from either side. It is never inverted.
    Colliders(ColliderShapes),
}

/// A source of gravity.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub shape: Shape,
    pub travel: Travel,
    /// The pull at the surface, in m/s².
    pub strength: f32,
    /// How far from the surface the pull reaches.
    pub range: f32,
    /// Where fields overlap, the higher number wins.
    pub priority: i32,
    /// Acts inside the shape and pulls outward.
    pub inverted: bool,
    /// The height at which the pull has fallen to a quarter, if it falls at all.
    pub falloff: Option<f32>,
    pub affects: Affects,
    /// It pulls nothing while this is gone.
    pub presence: Option<PresenceId>,
}

/// What a field pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affects {
    /// Everything in range.
    Everything,
    /// Only bodies that name the field.
    OnlyByName,
    /// The field is switched off.
    Nothing,
}

/// Where a point is relative to a field's surface.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// Distance above the surface; negative under it.
    pub height: f32,
    /// Away from the pull, on the field's own axes. Colliders work it out only for the field that
    /// wins, since that is most of their cost.
    up: Vec3,
}

impl Field {
    /// A field of 9.8 m/s² and no limit to its range.
    pub fn new(shape: Shape, travel: Travel) -> Self {
        Self {
            shape,
            travel,
            strength: 9.8,
            range: f32::MAX,
            priority: 0,
            inverted: false,
            falloff: None,
            affects: Affects::Everything,
            presence: None,
        }
    }

    /// Samples `point`, if it is within the field's range plus `slack`.
    #[inline]
    pub(super) fn sample_at(&self, point: Vec3, slack: f32) -> Option<Sample> {
        let local = self.travel.to.inverse_transform_point(point);
        let Sample { height, up } = self.shape.sample_at(local, self.range + slack)?;
        let side = if self.inverted { -1.0 } else { 1.0 };
        let sample = Sample { height: height * side, up: up * side };
        let has_underside = self.inverted || matches!(self.shape, Shape::Plane);
        match self.shape {
            Shape::Colliders(_) => Some(Sample { height, up }),
            Shape::Zone { half } => ((local.abs() - half).max_element() <= slack).then_some(sample),
            _ if has_underside && sample.height < -slack => None,
            _ => (sample.height - slack <= self.range).then_some(sample),
        }
    }

    #[inline]
    pub(super) fn acceleration(&self, point: Vec3, sample: Sample) -> Vec3 {
        let up = match &self.shape {
            Shape::Colliders(shapes) => {
                shapes.up(self.travel.to.inverse_transform_point(point), sample.height)
            }
            _ => sample.up,
        };
        let share =
            self.falloff.map_or(1.0, |at| (at / (at + sample.height.max(0.0))).portable_powi(2));
        self.travel.to.rotation * up * -(self.strength * share)
    }

    /// A box round the surface, unless it is endless.
    pub fn bounds(&self) -> Option<Aabb> {
        let half = match self.shape {
            Shape::Sphere { radius } => {
                let centre = self.travel.to.translation;
                return Some(Aabb::from_half_extents(centre, Vec3::splat(radius)));
            }
            Shape::Box { half } | Shape::Zone { half } => half,
            Shape::Capsule { radius, half_length } => Vec3::Y * half_length + radius,
            Shape::Torus { major, minor } => Vec3::new(major, 0.0, major) + minor,
            Shape::Plane => return None,
            Shape::Colliders(ref shapes) => {
                return Some(shapes.bounds().transform_by(&self.travel.to));
            }
        };
        Some(Aabb::new(-half, half).transform_by(&self.travel.to))
    }
}

impl Shape {
    /// May give up on a point that is higher than `limit`.
    #[inline]
    fn sample_at(&self, point: Vec3, limit: f32) -> Option<Sample> {
        let from_core = |core: Vec3, radius: f32| {
            let (up, distance) = (point - core).normalize_and_length();
            Sample { height: distance - radius, up }
        };
        Some(match *self {
            Self::Sphere { radius } => from_core(Vec3::ZERO, radius),
            Self::Capsule { radius, half_length } => {
                from_core(Vec3::Y * point.y.min(half_length).max(-half_length), radius)
            }
            Self::Torus { major, minor } => {
                from_core(point.with_y(0.0).normalize_or(Vec3::X) * major, minor)
            }
            Self::Box { half } => {
                let (up, height) = crate::solids::away_from_box(half, point);
                Sample { height, up }
            }
            Self::Plane => Sample { height: point.y, up: Vec3::Y },
            Self::Zone { .. } => Sample { height: 0.0, up: Vec3::Y },
            Self::Colliders(ref shapes) => {
                Sample { height: shapes.height(point, limit)?, up: Vec3::ZERO }
            }
        })
    }
}
