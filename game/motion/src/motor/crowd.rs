//! Giving way to other characters.
//!
//! Characters are solid to each other, so several that press into a door would jam. Of two that
//! walk into each other, the one with the lower priority backs off and steps aside. While it does it
//! has nearly the other's priority, so those behind it make room in turn. Priorities change every
//! second, so that no jam lasts.

use super::{Motor, Settings, collision::SlideRequest, step::Step};
use crate::{
    Clock,
    math::{Quat, Vec3, across},
    solids::{Capsule, Convex, Piece, SolidId},
};
use serde::{Deserialize, Serialize};

/// For how many seconds a character gives way after it was last walked into.
const GIVE_WAY_SECONDS: f32 = 0.25;
/// The share of its speed at which it does.
const GIVE_WAY_SPEED: f32 = 0.6;
/// It need not if its own way leads from the other by this much, as a cosine.
const LEAVING: f32 = 0.3;
/// Characters that overlap by more than this are not solid to each other, and move apart.
const OVERLAP: f32 = 0.05;
/// In m/s.
const SEPARATION_SPEED: f32 = 2.0;
/// In radians. Its multiples are spread evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// The lesser goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Priority {
    class: Class,
    rank: u32,
    /// How many characters it has been passed on by.
    hops: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Class {
    /// It is inside another character. Even those that stand still make room for it.
    Overlapping,
    Player,
    Other,
}

/// What a character that has walked into another asks of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GiveWay {
    /// From the one that asks.
    away: Vec3,
    /// Out of that one's path.
    aside: Vec3,
    priority: Priority,
    seconds_left: f32,
}

impl Motor {
    /// What it asks of a character that it has run into toward `away`, on its way along `heading`.
    pub fn ask_way(
        &self,
        settings: &Settings,
        clock: Clock,
        [away, heading]: [Vec3; 2],
    ) -> GiveWay {
        let heading = heading.normalize_or(away);
        let aside = (across(away, heading) + self.up.cross(heading) * 1e-3).normalize_or_zero();
        let priority = self.priority(settings, clock);
        let passed_on = self.give_way.filter(|it| it.priority == priority);
        GiveWay {
            away,
            aside,
            priority: Priority { hops: priority.hops.saturating_add(1), ..priority },
            seconds_left: passed_on.map_or(GIVE_WAY_SECONDS, |it| it.seconds_left),
        }
    }

    /// Heeds a request, unless its own priority is the higher.
    pub fn give_way(&mut self, settings: &Settings, clock: Clock, request: GiveWay) {
        let (away, lean) = across(request.away, self.up).normalize_and_length();
        if lean > 0.5 && request.priority <= self.priority(settings, clock) {
            self.give_way = Some(GiveWay { away, ..request });
        }
    }

    /// What becomes of a walking velocity, or of a displacement, while it gives way.
    pub(super) fn yielded(&self, wanted: Vec3) -> Vec3 {
        let Some(GiveWay { away, aside, .. }) = self.give_way else { return wanted };
        let level = across(wanted, self.up);
        if level.dot(away) >= LEAVING * level.length() {
            return wanted;
        }
        let way = across(away + aside, self.up).normalize_or_zero();
        wanted - level + way * (GIVE_WAY_SPEED * level.length())
    }

    fn priority(&self, settings: &Settings, clock: Clock) -> Priority {
        let class = match settings.is_player {
            _ if self.overlaps_character => Class::Overlapping,
            true => Class::Player,
            false => Class::Other,
        };
        // An odd factor gives each character another rank.
        let factor = (clock.time as u32).wrapping_mul(0x9e37_79b9) | 1;
        let rank = settings.filter.own.map_or(0, |it| (it.0 + 1).wrapping_mul(factor));
        let own = Priority { class, rank, hops: 0 };
        self.give_way.map_or(own, |it| own.min(it.priority))
    }
}

impl Step<'_> {
    /// Lets the character through the others that it is inside.
    pub fn filter_overlapped_characters(&mut self) {
        if !self.nearby.has_characters {
            return;
        }
        let capsule = self.capsule();
        for piece in &mut self.nearby.pieces {
            if overlap(piece, capsule).is_some() {
                piece.disable();
            }
        }
    }

    /// Moves out of the characters that it is inside, or makes room for one that does.
    pub fn leave_other_characters(&mut self) {
        if !self.nearby.has_characters && self.motor.give_way.is_none() {
            self.motor.overlaps_character = false;
            return;
        }
        let (capsule, up, own) = (self.capsule(), self.motor.up, self.settings.filter.own);
        let ways_out = self.nearby.pieces.iter().filter_map(|piece| {
            let (depth, core) = overlap(piece, capsule)?;
            let nudge = pair_direction(own?, piece.part.solid, up) * 0.02;
            Some((across(capsule.foot - core.foot, up) + nudge).normalize_or_zero() * depth)
        });
        let way_out = ways_out.reduce(|sum, way| sum + way);
        let asked = self.motor.give_way.filter(|it| it.priority.class == Class::Overlapping);
        self.motor.overlaps_character = way_out.is_some();
        self.motor.give_way = (self.motor.give_way)
            .map(|it| GiveWay { seconds_left: it.seconds_left - self.dt, ..it })
            .filter(|it| it.seconds_left > 0.0);

        let Some(way) = way_out.or(asked.map(|it| it.away)) else { return };
        let motion = (way / OVERLAP).clamp_length_max(1.0) * (SEPARATION_SPEED * self.dt);
        if self.motor.ground().is_some() {
            let has_climbed = self.walk_by(motion);
            self.snap_to_ground(motion.length(), has_climbed);
        } else {
            let slide = SlideRequest { motion, ballistic: motion, time_left: 0.0, floor: None };
            let result = self.slide(&slide, |_, _| false);
            self.clip_walk_velocity(&result.hits);
        }
    }
}

/// How deep a capsule is inside a piece that is another character's capsule, and that capsule.
fn overlap(piece: &Piece, capsule: Capsule) -> Option<(f32, Capsule)> {
    let (true, Convex::Rounded(core)) = (piece.is_character, &piece.convex) else { return None };
    let depth = (piece.least_gap(&capsule) < -OVERLAP).then(|| -piece.convex.touch(&capsule).gap);
    Some((depth.filter(|depth| *depth > OVERLAP)?, *core))
}

/// A level direction for a character, which is the opposite of the one for `other`. It parts two
/// that are at the same point.
fn pair_direction(own: SolidId, other: SolidId, up: Vec3) -> Vec3 {
    let direction = |id: SolidId| {
        Quat::from_axis_angle(up, (id.0 % 1024) as f32 * GOLDEN_ANGLE) * up.any_orthonormal_vector()
    };
    let tie = up.any_orthonormal_vector() * if own < other { 1.0 } else { -1.0 };
    (direction(own) - direction(other)).normalize_or(tie)
}
