//! Sliding along what is in the way, and easing out of overlaps.

use super::{
    planes::{Plane, Planes, nearest_allowed},
    step::Step,
};
use crate::{
    math::{Vec3, across},
    solids::{Hit, Mobility, SKIN, Touch},
};
use arrayvec::ArrayVec;

/// The most things that one slide turns aside at.
const MAX_HITS: usize = 7;
/// Overlaps are undone at this speed, in m/s, so that a character is eased out and not launched.
const EASE_OUT: f32 = 4.0;
/// The most that one settling moves a character when little or no time passes.
const LEAST_EASING: f32 = 0.06;
/// An error in the skin this small is left alone. Mending rounding errors would creep down slopes.
pub(super) const DEAD_BAND: f32 = 5e-4;
/// A way out that is this many times longer than the push that asks for it is a wedge, not a way.
pub(super) const WEDGE: f32 = 6.0;
/// A loose body that comes on faster than this, in m/s, is left to the physics solver.
const INCOMING: f32 = 0.5;

/// What a slide is asked to do.
pub(super) struct Slide {
    pub motion: Vec3,
    /// The part of `motion` that may run up a steep face. Legs cannot.
    pub thrown: Vec3,
    /// The share of the tick that it spans.
    pub time_left: f32,
    /// The ground, and how far along its normal the motion must go at least.
    pub floor: Option<Plane>,
}

/// What a slide met.
#[derive(Default)]
pub(super) struct Slid {
    pub hits: ArrayVec<Hit, MAX_HITS>,
    /// The hit that ended it early, and the share of the tick then left.
    pub landing: Option<(Hit, f32)>,
    /// The share of it that was still to go when no motion was left that everything allowed.
    pub jammed_with: Option<f32>,
}

impl Step<'_> {
    /// Moves as far as it can, turning along what it meets, until it meets a hit that `lands`.
    pub fn slide(&mut self, slide: &Slide, lands: impl Fn(&Self, &Hit) -> bool) -> Slid {
        let mut slid = Slid::default();
        let mut planes: Planes = slide.floor.into_iter().collect();
        // Motions and planes are for the whole slide; `left` is the share of it still to go.
        let (mut motion, mut left) = (slide.motion, 1.0);
        while !slid.hits.is_full() {
            let time_left = slide.time_left * left;
            let Some(hit) = self.nearby.sweep(self.capsule(), motion * left, time_left) else {
                self.at += motion * left;
                break;
            };
            self.at += motion * left * hit.share;
            left *= 1.0 - hit.share;
            slid.hits.push(hit);
            if lands(self, &hit) {
                slid.landing = Some((hit, slide.time_left * left));
                break;
            }
            let normal = hit.touch.normal;
            let push = self.nearby.pieces[hit.piece].push() * slide.time_left;
            planes.push(Plane { normal, least: push.dot(normal) });
            if let Some(normal) = self.as_wall(normal) {
                let least = push.dot(normal).min(slide.thrown.dot(normal));
                planes.push(Plane { normal, least });
            }
            let demand = planes.iter().map(|plane| plane.least - slide.motion.dot(plane.normal));
            let furthest = WEDGE * demand.fold(0.0, f32::max) + slide.motion.length();
            match nearest_allowed(slide.motion, &planes) {
                Some(allowed) if allowed.distance(slide.motion) <= furthest => motion = allowed,
                _ => {
                    slid.jammed_with = Some(left);
                    break;
                }
            }
        }
        slid
    }

    /// The upright wall that a steep face amounts to for a walker, who may not climb it.
    pub fn as_wall(&self, normal: Vec3) -> Option<Vec3> {
        let is_steep = normal.dot(self.motor.up) > 1e-3 && !self.is_walkable(normal);
        across(normal, self.motor.up).try_normalize().filter(|_| is_steep)
    }

    /// Reports what a slide met, and takes from the stride whatever went into a wall.
    pub fn bump(&mut self, hits: &[Hit]) {
        let mut walls = Planes::new();
        for hit in hits {
            self.report.touch(self.contact(hit));
            let lean = across(hit.touch.normal, self.motor.up);
            let is_overhead = lean.length() < 0.5;
            if !self.is_walkable(hit.touch.normal) && !is_overhead {
                let normal = lean.normalize();
                let room = (self.velocity_of(hit.piece) - self.motor.momentum).dot(normal);
                walls.push(Plane { normal, least: room.min(0.0) });
            }
        }
        self.motor.stride = nearest_allowed(self.motor.stride, &walls).unwrap_or_default();
    }

    pub fn velocity_of(&self, piece: usize) -> Vec3 {
        if self.dt > 0.0 { self.nearby.pieces[piece].shift / self.dt } else { Vec3::ZERO }
    }

    /// Restores the skin between the capsule and everything round it.
    pub fn settle(&mut self) {
        if self.nearby.touching(self.capsule(), SKIN - DEAD_BAND).next().is_none() {
            return;
        }
        let pushes = self.nearby.pieces.iter().map(|piece| piece.push().length());
        let limit = (EASE_OUT * self.dt).max(LEAST_EASING) + pushes.fold(0.0, f32::max);
        // A second round is needed only after a crusher has been set aside.
        for _ in 0..2 {
            let touches = self.touches(SKIN + limit);
            let relaxed = |slack: f32| {
                let plane = |(_, touch): &(usize, Touch)| {
                    let depth = SKIN - touch.gap;
                    Plane { normal: touch.normal, least: depth.min((depth - slack).max(0.0)) }
                };
                let planes: Planes = touches.iter().map(plane).collect();
                let deepest = planes.iter().map(|plane| plane.least).fold(0.0, f32::max);
                nearest_allowed(Vec3::ZERO, &planes).filter(|way| way.length() <= WEDGE * deepest)
            };
            if let Some(way) = relaxed(0.0).or_else(|| relaxed(super::crush::SQUEEZE)) {
                self.at += way.clamp_length_max(limit);
                return;
            }
            let pressing = touches.iter().filter(|(_, touch)| touch.gap < SKIN + DEAD_BAND);
            if !self.crush(pressing.map(|(piece, touch)| (*piece, touch.normal))) {
                return self.dig_out(&touches, limit);
            }
        }
    }

    /// The deepest touches within `reach` that the character must give way to.
    pub fn touches(&self, reach: f32) -> ArrayVec<(usize, Touch), 16> {
        let mut touches = ArrayVec::<(usize, Touch), 16>::new();
        for (piece, mut touch) in self.nearby.touching(self.capsule(), reach) {
            let closing = (self.velocity_of(piece) - self.motor.momentum).dot(touch.normal);
            let is_loose = self.nearby.pieces[piece].mobility == Mobility::Loose;
            let may_be_incoming = closing > INCOMING || self.dt == 0.0;
            if is_loose && may_be_incoming && !self.is_walkable(touch.normal) {
                touch.gap = touch.gap.max(SKIN);
            }
            if touches.try_push((piece, touch)).is_err()
                && let Some(furthest) =
                    touches.iter_mut().max_by(|a, b| a.1.gap.total_cmp(&b.1.gap))
                && touch.gap < furthest.1.gap
            {
                *furthest = (piece, touch);
            }
        }
        touches
    }

    /// With no way out that suits everything, leaves whatever the capsule's very axis is inside.
    fn dig_out(&mut self, touches: &[(usize, Touch)], limit: f32) {
        let deepest = touches.iter().map(|(_, touch)| touch).min_by(|a, b| a.gap.total_cmp(&b.gap));
        if let Some(touch) = deepest.filter(|touch| touch.gap < -0.9 * self.settings.radius) {
            self.at += touch.normal * limit;
        }
    }
}
