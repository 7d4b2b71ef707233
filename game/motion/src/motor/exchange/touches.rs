//! Where dynamic bodies meet the character, or will within the tick.

use super::{Footing, Motion, NEAR};
use crate::{
    dynamics::{Body, Island},
    math::Vec3,
    motor::{Contact, step::Step},
    solids::{Capsule, Convex, Piece, SolidId, Touch},
};
use arrayvec::ArrayVec;

/// Only the nearest this many are solved.
const MAX_TOUCHES: usize = 24;

pub(super) struct BodyTouch {
    /// The body's place in the island.
    pub member: usize,
    pub contact: Contact,
    /// Along the normal, as the tick begins.
    pub gap: f32,
    /// The body's, at that point.
    pub velocity: Vec3,
    /// The body's centre of mass.
    pub centre: Vec3,
    /// The collider is a ball or a capsule.
    pub is_round: bool,
}

impl BodyTouch {
    pub fn is_overhead(&self, up: Vec3) -> bool {
        self.contact.normal.dot(up) < -0.5
    }
}

impl Step<'_> {
    /// All but the touch that the character stands on, nearest first.
    pub(super) fn body_touches(
        &self,
        bodies: &[(SolidId, Body)],
        motion: Motion,
        footing: Option<&Footing>,
        island: &mut Island,
    ) -> Vec<BodyTouch> {
        let mut all = Vec::new();
        for piece in self.nearby.pieces.iter().filter(|piece| piece.is_simulated) {
            let Some(&(id, body)) = bodies.iter().find(|(id, _)| *id == piece.part.solid) else {
                continue;
            };
            let is_floor = |touch: &Touch| {
                footing.is_some_and(|Footing { contact, .. }| {
                    let is_same = (self.motor.centre + touch.point).distance(contact.point) < NEAR;
                    contact.part.solid == id && (is_same || self.is_walkable(touch.normal))
                })
            };
            for touch in self.meetings(piece, &body, motion) {
                if !is_floor(&touch) && piece.blocks(&touch) && all.len() < MAX_TOUCHES {
                    let point = self.motor.centre + touch.point;
                    all.push(BodyTouch {
                        member: island.add(id, body),
                        contact: Contact { part: piece.part, point, normal: touch.normal },
                        gap: touch.gap,
                        velocity: body.velocity.at(point - body.centre),
                        centre: body.centre,
                        is_round: matches!(piece.convex, Convex::Rounded(_)),
                    });
                }
            }
        }
        all
    }

    /// Where a piece may meet the capsule, with the gaps as the tick begins.
    fn meetings(&self, piece: &Piece, body: &Body, motion: Motion) -> ArrayVec<Touch, 3> {
        let capsule = self.capsule();
        let paths = [motion.own + motion.drive, motion.own]
            .map(|velocity| (velocity - body.velocity.linear) * self.dt);
        let is_near = |touch: &Touch| {
            let arm = self.motor.centre + touch.point - body.centre;
            touch.gap < NEAR + body.velocity.angular.cross(arm).dot(touch.normal).max(0.0) * self.dt
        };
        // The normal is the one at the meeting, so that what flies past is left alone.
        let ahead = paths.into_iter().find_map(|path| {
            let (share, touch) = piece.sweep(capsule, path, 1.0)?;
            let gap = capsule.height_above(touch.point, touch.normal);
            Some((Touch { gap, ..touch }, path * share))
        });
        let (first, shift) = match ahead {
            Some(ahead) if piece.start.gap >= NEAR => ahead,
            _ => (piece.start, Vec3::ZERO),
        };
        let is_met = ahead.is_some() || is_near(&first);
        let mut found: ArrayVec<_, 3> = is_met.then_some(first).into_iter().collect();
        if matches!(piece.convex, Convex::Rounded(ball) if ball.foot == ball.head) {
            return found;
        }
        // A body that is hit at one end of the capsule may swing into the other.
        for end in [capsule.foot, capsule.head] {
            let ball = Capsule { foot: end, head: end, ..capsule };
            let touch = piece.convex.touch(&ball.moved(shift));
            let touch = Touch { gap: ball.height_above(touch.point, touch.normal), ..touch };
            let is_along = is_met && touch.normal.dot(first.normal) > 0.9;
            if (is_along || is_near(&touch)) && touch.point.distance(first.point) > NEAR {
                found.push(touch);
            }
        }
        found
    }
}
