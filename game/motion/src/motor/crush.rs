//! Being squeezed between something that moves and something else.
//!
//! The character is never pushed into the solid that stands still. It stays where it is, and
//! ignores the crusher until they no longer overlap.

use super::{
    Event,
    collision::{SlideRequest, SlideResult},
    planes::Plane,
    step::Step,
};
use crate::{math::Vec3, solids::BodyType};

/// An overlap that is allowed before a character counts as crushed.
pub(super) const CRUSH_DEPTH: f32 = 0.03;

impl Step<'_> {
    /// Slides among kinematic solids. If they leave no room, continues without the crusher.
    pub fn slide_or_crush(&mut self, slide: SlideRequest) -> SlideResult {
        let result = self.slide(&slide, |_, _| false);
        if let Some(left) = result.stuck_at
            && self.crush_by(&result)
            && self.motor.ground().is_some()
        {
            let rest = SlideRequest {
                motion: slide.motion * left,
                ballistic: slide.ballistic * left,
                time_left: slide.time_left * left,
                floor: slide.floor.map(|floor| Plane { least: floor.least * left, ..floor }),
            };
            self.slide(&rest, |_, _| false);
        }
        result
    }

    /// Looks for a crusher among the ground and what stopped a slide.
    pub fn crush_by(&mut self, result: &SlideResult) -> bool {
        let ground = self.motor.ground().and_then(|ground| {
            let piece = self.nearby.pieces.iter().position(|piece| piece.part == ground.part)?;
            Some((piece, ground.normal))
        });
        self.crush(result.hits.iter().map(|hit| (hit.piece, hit.touch.normal)).chain(ground))
    }

    /// Takes as the crusher whichever of these pieces, each with its normal, is closing in fastest.
    /// Returns whether there was one.
    pub fn crush(&mut self, pressing: impl Iterator<Item = (usize, Vec3)>) -> bool {
        let pieces = &self.nearby.pieces;
        let with_field = self.motor.field_velocity * self.dt;
        let crusher = pressing
            .map(|(piece, normal)| (&pieces[piece], normal))
            .filter(|(piece, _)| piece.body_type == BodyType::Kinematic)
            .map(|(piece, normal)| (piece, (piece.shift - with_field).dot(normal)))
            .filter(|(_, closing)| *closing > 1e-5)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((piece, _)) = crusher else {
            return false;
        };
        let part = piece.part;
        if piece.one_way.is_some() {
            self.motor.one_way.drop_through(part);
        } else {
            if self.motor.crushers.is_empty() {
                self.report.events.push(Event::Crushed(part));
            }
            // A fifth crusher at once is still disabled below, for this tick.
            let _ = self.motor.crushers.try_push(part);
        }
        // Hits refer to pieces by index, so these are disabled rather than removed.
        for piece in self.nearby.pieces.iter_mut().filter(|piece| piece.part == part) {
            piece.disable();
        }
        if self.motor.ground().is_some_and(|ground| ground.part == part) {
            self.motor.leave_ground();
        }
        true
    }

    /// Forgets the crushers that no longer overlap, and removes the pieces of the others.
    pub fn filter_crushers(&mut self) {
        if self.motor.crushers.is_empty() {
            return;
        }
        let capsule = self.capsule();
        let (crushers, pieces) = (&mut self.motor.crushers, &mut self.nearby.pieces);
        crushers.retain(|part| {
            let mut own = pieces.iter().filter(|piece| piece.part == *part);
            own.any(|piece| piece.start.gap.min(piece.convex.touch(&capsule).gap) < 0.0)
        });
        pieces.retain(|piece| !crushers.contains(&piece.part));
    }
}
