//! The space that a switch or a trigger takes up, and whether a moving character meets it.

use crate::math::{PortableMath, Pose, Travel, Vec3};

/// A graze shorter than this, in metres, may be missed.
const FINEST: f32 = 0.01;
/// A longer move in one tick, in metres, is no move: the numbers have gone wrong.
const LONGEST_SWEEP: f32 = 1000.0;
/// Bounds the work for an absurdly thin body.
const MOST_GAPS: f32 = 32.0;

/// A space on its owner's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    /// Round the origin.
    Ball { radius: f32 },
    /// Round the origin, of this full size.
    Box { size: Vec3 },
    /// A cylinder that stands on the origin.
    Column { radius: f32, height: f32 },
}

/// An upright capsule's move in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The pose of its centre as the tick begins.
    pub from: Pose,
    /// The pose of its centre as the tick ends.
    pub to: Pose,
    /// Its radius.
    pub radius: f32,
    /// From its feet to its crown.
    pub height: f32,
}

impl Volume {
    /// Whether the body touches it at any moment of a tick in which its node travels `at`, however
    /// fast either goes.
    pub fn is_touched(&self, at: Travel, body: &Sweep) -> bool {
        let (from, to) = (at.from.inv_mul(&body.from), at.to.inv_mul(&body.to));
        let moved = from.translation.distance(to.translation);
        let is_near = self.distance(to.translation) <= moved + body.radius.max(body.height / 2.0);
        if !(is_near && moved < LONGEST_SWEEP) {
            return false;
        }
        // The capsule is a row of balls, so close together that it is thinner by 1% between them.
        let spine = (body.height - 2.0 * body.radius).max(0.0);
        let gaps = (4.0 * spine / body.radius).ceil().clamp(1.0, MOST_GAPS);
        (0..=gaps as u32).any(|ball| {
            let centre = Vec3::Y * spine * (ball as f32 / gaps - 0.5);
            self.is_near_line(from * centre, to * centre, body.radius)
        })
    }

    /// The radius of the ball round the node's origin that holds it all.
    pub fn reach(&self) -> f32 {
        match *self {
            Self::Ball { radius } => radius,
            Self::Box { size } => size.length() / 2.0,
            Self::Column { radius, height } => radius.portable_hypot(height),
        }
    }

    /// Metres from a point on the node's axes; 0 inside.
    fn distance(&self, point: Vec3) -> f32 {
        match *self {
            Self::Ball { radius } => (point.length() - radius).max(0.0),
            Self::Box { size } => (point.abs() - size / 2.0).max(Vec3::ZERO).length(),
            Self::Column { radius, height } => {
                let out = (point.with_y(0.0).length() - radius).max(0.0);
                Vec3::new(out, point.y - point.y.min(height).max(0.0), 0.0).length()
            }
        }
    }

    /// Halves the line until a half is seen to be within `radius`, or too far away to be.
    fn is_near_line(&self, a: Vec3, b: Vec3, radius: f32) -> bool {
        let (middle, half) = (a.midpoint(b), a.distance(b) / 2.0);
        let gap = self.distance(middle) - radius;
        // Far from the origin, a line can be too short to halve.
        let can_halve = half > FINEST && middle != a && middle != b;
        gap <= 0.0
            || (gap <= half
                && can_halve
                && (self.is_near_line(a, middle, radius) || self.is_near_line(middle, b, radius)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: Volume = Volume::Box { size: Vec3::new(4.0, 4.0, 0.02) };

    fn at(x: f32, y: f32, z: f32) -> Pose {
        Pose::from_translation(Vec3::new(x, y, z))
    }

    fn body(from: Pose, to: Pose) -> Sweep {
        Sweep { from, to, radius: 0.5, height: 2.0 }
    }

    #[test]
    fn a_thin_pane_is_met_at_any_speed_and_only_within_a_radius() {
        for far in [1.0, 7.3, 400.0] {
            let passes = |x| {
                PANE.is_touched(
                    Travel::still(Pose::IDENTITY),
                    &body(at(x, 0., -far), at(x, 0., 1.)),
                )
            };
            assert!(passes(0.0) && passes(2.48) && !passes(2.52), "from {far} m");
        }
    }

    #[test]
    fn a_volume_that_flies_past_meets_a_body_at_rest() {
        let still = body(Pose::IDENTITY, Pose::IDENTITY);
        assert!(
            PANE.is_touched(Travel { from: at(0.0, 0.0, -9.0), to: at(0.0, 0.0, 5.0) }, &still)
        );
        assert!(
            !PANE.is_touched(Travel { from: at(0.0, 0.0, -9.0), to: at(0.0, 0.0, -1.0) }, &still)
        );
    }

    #[test]
    fn a_column_is_met_by_feet_above_it_and_a_head_below_it() {
        let column = Volume::Column { radius: 1.0, height: 3.0 };
        let meets = |y| {
            column
                .is_touched(Travel::still(Pose::IDENTITY), &body(at(0.0, y, 0.0), at(0.0, y, 0.0)))
        };
        assert_eq!([-1.02, -0.98, 3.98, 4.02].map(meets), [false, true, true, false]);
    }
}
