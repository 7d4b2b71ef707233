//! The way that a cable takes: a string pulled tight round the planets, and then raised in an arch.

use crate::{mesh::Vec3, planet::Ground};
use fyrox::core::algebra::Isometry3;

/// A path has this many points. The shader has the same number.
pub(super) const POINTS: usize = 33;
/// The height of the arch for each metre of the way, and at most, in metres.
const ARCH: f32 = 0.12;
const HIGHEST_ARCH: f32 = 3.0;
/// The arch leans this far to one side for each metre that it rises. An upright one would hide the
/// target from a player who walks straight to it.
const LEAN: f32 = 0.9;
/// Within about this many metres of a planet, the arch rises along the planet's own up.
const NEAR: f32 = 6.0;
/// An end that is deeper than this in a planet, in metres, is in a cave or under a wider field.
const DEEPEST_END: f32 = 1.5;
const TIGHTENINGS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct End {
    pub point: Vec3,
    pub up: Vec3,
}

pub(super) struct Obstacle<'a> {
    pub pose: Isometry3<f32>,
    pub ground: &'a Ground,
}

impl Obstacle<'_> {
    fn height(&self, point: Vec3) -> f32 {
        self.ground.height(self.pose.inverse_transform_point(&point.into()).coords)
    }

    fn up(&self, point: Vec3) -> Vec3 {
        self.pose * self.ground.up(self.pose.inverse_transform_point(&point.into()).coords)
    }
}

pub(super) fn between(ends: [End; 2], obstacles: &[Obstacle]) -> [Vec3; POINTS] {
    let [from, to] = ends;
    let length = (to.point - from.point).norm();
    let in_reach = obstacles.iter().filter_map(|obstacle| {
        let heights = ends.map(|end| obstacle.height(end.point));
        let lowest = heights[0].min(heights[1]);
        (lowest > -DEEPEST_END && lowest < length + NEAR).then_some((obstacle, heights))
    });
    let in_reach: Vec<_> = in_reach.collect();
    let share = |index: usize| index as f32 / (POINTS - 1) as f32;
    // The string keeps to the height of its ends, and climbs over the hills as it leaves them.
    let push_out = |point: Vec3, index: usize| {
        in_reach.iter().fold(point, |point, (obstacle, heights)| {
            let (share, relief) = (share(index), obstacle.ground.relief);
            let [first, last] = heights.map(|height| height.min(relief + 1.0));
            let hills = relief.min(ARCH * length) * 4.0 * share * (1.0 - share);
            let floor = (first + (last - first) * share + hills).min(relief + 1.0);
            point + obstacle.up(point) * (floor - obstacle.height(point)).max(0.0)
        })
    };

    let mut points = [from.point; POINTS];
    points[POINTS - 1] = to.point;
    // Between opposite poles, every way round is as short. This picks one.
    let aside = (to.point - from.point).cross(&Vec3::new(0.48, 0.6, 0.64)) * 1e-3;
    for step in (0..(POINTS - 1).ilog2()).rev().map(|level| 1 << level) {
        for index in (step..POINTS).step_by(2 * step) {
            let pair = [points[index - step], points[index + step]];
            let middle = pair[0].lerp(&pair[1], 0.5);
            // Deep in a planet, the higher of the pair would draw the middle to its own side.
            let inside = in_reach.iter().find(|(obstacle, _)| obstacle.height(middle) < 0.0);
            let middle = inside.map_or(middle, |(obstacle, _)| {
                let [first, last] = pair.map(|it| it - obstacle.up(it) * obstacle.height(it));
                first.lerp(&last, 0.5)
            });
            let nudge = if 2 * step + 1 == POINTS { aside } else { Vec3::zeros() };
            points[index] = push_out(middle + nudge, index);
        }
    }
    for index in (0..TIGHTENINGS).flat_map(|_| 1..POINTS - 1) {
        points[index] = push_out(points[index - 1].lerp(&points[index + 1], 0.5), index);
    }

    let arch = (ARCH * length).min(HIGHEST_ARCH);
    std::array::from_fn(|index| {
        let (point, share) = (points[index], share(index));
        let up = in_reach.iter().fold(from.up.lerp(&to.up, share), |up, (obstacle, _)| {
            let far = obstacle.height(point) / NEAR;
            up.lerp(&obstacle.up(point), 1.0 / (1.0 + far * far * far * far))
        });
        let along = points[(index + 1).min(POINTS - 1)] - points[index.saturating_sub(1)];
        let side = along.try_normalize(1e-6).unwrap_or_default().cross(&up);
        point + (up + side * LEAN) * arch * 4.0 * share * (1.0 - share)
    })
}
