//! The motions that a mover can make, each a function of time.

use crate::math::{PortableMath, Quat, Vec3};
use std::f64::consts::{PI, TAU};

/// Straight-line travel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shuttle {
    /// On the mover's own axes.
    pub velocity: Vec3,
    /// How far each axis goes before it turns back, unless it goes on for ever.
    pub distance: Option<f32>,
    /// Seconds added to the clock.
    pub phase: f32,
}

impl Shuttle {
    /// How far the mover is from its start at `time`, on its own axes.
    pub fn offset(&self, time: f64) -> Vec3 {
        self.velocity.map(|velocity| {
            let travelled = f64::from(velocity.abs()) * (time + f64::from(self.phase));
            let out = self.distance.map_or(travelled, |far| there_and_back(travelled, far.into()));
            out as f32 * velocity.signum()
        })
    }
}

/// Steady rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turning {
    /// Axis times radians a second.
    pub rate: Vec3,
    /// Seconds added to the clock.
    pub phase: f32,
}

impl Turning {
    /// How far the mover has turned at `time`.
    pub fn rotation(&self, time: f64) -> Quat {
        let (axis, rate) = self.rate.normalize_and_length();
        let angle = (f64::from(rate) * (time + f64::from(self.phase))).rem_euclid(TAU);
        let (sine, cosine) = (angle / 2.0).portable_sin_cos();
        Quat::from_vec4((axis * sine as f32).extend(cosine as f32))
    }
}

/// Travel from stop to stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Each stop in the order visited, from the start back to the start, with the time of leaving.
    stops: Vec<(f64, Vec3)>,
    pause: f64,
    easing: f64,
    phase: f64,
}

/// How a [`Path`] is travelled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathTiming {
    /// Mean speed between two stops.
    pub speed: f32,
    /// Seconds spent at each stop.
    pub pause: f32,
    /// From 0, for a steady speed, to 1, for one that rises and falls like a swing's.
    pub easing: f32,
    /// Seconds added to the clock.
    pub phase: f32,
    /// From the last stop, go straight to the start rather than back the same way.
    pub is_loop: bool,
}

impl Path {
    /// A path from the mover's start through `waypoints`, which are offsets from that start.
    pub fn new(waypoints: &[Vec3], timing: PathTiming) -> Self {
        let way_back = if timing.is_loop { &[][..] } else { waypoints };
        let order = waypoints.iter().chain(way_back.iter().rev()).chain([&Vec3::ZERO]);
        let pause = f64::from(timing.pause);
        let (mut time, mut last) = (0.0, Vec3::ZERO);
        let mut stops = vec![(time, last)];
        for &stop in order {
            if stop.distance(last) > 1e-3 {
                time += f64::from(stop.distance(last) / timing.speed) + pause;
                last = stop;
                stops.push((time, stop));
            }
        }
        Self { stops, pause, easing: timing.easing.into(), phase: timing.phase.into() }
    }

    /// How far the mover is from its start at `time`.
    pub fn offset(&self, time: f64) -> Vec3 {
        let [_, .., (period, _)] = self.stops[..] else {
            return Vec3::ZERO;
        };
        let time = (time + self.phase).rem_euclid(period);
        let next = self.stops.partition_point(|stop| stop.0 <= time).clamp(1, self.stops.len() - 1);
        let ((left, from), (leaves, to)) = (self.stops[next - 1], self.stops[next]);
        let steady = ((time - left) / (leaves - self.pause - left)).min(1.0);
        let swung = (1.0 - (steady * PI).portable_cos()) / 2.0;
        from.lerp(to, (steady + (swung - steady) * self.easing) as f32)
    }
}

fn there_and_back(travelled: f64, far: f64) -> f64 {
    far - (travelled.rem_euclid(2.0 * far) - far).abs()
}
