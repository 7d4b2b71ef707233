//! The smallest change to a motion that keeps it clear of a list of planes.

use crate::math::{Vec3, across};
use arrayvec::ArrayVec;

/// A motion may fall short of a plane's demand by this much.
const TOLERANCE: f32 = 2e-5;
/// Planes that meet at a sine smaller than this count as parallel.
const PARALLEL: f32 = 2e-3;

/// Demands that a motion goes at least `least` along `normal`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub normal: Vec3,
    pub least: f32,
}

pub(super) type Planes = ArrayVec<Plane, 16>;

impl Plane {
    fn shortfall(&self, motion: Vec3) -> f32 {
        self.least - motion.dot(self.normal)
    }
}

/// The motion nearest to `wanted` that meets every plane's demand, if there is one.
///
/// If adding a plane spoils the best answer so far, the new best answer lies on that plane. So the
/// search narrows from space to a plane, a line and a point, and is exact.
pub(super) fn nearest_allowed(wanted: Vec3, planes: &[Plane]) -> Option<Vec3> {
    narrow(wanted, planes, Freedom::Space)
}

/// The directions in which the answer may still move.
#[derive(Clone, Copy)]
enum Freedom {
    Space,
    Plane { normal: Vec3 },
    Line { direction: Vec3 },
    Point,
}

fn narrow(wanted: Vec3, planes: &[Plane], freedom: Freedom) -> Option<Vec3> {
    let mut best = wanted;
    for (index, plane) in planes.iter().enumerate() {
        if plane.shortfall(best) <= TOLERANCE * (1.0 + plane.least.abs()) {
            continue;
        }
        let (toward, narrower) = match freedom {
            Freedom::Space => (plane.normal, Freedom::Plane { normal: plane.normal }),
            Freedom::Plane { normal } => {
                let direction = normal.cross(plane.normal).normalize_or_zero();
                (across(plane.normal, normal), Freedom::Line { direction })
            }
            Freedom::Line { direction } => {
                (direction * plane.normal.dot(direction), Freedom::Point)
            }
            Freedom::Point => return None,
        };
        if toward.length() < PARALLEL {
            return None;
        }
        let on_plane = wanted + toward * (plane.shortfall(wanted) / toward.length_squared());
        best = narrow(on_plane, &planes[..index], narrower)?;
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wall(normal: Vec3, least: f32) -> Plane {
        Plane { normal: normal.normalize(), least }
    }

    #[test]
    fn motion_into_a_crease_runs_along_it() {
        let planes = [wall(Vec3::new(1.0, 1.0, 0.0), 0.0), wall(Vec3::new(-1.0, 1.0, 0.0), 0.0)];
        let allowed = nearest_allowed(Vec3::new(0.2, -1.0, 3.0), &planes).unwrap();
        assert!(allowed.abs_diff_eq(Vec3::Z * 3.0, 1e-5), "{allowed}");
    }

    #[test]
    fn a_plane_that_is_left_behind_does_not_hold_on() {
        let planes = [wall(Vec3::Y, 0.0), wall(Vec3::new(1.0, 1.0, 0.0), 2f32.sqrt())];
        let allowed = nearest_allowed(Vec3::NEG_Y * 0.5, &planes).unwrap();
        assert!(allowed.abs_diff_eq(Vec3::new(1.25, 0.75, 0.0), 1e-5), "{allowed}");
    }

    #[test]
    fn closing_jaws_leave_no_answer() {
        let planes = [wall(Vec3::Y, 0.0), wall(Vec3::NEG_Y, 0.1)];
        assert_eq!(nearest_allowed(Vec3::X, &planes), None);
    }
}
