//! Working out the throw that lands on a target, through whatever fields lie between.

use crate::{
    gravity::{Crossing, Fields, Gravity, GravitySource},
    math::{Mat3, PortableMath, Vec3},
};

/// A throw that misses by less than this is a hit.
const HIT_DISTANCE: f32 = 0.01;
/// The change of velocity with which the effect of aiming differently is measured, in m/s.
const PROBE_VELOCITY: f32 = 0.05;

/// A flight of a whole number of ticks, with nothing in the way.
pub(super) struct Flight<'a> {
    /// Where the body's centre starts.
    pub start: Vec3,
    /// What pulls the body.
    pub gravity_source: GravitySource,
    /// The fields as they stand at the start and after each tick. The last entry serves from then
    /// on, so one is enough where nothing moves.
    pub fields: &'a [&'a Fields],
    /// How many ticks the flight lasts.
    pub ticks: usize,
    /// The length of a tick.
    pub dt: f32,
}

/// The best throw that was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throw {
    /// The velocity to leave with.
    pub velocity: Vec3,
    /// How far from the target the flight ends.
    pub miss: f32,
}

impl Flight<'_> {
    /// Where the centre is after each tick. This is the arithmetic of a motor that is not steered.
    pub fn path(&self, velocity: Vec3) -> impl Iterator<Item = Vec3> {
        let fields_at = |tick: usize| self.fields[tick.min(self.fields.len() - 1)];
        let (mut at, mut velocity, mut current) = (self.start, velocity, None);
        let mut last: Option<Gravity> = None;
        (0..self.ticks).map(move |tick| {
            let (now, next) = (fields_at(tick), fields_at(tick + 1));
            let gravity = now.sample(at, self.gravity_source, current);
            current = gravity.field;
            velocity += match last.replace(gravity) {
                Some(old) if old.field != gravity.field => now.crossing_correction(Crossing {
                    source: self.gravity_source,
                    old,
                    new: gravity,
                    sampled_at: at,
                    at,
                    velocity: velocity - now.shift(current) / self.dt,
                }),
                Some(old) => (gravity.acceleration - old.acceleration) * (self.dt / 2.0),
                None => Vec3::ZERO,
            };
            velocity += (next.shift(current) - now.shift(current)) / self.dt;
            at += (velocity + gravity.acceleration * (self.dt / 2.0)) * self.dt;
            velocity += gravity.acceleration * self.dt;
            at
        })
    }

    /// The throw that ends nearest to `target`. Of several that hit, it prefers one that leaves
    /// along `up` rather than through the ground.
    pub fn aim(&self, target: Vec3, up: Vec3) -> Throw {
        let time = self.ticks as f32 * self.dt;
        let straight = (target - self.start) / time;
        let gravity = self.fields[0].sample(self.start, self.gravity_source, None);
        let rise = up * gravity.acceleration.length().max(1.0) * time / 2.0;
        let carried = self.fields[0].shift(gravity.field);
        let cost = |throw: &Throw| {
            let is_downward = (throw.velocity - carried / self.dt).dot(up) < 0.0;
            throw.miss + if is_downward { 1.0 } else { 0.0 }
        };
        let mut best = self.refine(straight + rise, target);
        for share in [2.0, 0.5, 0.0, 3.0] {
            if cost(&best) <= HIT_DISTANCE {
                break;
            }
            let other = self.refine(straight + rise * share, target);
            best = if cost(&other) < cost(&best) { other } else { best };
        }
        best
    }

    /// Newton's method, with shorter steps where the border of a field makes a whole one worse.
    fn refine(&self, guess: Vec3, target: Vec3) -> Throw {
        let error = |velocity: Vec3| self.path(velocity).last().unwrap_or(self.start) - target;
        let throw = |velocity: Vec3| Throw { velocity, miss: error(velocity).length() };
        let mut best = throw(guess);
        for _ in 0..24 {
            if best.miss <= HIT_DISTANCE {
                break;
            }
            let slope = |axis: Vec3| {
                (error(best.velocity + axis * PROBE_VELOCITY)
                    - error(best.velocity - axis * PROBE_VELOCITY))
                    / (2.0 * PROBE_VELOCITY)
            };
            let slopes = Mat3::from_cols(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z));
            if slopes.determinant().abs() < 1e-9 {
                break;
            }
            let change = slopes.inverse() * error(best.velocity);
            let mut tries =
                (0..7).map(|halved| throw(best.velocity - change * 0.5f32.portable_powi(halved)));
            let Some(better) = tries.find(|other| other.miss < best.miss) else {
                break;
            };
            best = better;
        }
        best
    }
}
