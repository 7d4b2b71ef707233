//! One-way platforms: which of them are solid to this character just now.

use super::step::Step;
use crate::{
    math::Vec3,
    solids::{Capsule, Convex, PartId, Piece},
};
use arrayvec::ArrayVec;

/// A character this far into a platform still counts as wholly above it.
const LEEWAY: f32 = 0.02;
/// A character that stood on a platform keeps it unless it sinks in further than this.
const FOOTHOLD: f32 = 0.15;
/// Pressing drop opens every platform within this distance, as the feet may be on several.
const UNDERFOOT: f32 = 0.06;

/// What a character remembers of the one-way platforms near it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ledges {
    /// It has been wholly above these, so they hold it even where its round foot dips past an edge.
    cleared: ArrayVec<PartId, 12>,
    /// It is dropping through these, and has not yet sunk in far enough to be past them.
    opened: ArrayVec<PartId, 8>,
}

impl Ledges {
    pub fn drop_through(&mut self, part: PartId) {
        if !self.opened.contains(&part) && !self.opened.is_full() {
            self.opened.push(part);
        }
    }

    /// Something else has caught the character, so a drop that was under way is over.
    pub fn close(&mut self) {
        self.opened.clear();
    }
}

impl Step<'_> {
    /// Removes the pieces of one-way platforms that the character passes through.
    pub fn sort_out_ledges(&mut self) {
        let capsule = self.capsule();
        let (motor, pieces) = (&mut *self.motor, &mut self.nearby.pieces);
        let ledges = || pieces.iter().filter(|piece| piece.one_way.is_some());
        let stands_on_one = ledges().any(|p| motor.ground.is_some_and(|g| g.part == p.part));
        if std::mem::take(&mut self.is_dropping) && stands_on_one {
            for piece in ledges().filter(|piece| piece.start.gap < UNDERFOOT) {
                motor.ledges.drop_through(piece.part);
            }
            motor.leave_ground();
        }

        let memory = &mut motor.ledges;
        memory.opened.retain(|part| {
            // Pieces are sorted nearest first.
            let nearest = ledges().find(|piece| piece.part == *part);
            nearest.is_some_and(|piece| (-2.0 * LEEWAY..UNDERFOOT).contains(&piece.start.gap))
        });
        let cleared = std::mem::take(&mut memory.cleared);
        let mut waded = ArrayVec::<PartId, 12>::new();
        pieces.retain(|piece| {
            let Some(up) = piece.one_way else { return true };
            let was_cleared = cleared.contains(&piece.part);
            let faces_up = match piece.convex {
                Convex::Triangle { normal, .. } => normal.dot(up) > 0.0,
                _ => true,
            };
            if !faces_up || !piece.blocks(&piece.start) || memory.opened.contains(&piece.part) {
                return false;
            }
            if piece.start.gap < -if was_cleared { FOOTHOLD } else { LEEWAY } {
                // With its feet in one triangle of a mesh, it must not be caught by the next. One
                // that crosses its body is another storey, and says nothing of the one underfoot.
                if piece.start.gap > -capsule.radius && !waded.contains(&piece.part) {
                    let _ = waded.try_push(piece.part);
                }
                return false;
            }
            let is_above = || is_wholly_above(&capsule.moved(piece.shift), piece, up);
            let is_solid = !waded.contains(&piece.part) && (was_cleared || is_above());
            if is_solid && !memory.cleared.contains(&piece.part) {
                // The nearest come first, and the rest can be judged afresh.
                let _ = memory.cleared.try_push(piece.part);
            }
            is_solid
        });
    }
}

fn is_wholly_above(capsule: &Capsule, piece: &Piece, up: Vec3) -> bool {
    let is_above = |normal| capsule.height_above(piece.start.point, normal) >= -LEEWAY;
    match piece.convex {
        Convex::Triangle { normal, .. } => is_above(normal) || is_above(up),
        Convex::Rounded(_) => piece.start.normal.dot(up) > 0.5,
        _ => is_above(up),
    }
}
