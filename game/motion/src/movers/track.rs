//! The motions that a mover can make, each a function of time.

use crate::math::{PortableMath, Quat, Vec3};
use std::f64::consts::{PI, TAU};

/// Straight-line travel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shuttle {
    /// On the mover's own axes.
    pub velocity: Vec3,
    /// How far each axis goes to the far end.
    pub distance: f32,
    /// Whether it turns back there when it runs freely, rather than going on for ever.
    pub turns_back: bool,
    /// Seconds added to the clock.
    pub phase: f32,
}

impl Shuttle {
    /// How far the mover is from its start at `time`, on its own axes.
    pub fn offset(&self, time: f64) -> Vec3 {
        self.velocity.map(|velocity| {
            let travelled = f64::from(velocity.abs()) * (time + f64::from(self.phase));
            let far = f64::from(self.distance);
            let out = if self.turns_back { there_and_back(travelled, far) } else { travelled };
            out as f32 * velocity.signum()
        })
    }

    /// The same for a mover that waits at the far end. It has no phase.
    pub(super) fn offset_one_way(&self, time: f64) -> Vec3 {
        let out = |velocity: f32| (f64::from(velocity.abs()) * time).min(self.distance.into());
        self.velocity.map(|velocity| out(velocity) as f32 * velocity.signum())
    }

    /// When the slowest axis that moves gets to the far end.
    pub(super) fn far_end(&self) -> f64 {
        let speeds = self.velocity.abs().to_array().into_iter().filter(|speed| *speed > 1e-4);
        speeds.map(|speed| f64::from(self.distance) / f64::from(speed)).fold(0.0, f64::max)
    }

    /// The end that it comes to as its clock goes from `from` to `to`.
    pub(super) fn arrival(&self, from: f64, to: f64, is_one_way: bool) -> Option<usize> {
        let far = Some(self.far_end()).filter(|far| *far > 0.0 && from != to)?;
        if is_one_way {
            return [to <= 0.0, to >= far && from < far].into_iter().position(|is_there| is_there);
        }
        let [before, after] = [from, to].map(|it| ((it + f64::from(self.phase)) / far).floor());
        (self.turns_back && after > before).then_some(after.rem_euclid(2.0) as usize)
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
    /// In the order visited, from the start back to the start.
    stops: Vec<Stop>,
    /// The time of its arrival at the last waypoint.
    far_end: f64,
    pause: f64,
    easing: f64,
    phase: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    /// The time of leaving.
    leaves: f64,
    offset: Vec3,
    /// 0 for the start, and from 1 for the waypoints.
    number: usize,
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
        let way_out = (1..).zip(waypoints.iter().copied()).collect::<Vec<_>>();
        let way_back = if timing.is_loop { &[][..] } else { &way_out };
        let order = way_out.iter().chain(way_back.iter().rev()).chain([&(0, Vec3::ZERO)]);
        let (pause, mut far_end) = (f64::from(timing.pause), 0.0);
        let mut last = Stop { leaves: 0.0, offset: Vec3::ZERO, number: 0 };
        let mut stops = vec![last];
        for (visit, &(number, offset)) in order.enumerate() {
            let distance = offset.distance(last.offset);
            if distance > 1e-3 {
                let leaves = last.leaves + (f64::from(distance / timing.speed) + pause);
                last = Stop { leaves, offset, number };
                stops.push(last);
                if visit < waypoints.len() {
                    far_end = leaves - pause;
                }
            }
        }
        Self { stops, far_end, pause, easing: timing.easing.into(), phase: timing.phase.into() }
    }

    /// How far the mover is from its start at `time`.
    pub fn offset(&self, time: f64) -> Vec3 {
        self.period().map_or(Vec3::ZERO, |it| self.offset_at((time + self.phase).rem_euclid(it)))
    }

    /// The same for a mover that waits at the last waypoint. It has no phase.
    pub(super) fn offset_one_way(&self, time: f64) -> Vec3 {
        self.period().map_or(Vec3::ZERO, |_| self.offset_at(time.min(self.far_end)))
    }

    pub(super) fn far_end(&self) -> f64 {
        self.far_end
    }

    /// The stop that it comes to as its clock goes from `from` to `to`.
    pub(super) fn arrival(&self, from: f64, to: f64, is_one_way: bool) -> Option<usize> {
        let period = self.period()?;
        let is_reached = |stop: &&Stop| {
            let arrives = stop.leaves - self.pause;
            if to < from {
                (to..from).contains(&stop.leaves)
            } else if is_one_way {
                stop.leaves > 0.0 && from < arrives && arrives <= to
            } else {
                let lap = |time: f64| ((time + self.phase - arrives) / period).floor();
                stop.leaves > 0.0 && lap(to) > lap(from)
            }
        };
        self.stops.iter().find(is_reached).map(|stop| stop.number)
    }

    fn period(&self) -> Option<f64> {
        self.stops[1..].last().map(|stop| stop.leaves)
    }

    fn offset_at(&self, time: f64) -> Vec3 {
        let next = self.stops.partition_point(|it| it.leaves <= time);
        let next = next.clamp(1, self.stops.len() - 1);
        let Stop { leaves: left, offset: from, .. } = self.stops[next - 1];
        let Stop { leaves, offset: to, .. } = self.stops[next];
        let steady = ((time - left) / (leaves - self.pause - left)).min(1.0);
        let swung = (1.0 - (steady * PI).portable_cos()) / 2.0;
        from.lerp(to, (steady + (swung - steady) * self.easing) as f32)
    }
}

fn there_and_back(travelled: f64, far: f64) -> f64 {
    far - (travelled.rem_euclid(2.0 * far) - far).abs()
}
