//! Being squeezed between something that moves and something else.
//!
//! One of the two has to give, and it is never the one that stands still: the character stays
//! where it is and the crusher stops pushing until it has let go.

use super::{Event, step::Step};
use crate::{math::Vec3, solids::Mobility};

/// An overlap that a character puts up with before it counts as crushed.
pub(super) const SQUEEZE: f32 = 0.03;

impl Step<'_> {
    /// Blames whichever of these pieces, each with its normal, is closing in fastest. Returns
    /// whether there was one.
    pub fn crush(&mut self, pressing: impl Iterator<Item = (usize, Vec3)>) -> bool {
        let pieces = &self.nearby.pieces;
        let with_field = self.motor.field_velocity * self.dt;
        let crusher = pressing
            .map(|(piece, normal)| (&pieces[piece], normal))
            .filter(|(piece, _)| piece.mobility == Mobility::Moving)
            .map(|(piece, normal)| (piece, (piece.shift - with_field).dot(normal)))
            .filter(|(_, closing)| *closing > 1e-5)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((piece, _)) = crusher else {
            return false;
        };
        let part = piece.part;
        if piece.one_way.is_some() {
            self.motor.ledges.drop_through(part);
        } else {
            if self.motor.crushers.is_empty() {
                self.report.tell(Event::Crushed(part));
            }
            // A fifth crusher at once is still set aside below, for this tick.
            let _ = self.motor.crushers.try_push(part);
        }
        // Hits refer to pieces by index, so these are disarmed rather than removed.
        self.nearby.pieces.iter_mut().filter(|p| p.part == part).for_each(|p| p.disarm());
        if self.motor.ground.is_some_and(|ground| ground.part == part) {
            self.motor.leave_ground();
        }
        true
    }

    /// Forgets the crushers that have let go, and sets the others aside.
    pub fn sort_out_crushers(&mut self) {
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
