//! Exact distances between a capsule and one convex piece of the world.
//!
//! General shape casts are millimetres out on large shapes, which a player feels as jitter. Point
//! projections are exact, and a capsule is only the points of a segment.

use crate::math::{PortableMath, Pose, Vec3};
use parry3d::shape::SharedShape;

/// A segment this close to parallel with a surface counts as parallel, as a sine.
const PARALLEL: f32 = 1e-4;

/// The points within `radius` of the segment from `foot` to `head`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub foot: Vec3,
    pub head: Vec3,
    pub radius: f32,
}

impl Capsule {
    #[inline]
    pub fn moved(self, by: Vec3) -> Self {
        Self { foot: self.foot + by, head: self.head + by, ..self }
    }

    /// Whether it overlaps a ball.
    #[inline]
    pub fn meets_ball(&self, centre: Vec3, radius: f32) -> bool {
        let nearest = nearest_on_segment([self.foot, self.head], centre);
        nearest.distance_squared(centre) <= (self.radius + radius).portable_powi(2)
    }

    /// How far the capsule is above the plane through `point`.
    #[inline]
    pub fn height_above(&self, point: Vec3, normal: Vec3) -> f32 {
        (self.foot - point).dot(normal).min((self.head - point).dot(normal)) - self.radius
    }
}

/// The nearest point of a piece. The whole piece lies behind the plane through it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub point: Vec3,
    /// Out of the piece.
    pub normal: Vec3,
    /// Negative in an overlap.
    pub gap: f32,
}

/// A convex piece of the world.
#[derive(Clone)]
pub(crate) enum Convex {
    /// A ball, a capsule or a bare segment.
    Rounded(Capsule),
    Cuboid {
        pose: Pose,
        half: Vec3,
    },
    Triangle {
        corners: [Vec3; 3],
        normal: Vec3,
    },
    Other {
        pose: Pose,
        shape: SharedShape,
    },
}

impl Convex {
    /// A triangle, unless it has no area.
    #[inline]
    pub fn triangle(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        Some(Self::Triangle { corners, normal: (b - a).cross(c - a).try_normalize()? })
    }

    /// The piece's nearest point to a capsule.
    pub fn touch(&self, capsule: &Capsule) -> Touch {
        let touch = self.pierced_by(capsule).unwrap_or_else(|| self.nearest_to_axis(capsule));
        Touch { gap: touch.gap - capsule.radius, ..touch }
    }

    /// The distance to a convex piece is a convex function along the axis, so the nearest point is
    /// an end or the one root of its slope.
    fn nearest_to_axis(&self, capsule: &Capsule) -> Touch {
        let axis = capsule.head - capsule.foot;
        let level = PARALLEL * axis.length();
        let foot = self.nearest(capsule.foot);
        if foot.normal.dot(axis) >= -level {
            return foot;
        }
        let head = self.nearest(capsule.head);
        if head.normal.dot(axis) <= level {
            return head;
        }
        // Scaled by the distance, the slope is piecewise linear, so false position ends quickly.
        let slope = |touch: &Touch| touch.normal.dot(axis) * touch.gap.abs().max(0.01);
        let (mut old, mut new) = ((0.0, slope(&foot)), (1.0, slope(&head)));
        let mut touch = head;
        for _ in 0..16 {
            let along = (old.0 * new.1 - new.0 * old.1) / (new.1 - old.1);
            touch = self.nearest(capsule.foot + axis * along);
            if touch.normal.dot(axis).abs() <= level {
                break;
            }
            // The Illinois rule: halving a stale end stops it from slowing the search.
            old = if slope(&touch) * new.1 < 0.0 { new } else { (old.0, old.1 * 0.5) };
            new = (along, slope(&touch));
        }
        touch
    }

    /// A triangle has no inside, so an axis that passes through one is sent out of its front.
    fn pierced_by(&self, capsule: &Capsule) -> Option<Touch> {
        let Self::Triangle { corners, normal } = *self else {
            return None;
        };
        let [foot, head] = [capsule.foot, capsule.head].map(|end| (end - corners[0]).dot(normal));
        if foot * head >= 0.0 {
            return None;
        }
        let point = capsule.foot.lerp(capsule.head, foot / (foot - head));
        let is_inside = edges(corners).iter().all(|&edge| !is_beyond(edge, normal, point));
        is_inside.then_some(Touch { point, normal, gap: foot.min(head) })
    }

    fn nearest(&self, to: Vec3) -> Touch {
        let facing = |normal: Vec3, gap: f32| Touch { point: to - normal * gap, normal, gap };
        match self {
            Self::Rounded(core) => {
                let away = to - nearest_on_segment([core.foot, core.head], to);
                let (normal, distance) = away.normalize_and_length();
                facing(normal, distance - core.radius)
            }
            Self::Cuboid { pose, half } => {
                let (normal, gap) = away_from_box(*half, pose.inverse_transform_point(to));
                facing(pose.rotation * normal, gap)
            }
            &Self::Triangle { corners, normal } => {
                let mut least = (f32::INFINITY, Vec3::ZERO);
                for edge in edges(corners) {
                    if is_beyond(edge, normal, to) {
                        let away = to - nearest_on_segment(edge, to);
                        if away.length_squared() < least.0 {
                            least = (away.length_squared(), away);
                        }
                    }
                }
                if least.0.is_finite() {
                    let distance = least.0.sqrt();
                    return facing(
                        if distance > 0.0 { least.1 / distance } else { normal },
                        distance,
                    );
                }
                let height = (to - corners[0]).dot(normal);
                facing(normal * height.signum(), height.abs())
            }
            Self::Other { pose, shape } => {
                let projection = shape.project_point(pose, to, false);
                let (normal, distance) = (to - projection.point).normalize_and_length();
                let side = if projection.is_inside { -1.0 } else { 1.0 };
                facing(normal * side, distance * side)
            }
        }
    }
}

/// The outward direction and the signed distance from a box's surface to `point`.
#[inline]
pub(crate) fn away_from_box(half: Vec3, point: Vec3) -> (Vec3, f32) {
    let beyond = point.abs() - half;
    if beyond.max_element() > 1e-6 {
        return (beyond.max(Vec3::ZERO) * point.signum()).normalize_and_length();
    }
    let face = beyond.max_position();
    (Vec3::AXES[face] * point[face].signum(), beyond[face])
}

#[inline]
fn edges([a, b, c]: [Vec3; 3]) -> [[Vec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// Whether `point` is outside this edge of a triangle that faces along `normal`.
#[inline]
fn is_beyond([from, to]: [Vec3; 2], normal: Vec3, point: Vec3) -> bool {
    (to - from).cross(point - from).dot(normal) < 0.0
}

#[inline]
fn nearest_on_segment([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    let line = to - from;
    let along = (point - from).dot(line) / line.length_squared().max(f32::MIN_POSITIVE);
    from + line * along.clamp(0.0, 1.0)
}
