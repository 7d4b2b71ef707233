//! The arithmetic that models share.

use fastnoise_lite::{FastNoiseLite, FractalType};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::{PI, TAU};

/// A point or a direction, in metres.
pub type Vec3 = Vector3<f32>;

/// A random number from `low` to `high`.
pub fn between(random: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

/// Smoothstep: 0 at `from` and 1 at `to`.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Fractal noise from about -1 to 1, with features about `width` across.
pub fn noise(seed: i32, width: f32, octaves: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed(seed);
    noise.set_frequency(Some(1.0 / width));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    noise
}

/// A horizontal vector of this length, at an angle in radians from +Z toward +X.
pub fn outward(angle: f32, length: f32) -> Vec3 {
    Vec3::new(angle.portable_sin(), 0.0, angle.portable_cos()) * length
}

/// Whether a point is in an even one of this many sectors round Y.
pub fn is_in_stripe(point: Vec3, sectors: usize) -> bool {
    (point.x.portable_atan2(point.z) / TAU * sectors as f32).round() as i32 % 2 == 0
}

/// The shortest rotation that takes +Y to `direction`.
pub fn tilt_to(direction: Vec3) -> UnitQuaternion<f32> {
    UnitQuaternion::rotation_between(&Vec3::y(), &direction)
        .unwrap_or_else(|| UnitQuaternion::from_axis_angle(&Vec3::x_axis(), PI))
}
