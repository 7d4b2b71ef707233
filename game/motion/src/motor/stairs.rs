//! Telling a step from a wall, and climbing it.
//!
//! A capsule meets the edge of a step with a steep normal, just as it meets a steep slope. They
//! differ in that a step has ground on top, no more than a step's height above the ground below.

use super::{collision::SlideResult, step::Step};
use crate::{
    math::{Vec3, across},
    solids::{Capsule, Hit, SKIN},
};

/// A step may be this much taller than the limit, so that one built at the limit is climbed.
const TOLERANCE: f32 = 0.005;
/// The spacing of the probes that look for the top of a step.
const PROBE_SPACING: f32 = 0.04;
/// How many are tried. More than one finds the top of a rounded kerb.
const PROBES: u8 = 6;

impl Step<'_> {
    /// Tries `stride` again from `start`, over whatever stopped `result`, and keeps the better.
    pub fn climb(
        &mut self,
        start: Vec3,
        stride: Vec3,
        result: &SlideResult,
    ) -> Option<SlideResult> {
        let (up, stopped) = (self.motor.up, self.at);
        let floor = (self.motor.ground()?.point - self.motor.centre).dot(up);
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
        let lowest = top - self.settings.step_height - TOLERANCE;
        let below =
            self.nearby.sweep(capsule.moved(clear), -up * (self.settings.step_height + SKIN), 0.0);
        below.is_some_and(|floor| {
            let is_flat = self.is_walkable(floor.touch.normal);
            floor.touch.point.dot(up) >= lowest && (is_flat || self.step_top(&floor).is_some())
        })
    }
}
