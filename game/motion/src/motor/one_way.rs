//! One-way platforms: which of them are solid to this character just now.

use super::step::Step;
use crate::{
    math::Vec3,
    solids::{Capsule, Convex, PartId, Piece},
};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// A character this far into a platform still counts as wholly above it.
const TOLERANCE: f32 = 0.02;
/// A character that stood on a platform keeps it unless it sinks in further than this.
const MAX_SINK: f32 = 0.15;
/// Pressing drop opens every platform within this distance, as the feet may be on several.
const DROP_REACH: f32 = 0.06;

/// What a character remembers of the one-way platforms near it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OneWayMemory {
    /// The character has been wholly above these, so they hold it even
    /// where its round foot dips past an edge.
    cleared: ArrayVec<PartId, 12>,
    /// The character is dropping through these, and has not yet sunk in far enough to be past them.
    opened: ArrayVec<PartId, 8>,
}

impl OneWayMemory {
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
    pub fn filter_one_way(&mut self) {
        let capsule = self.capsule();
        let (motor, pieces) = (&mut *self.motor, &mut self.nearby.pieces);
        let platforms = || pieces.iter().filter(|piece| piece.one_way.is_some());
        let stands_on_one = platforms().any(|p| motor.ground().is_some_and(|g| g.part == p.part));
        if std::mem::take(&mut self.is_dropping) && stands_on_one {
            for piece in platforms().filter(|piece| piece.start.gap < DROP_REACH) {
                motor.one_way.drop_through(piece.part);
            }
            motor.leave_ground();
        }

        let memory = &mut motor.one_way;
        memory.opened.retain(|part| {
            // Pieces are sorted nearest first.
            let nearest = platforms().find(|piece| piece.part == *part);
            nearest.is_some_and(|piece| (-2.0 * TOLERANCE..DROP_REACH).contains(&piece.start.gap))
        });
        let cleared = std::mem::take(&mut memory.cleared);
        let mut overlapped = ArrayVec::<PartId, 12>::new();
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
            if piece.start.gap < -if was_cleared { MAX_SINK } else { TOLERANCE } {
                // Feet that are in one triangle of a mesh must not be caught by the next. A
                // triangle that crosses the body belongs to another floor, and does not count.
                if piece.start.gap > -capsule.radius && !overlapped.contains(&piece.part) {
                    let _ = overlapped.try_push(piece.part);
                }
                return false;
            }
            let is_above = || is_wholly_above(&capsule.moved(piece.shift), piece, up);
            let is_solid = !overlapped.contains(&piece.part) && (was_cleared || is_above());
            if is_solid && !memory.cleared.contains(&piece.part) {
                // The nearest come first, and the rest can be tested again next tick.
                let _ = memory.cleared.try_push(piece.part);
            }
            is_solid
        });
    }
}

fn is_wholly_above(capsule: &Capsule, piece: &Piece, up: Vec3) -> bool {
    let is_above = |normal| capsule.height_above(piece.start.point, normal) >= -TOLERANCE;
    match piece.convex {
        Convex::Triangle { normal, .. } => is_above(normal) || is_above(up),
        Convex::Rounded(_) => piece.start.normal.dot(up) > 0.5,
        _ => is_above(up),
    }
}
