//! Collide and slide, and depenetration.

use super::{
    planes::{Plane, Planes, nearest_allowed},
    step::Step,
};
use crate::{
    math::{Vec3, across},
    solids::{BodyType, Hit, Piece, SKIN, Touch},
};
use arrayvec::ArrayVec;

/// The most surfaces that one slide is deflected by.
const MAX_HITS: usize = 7;
/// Overlaps are undone at this speed, in m/s, so that a character is not launched.
const DEPENETRATION_SPEED: f32 = 4.0;
/// The most that one depenetration moves a character when little or no time passes.
const MIN_DEPENETRATION: f32 = 0.06;
/// An error in the skin this small is left alone. Fixing rounding errors would creep down slopes.
pub(super) const DEAD_BAND: f32 = 5e-4;
/// A way out that is this many times longer than the push that needs it means a wedge: no way out.
pub(super) const WEDGE: f32 = 6.0;

/// What a slide is asked to do.
pub(super) struct SlideRequest {
    pub motion: Vec3,
    /// The part of `motion` that may run up a steep face. Walking may not.
    pub ballistic: Vec3,
    /// The share of the tick that it spans.
    pub time_left: f32,
    /// The ground, and how far along its normal the motion must go at least.
    pub floor: Option<Plane>,
}

/// What a slide met.
#[derive(Default)]
pub(super) struct SlideResult {
    pub hits: ArrayVec<Hit, MAX_HITS>,
    /// The hit that ended it early, and the share of the tick then left.
    pub landing: Option<(Hit, f32)>,
    /// The share of the slide that was left when the planes allowed no motion.
    pub stuck_at: Option<f32>,
}

impl Step<'_> {
    /// Moves the capsule, sliding along what it meets, until the motion ends or a hit `lands`.
    pub fn slide(
        &mut self,
        slide: &SlideRequest,
        lands: impl Fn(&Self, &Hit) -> bool,
    ) -> SlideResult {
        let mut result = SlideResult::default();
        let mut planes: Planes = slide.floor.into_iter().collect();
        // Motions and planes are for the whole slide; `left` is the share of it still to go.
        let (mut motion, mut left) = (slide.motion, 1.0);
        let is_on_foot = self.motor.ground().is_some();
        while !result.hits.is_full() {
            let time_left = slide.time_left * left;
            // A flight has been solved against the simulated bodies already.
            let is_solid = |piece: &Piece| is_on_foot || !piece.is_simulated;
            let hit = self.nearby.sweep_among(self.capsule(), motion * left, time_left, is_solid);
            let Some(hit) = hit else {
                self.at += motion * left;
                break;
            };
            self.at += motion * left * hit.share;
            left *= 1.0 - hit.share;
            result.hits.push(hit);
            if lands(self, &hit) {
                result.landing = Some((hit, slide.time_left * left));
                break;
            }
            let normal = hit.touch.normal;
            let push = self.nearby.pieces[hit.piece].push() * slide.time_left;
            planes.push(Plane { normal, least: push.dot(normal) });
            if let Some(normal) = self.as_wall(normal) {
                let least = push.dot(normal).min(slide.ballistic.dot(normal));
                planes.push(Plane { normal, least });
            }
            let demand = planes.iter().map(|plane| plane.least - slide.motion.dot(plane.normal));
            let furthest = WEDGE * demand.fold(0.0, f32::max) + slide.motion.length();
            match nearest_allowed(slide.motion, &planes) {
                Some(allowed) if allowed.distance(slide.motion) <= furthest => motion = allowed,
                _ => {
                    result.stuck_at = Some(left);
                    break;
                }
            }
        }
        result
    }

    /// The upright wall that a steep face amounts to for a walker, who may not climb it.
    pub fn as_wall(&self, normal: Vec3) -> Option<Vec3> {
        let is_steep = normal.dot(self.motor.up) > 1e-3 && !self.is_walkable(normal);
        across(normal, self.motor.up).try_normalize().filter(|_| is_steep)
    }

    /// Reports what a slide met, and takes from the walking velocity whatever went into a wall.
    pub fn clip_walk_velocity(&mut self, hits: &[Hit]) {
        let mut walls = Planes::new();
        for hit in hits {
            self.report.add_contact(self.contact(hit));
            let lean = across(hit.touch.normal, self.motor.up);
            let is_overhead = lean.length() < 0.5;
            if !self.is_walkable(hit.touch.normal) && !is_overhead {
                let normal = lean.normalize();
                let room = (self.velocity_of(hit.piece) - self.motor.momentum).dot(normal);
                walls.push(Plane { normal, least: room.min(0.0) });
            }
        }
        self.motor.walk_velocity =
            nearest_allowed(self.motor.walk_velocity, &walls).unwrap_or_default();
    }

    pub fn velocity_of(&self, piece: usize) -> Vec3 {
        if self.dt > 0.0 { self.nearby.pieces[piece].shift / self.dt } else { Vec3::ZERO }
    }

    /// Restores the skin between the capsule and everything round it.
    pub fn depenetrate(&mut self) {
        if self.nearby.touching(self.capsule(), SKIN - DEAD_BAND).next().is_none() {
            return;
        }
        let pushes = self.nearby.pieces.iter().map(|piece| piece.push().length());
        let limit =
            (DEPENETRATION_SPEED * self.dt).max(MIN_DEPENETRATION) + pushes.fold(0.0, f32::max);
        // A second round is needed only after a crusher has been disabled.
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
            if let Some(way) = relaxed(0.0).or_else(|| relaxed(super::crush::CRUSH_DEPTH)) {
                self.at += way.clamp_length_max(limit);
                return;
            }
            let pressing = touches.iter().filter(|(_, touch)| touch.gap < SKIN + DEAD_BAND);
            if !self.crush(pressing.map(|(piece, touch)| (*piece, touch.normal))) {
                return self.leave_solid(&touches, limit);
            }
        }
    }

    /// The deepest touches within `reach` that the character must give way to.
    pub fn touches(&self, reach: f32) -> ArrayVec<(usize, Touch), 16> {
        let mut touches = ArrayVec::<(usize, Touch), 16>::new();
        for (piece, mut touch) in self.nearby.touching(self.capsule(), reach) {
            // An overlap with a dynamic body is undone by the exchange, in which the lighter yields.
            let Piece { part, body_type, is_simulated, .. } = self.nearby.pieces[piece];
            let is_ground = self.motor.ground().is_some_and(|it| it.part.solid == part.solid);
            let is_exchanged = is_simulated || (body_type == BodyType::Dynamic && self.dt == 0.0);
            if is_exchanged && !(is_ground && self.is_walkable(touch.normal)) {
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

    /// With no way out of all overlaps, leaves the solid that the capsule's axis is inside.
    fn leave_solid(&mut self, touches: &[(usize, Touch)], limit: f32) {
        let deepest = touches.iter().map(|(_, touch)| touch).min_by(|a, b| a.gap.total_cmp(&b.gap));
        if let Some(touch) = deepest.filter(|touch| touch.gap < -0.9 * self.settings.radius) {
            self.at += touch.normal * limit;
        }
    }
}
