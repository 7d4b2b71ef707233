//! Telling a step from a wall, and climbing it.
//!
//! A capsule meets the edge of a step with a steep normal, just as it meets a steep slope. They
//! differ in that a step has ground on top, no more than a step's height above the ground below.

use super::{
    collision::SlideResult,
    planes::{Plane, Planes, nearest_allowed},
    step::Step,
};
use crate::{
    math::{PortableMath, Vec3, across},
    solids::{Capsule, Hit, SKIN, Touch},
};

/// A step may be this much taller than the limit, so that one built at the limit is climbed.
const TOLERANCE: f32 = 0.005;
/// The spacing of the probes that look for the top of a step.
const PROBE_SPACING: f32 = 0.04;
/// How many are tried. More than one finds the top of a rounded kerb.
const PROBES: u8 = 6;
/// Faces this near may hold a character between them.
pub(super) const WEDGE_GAP: f32 = 1.5 * SKIN;

impl Step<'_> {
    /// Tries `stride` again from `start`, over whatever stopped `result`, and keeps the better.
    pub fn climb(
        &mut self,
        start: Vec3,
        stride: Vec3,
        result: &SlideResult,
    ) -> Option<SlideResult> {
        let (up, stopped) = (self.motor.up, self.at);
        let edges = result.hits.iter().filter(|hit| !self.is_walkable(hit.touch.normal));
        let floor = edges.filter_map(|edge| self.floor_at(edge)).reduce(f32::max)?;
        let highest = floor + self.settings.step_height + TOLERANCE;
        let is_low = |hit: &Hit| hit.touch.point.dot(up) <= highest;
        if !result.hits.iter().any(|hit| !self.is_walkable(hit.touch.normal) && is_low(hit)) {
            return None;
        }
        self.at = start;
        // The feet may be below the point that they stand on, when that is an edge.
        let feet = self.capsule().height_above(Vec3::ZERO, up);
        let lift = up * (highest + SKIN - feet).max(0.0);
        let lift = lift * self.nearby.sweep(self.capsule(), lift, 0.0).map_or(1.0, |hit| hit.share);
        self.at += lift;
        let over = self.slide_along(up, stride);
        let drop = -lift - up * SKIN;
        let landing = self.nearby.sweep(self.capsule(), drop, 0.0).filter(|hit| {
            let is_top = || self.step_top(hit).is_some_and(|top| top <= highest);
            is_low(hit) && (self.is_walkable(hit.touch.normal) || is_top())
        });
        match landing {
            Some(hit) if (self.at - stopped).dot(stride) > 0.01 * stride.length_squared() => {
                self.at += drop * hit.share;
                Some(over)
            }
            _ => {
                self.at = stopped;
                None
            }
        }
    }

    /// The height that a step is measured from. On a ramp, the floor at the foot of the step is
    /// higher than the point that the character stands on.
    fn floor_at(&self, edge: &Hit) -> Option<f32> {
        let (up, ground) = (self.motor.up, self.motor.ground()?);
        let point = ground.point - self.motor.centre;
        let rise = -across(edge.touch.point - point, up).dot(ground.normal) / up.dot(ground.normal);
        if rise < TOLERANCE {
            return Some(point.dot(up));
        }
        // The ramp may end before the step does.
        let before = across(edge.touch.normal, up).normalize_or_zero() * (2.0 * SKIN);
        let from = point + across(edge.touch.point - point, up) + before + up * (rise + 2.0 * SKIN);
        let dot = Capsule { foot: from, head: from, radius: 0.0 };
        let found = self.nearby.sweep(dot, -up * (rise + SKIN), 0.0);
        let found = found.filter(|floor| self.is_walkable(floor.touch.normal));
        let uphill = -across(ground.normal, up) / up.dot(ground.normal);
        let height = found.map(|floor| floor.touch.point.dot(up) - before.dot(uphill));
        Some(height.unwrap_or(f32::MIN).max(point.dot(up)))
    }

    /// How far `point` is above a floor. A ramp is taken to go on until it is under the point.
    pub fn height_over(&self, point: Vec3, floor: &Touch) -> f32 {
        let (up, offset) = (self.motor.up, point - floor.point);
        match self.is_walkable(floor.normal) {
            true => offset.dot(up).min(offset.dot(floor.normal) / up.dot(floor.normal)),
            false => offset.dot(up),
        }
    }

    /// Whether these faces together stop a fall.
    pub fn is_held_by(&self, touches: &[(usize, Touch)]) -> bool {
        let walls = touches.iter().map(|(_, touch)| Plane { normal: touch.normal, least: 0.0 });
        let slip = nearest_allowed(-self.motor.up, &walls.collect::<Planes>()).unwrap_or_default();
        slip.length() < self.settings.max_slope.portable_sin()
    }

    /// Whether there is ground beyond a steep contact, within a step above the feet.
    pub fn is_shallow(&self, edge: &Hit) -> bool {
        let feet = self.capsule().height_above(Vec3::ZERO, self.motor.up);
        self.step_top(edge).is_some_and(|top| top - feet <= self.settings.step_height + TOLERANCE)
    }

    /// The height of the ground just beyond a steep contact, if there is any.
    pub fn step_top(&self, hit: &Hit) -> Option<f32> {
        let (up, edge) = (self.motor.up, hit.touch.point);
        if hit.touch.normal.dot(up) < 0.01 {
            return None;
        }
        let inward = -across(hit.touch.normal, up).try_normalize()?;
        let headroom = 2.0 * self.settings.step_height;
        let motion = -up * (headroom + PROBE_SPACING);
        for probe in 1..=PROBES {
            let from = edge + inward * (PROBE_SPACING * f32::from(probe)) + up * headroom;
            let dot = Capsule { foot: from, head: from, radius: 0.0 };
            let Some(top) = self.nearby.sweep(dot, motion, 0.0) else {
                // Nothing just behind the edge means a thin rail, which is its own top.
                return (probe == 1).then_some(edge.dot(up));
            };
            if (top.touch.point - edge).dot(up) > self.settings.step_height {
                return None;
            }
            if self.is_walkable(top.touch.normal) {
                return Some(top.touch.point.dot(up).max(edge.dot(up)));
            }
        }
        None
    }

    /// Whether there is something to stand on within a step below `top`, clear of the edge.
    pub fn has_floor(&self, edge: &Hit, top: f32) -> bool {
        let (up, capsule) = (self.motor.up, self.capsule());
        let outward = across(edge.touch.normal, up);
        let clear =
            outward.normalize_or_zero() * (capsule.radius * (1.0 - outward.length()) + 3.0 * SKIN);
        let corner = edge.touch.point + up * (top - edge.touch.point.dot(up));
        let depth =
            self.settings.step_height + SKIN + capsule.radius * self.max_gradient().min(1.0);
        let below = self.nearby.sweep(capsule.moved(clear), -up * depth, 0.0);
        below.is_some_and(|floor| {
            let is_flat = self.is_walkable(floor.touch.normal);
            self.height_over(corner, &floor.touch) <= self.settings.step_height + TOLERANCE
                && (is_flat || self.step_top(&floor).is_some())
        })
    }
}
