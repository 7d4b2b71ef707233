//! The vector types, and the few operations on them that glam lacks.

pub use parry3d::math::{Mat3, Pose, Rot3 as Quat, Vec3};

use libm::Libm;
use serde::{Deserialize, Serialize};

/// Maths that gives the same bits on every system. The standard library's methods of these names
/// call the system's maths library, whose rounding differs.
pub trait PortableMath: Sized {
    fn portable_sin(self) -> Self;
    fn portable_cos(self) -> Self;
    fn portable_sin_cos(self) -> (Self, Self);
    fn portable_tan(self) -> Self;
    fn portable_asin(self) -> Self;
    fn portable_atan(self) -> Self;
    fn portable_atan2(self, x: Self) -> Self;
    fn portable_exp(self) -> Self;
    fn portable_ln_1p(self) -> Self;
    fn portable_hypot(self, other: Self) -> Self;
    fn portable_powf(self, power: Self) -> Self;
    fn portable_powi(self, power: u32) -> Self;
}

macro_rules! portable_math {
    ($float:ty) => {
        impl PortableMath for $float {
            fn portable_sin(self) -> Self {
                Libm::<Self>::sin(self)
            }
            fn portable_cos(self) -> Self {
                Libm::<Self>::cos(self)
            }
            fn portable_sin_cos(self) -> (Self, Self) {
                Libm::<Self>::sincos(self)
            }
            fn portable_tan(self) -> Self {
                Libm::<Self>::tan(self)
            }
            fn portable_asin(self) -> Self {
                Libm::<Self>::asin(self)
            }
            fn portable_atan(self) -> Self {
                Libm::<Self>::atan(self)
            }
            fn portable_atan2(self, x: Self) -> Self {
                Libm::<Self>::atan2(self, x)
            }
            fn portable_exp(self) -> Self {
                Libm::<Self>::exp(self)
            }
            fn portable_ln_1p(self) -> Self {
                Libm::<Self>::log1p(self)
            }
            fn portable_hypot(self, other: Self) -> Self {
                Libm::<Self>::hypot(self, other)
            }
            fn portable_powf(self, power: Self) -> Self {
                Libm::<Self>::pow(self, power)
            }
            #[inline]
            fn portable_powi(self, power: u32) -> Self {
                (0..power).fold(1.0, |product, _| product * self)
            }
        }
    };
}
portable_math!(f32);
portable_math!(f64);

/// The shortest rotation between two unit vectors. Opposite ones turn about `half_turn_axis`.
///
/// Unlike `Quat::from_rotation_arc`, this does not round small angles down to nothing.
pub fn arc(from: Vec3, to: Vec3, half_turn_axis: Vec3) -> Quat {
    let w = 1.0 + from.dot(to);
    if w < 1e-6 {
        let axis = across(half_turn_axis, from).normalize_or(from.any_orthonormal_vector());
        return Quat::from_xyzw(axis.x, axis.y, axis.z, 0.0);
    }
    let axis = from.cross(to);
    Quat::from_xyzw(axis.x, axis.y, axis.z, w).normalize()
}

/// The angle between two vectors, accurate near zero too.
pub(crate) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().portable_atan2(a.dot(b))
}

/// A rotation as axis times angle, the short way round, accurate near zero too.
pub fn rotation_vector(rotation: Quat) -> Vec3 {
    let (sine, cosine) = (rotation.xyz() * rotation.w.signum(), rotation.w.abs());
    sine.normalize_or_zero() * 2.0 * sine.length().portable_atan2(cosine)
}

/// The part of `vector` at right angles to the unit vector `axis`.
#[inline]
pub fn across(vector: Vec3, axis: Vec3) -> Vec3 {
    vector - axis * vector.dot(axis)
}

/// Where something was when the current tick began, and where it is when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Travel {
    /// The pose at the start of the tick.
    pub from: Pose,
    /// The pose at its end.
    pub to: Pose,
}

impl Travel {
    /// Staying at `pose`.
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose }
    }

    /// Whether nothing moves.
    pub fn is_still(&self) -> bool {
        self.from == self.to
    }

    /// How far a point that is fixed to the thing moves, given where the point starts.
    pub fn shift(&self, point: Vec3) -> Vec3 {
        let travelled = self.to.translation - self.from.translation;
        if self.from.rotation == self.to.rotation {
            return travelled;
        }
        // Written as a difference, so that a small turn of a long arm loses no precision.
        let (arm, turn) = (point - self.from.translation, self.turn());
        let twice_cross = 2.0 * turn.xyz().cross(arm);
        travelled + turn.w * twice_cross + turn.xyz().cross(twice_cross)
    }

    /// How far the thing turns, on the world's axes.
    pub fn turn(&self) -> Quat {
        (self.to.rotation * self.from.rotation.inverse()).normalize()
    }
}
