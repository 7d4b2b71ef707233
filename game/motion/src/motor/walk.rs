//! The walk mode: moving on foot, and staying on the ground.

use super::{
    Contact, Event,
    air::Air,
    collision::{DEAD_BAND, SlideRequest, SlideResult},
    mode::Mode,
    planes::Plane,
    stairs::WEDGE_GAP,
    step::Step,
};
use crate::{
    math::{Vec3, across},
    solids::{Hit, SKIN},
};
use serde::{Deserialize, Serialize};

/// The distance between two footsteps.
pub const FOOTSTEP_DISTANCE: f32 = 1.9;
/// How far sideways a character may slip off a steep face on its way down to the ground.
const SLIP: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Walk {
    pub ground: Contact,
    /// Metres walked since the last footstep.
    since_footstep: f32,
}

impl Walk {
    pub fn on(ground: Contact) -> Self {
        Self { ground, since_footstep: 0.0 }
    }
}

impl Step<'_> {
    /// A tick that begins on the ground, which moves by `carry`.
    pub fn walk(&mut self, carry: Vec3) {
        let stride = self.stride_at_centre(carry);
        self.gather(carry.length() + stride.length());
        match self.motor.mode {
            Mode::Walk(_) => self.walk_on_ground(carry, stride),
            // The ground was a one-way platform, and the character is dropping through it.
            Mode::Air(_) => self.fly(),
        }
    }

    /// Moves by `carry` with the ground, and then by `stride` over it.
    pub fn walk_on_ground(&mut self, carry: Vec3, stride: Vec3) {
        self.move_with_ground(carry);
        let (start, old_up) = (self.at, self.motor.up);
        let has_climbed = self.walk_by(stride);
        self.align();
        self.depenetrate();
        self.snap_to_ground(stride.length(), has_climbed);
        let motor = &mut *self.motor;
        let Mode::Walk(walk) = &mut motor.mode else {
            // There was no jump, so coyote time runs on.
            motor.momentum = motor.field_velocity + motor.jump.ground_velocity;
            return;
        };
        let (walked, up) = (self.at - start, old_up.midpoint(motor.up));
        self.report.climbed = walked.dot(up);
        walk.since_footstep += walked.length().min(motor.walk_velocity.length() * self.dt);
        if walk.since_footstep >= FOOTSTEP_DISTANCE {
            walk.since_footstep %= FOOTSTEP_DISTANCE;
            self.report.events.push(Event::Footstep);
        }
    }

    /// This tick's walking motion, scaled so that on a curved world the feet keep the speed.
    fn stride_at_centre(&self, carry: Vec3) -> Vec3 {
        let stride = self.motor.walk_velocity * self.dt;
        if stride.length_squared() < 1e-8 {
            return stride;
        }
        let carried = if carry == Vec3::ZERO { carry } else { self.lean_at(carry) };
        let lost = (self.lean_at(carry + stride) - carried).dot(stride) / stride.length_squared();
        // Round the edge of a box the feet stand still whatever the centre does, hence the limit.
        stride / (1.0 - lost).clamp(0.5, 2.0)
    }

    /// Moves with the ground, and is pushed by whatever else moves.
    pub fn move_with_ground(&mut self, carry: Vec3) {
        if carry == Vec3::ZERO && self.nearby.pieces.iter().all(|piece| piece.push() == Vec3::ZERO)
        {
            return;
        }
        let Some(ground) = self.motor.ground() else {
            return;
        };
        let floor = Plane { normal: ground.normal, least: carry.dot(ground.normal) };
        // A wall that comes at the character pushes it along the ground, not up its face.
        let slide =
            SlideRequest { motion: carry, ballistic: carry, time_left: 1.0, floor: Some(floor) };
        let result = self.slide_or_crush(slide);
        for hit in &result.hits {
            self.report.add_contact(self.contact(hit));
        }
    }

    /// Walks the level motion `stride` along the ground. Returns whether it climbed a step.
    pub fn walk_by(&mut self, stride: Vec3) -> bool {
        let Some(ground) = self.motor.ground().filter(|_| stride != Vec3::ZERO) else {
            return false;
        };
        let start = self.at;
        let mut result = self.slide_along(ground.normal, stride);
        // In a sharp valley, a stride down one side runs squarely into the other.
        let done = (self.at - start).dot(stride) / stride.length_squared();
        let next_floor = result.hits.iter().rfind(|hit| self.is_walkable(hit.touch.normal));
        if let Some(floor) = next_floor.filter(|_| done < 0.5).map(|hit| hit.touch.normal) {
            let gone = (self.at.distance(start) / stride.length()).min(1.0);
            result = self.slide_along(floor, stride * (1.0 - gone));
        }
        let climb = self.climb(start, stride, &result);
        self.clip_walk_velocity(&climb.as_ref().unwrap_or(&result).hits);
        climb.is_some()
    }

    /// Slides over a floor at the length and in the compass direction of the level `stride`.
    pub fn slide_along(&mut self, floor: Vec3, stride: Vec3) -> SlideResult {
        let slide = SlideRequest {
            motion: self.motor.sloped(stride, floor),
            ballistic: Vec3::ZERO,
            time_left: 0.0,
            floor: Some(Plane { normal: floor, least: 0.0 }),
        };
        self.slide(&slide, |_, _| false)
    }

    /// Snaps down to ground that is within a step. With none there, the character is in the air.
    pub fn snap_to_ground(&mut self, walked: f32, has_climbed: bool) {
        let Mode::Walk(walk) = self.motor.mode else {
            return;
        };
        self.motor.mode = Mode::Air(Air::Free);
        let (start, up) = (self.at, self.motor.up);
        let reach = self.settings.step_height + walked * self.max_gradient().min(2.0) + SKIN;
        let left = walk.ground.point - self.motor.centre;
        let mut motion = -up * reach;
        for _ in 0..3 {
            let Some(hit) = self.nearby.sweep(self.capsule(), motion, 0.0) else {
                break;
            };
            self.at += motion * hit.share;
            let is_too_low = self.height_over(left, &hit.touch) > reach;
            if across(self.at - start, up).length() > SLIP || is_too_low {
                break;
            }
            if let Some(ground) = self.ground_at(&hit, has_climbed) {
                self.motor.mode = Mode::Walk(Walk { ground, ..walk });
                break;
            }
            motion = across(motion * (1.0 - hit.share), hit.touch.normal);
        }
        if self.motor.ground().is_none() || self.at.distance(start) < DEAD_BAND {
            self.at = start;
        }
    }

    /// The ground that a hit from above gives, if any.
    fn ground_at(&self, hit: &Hit, has_climbed: bool) -> Option<Contact> {
        let contact = self.contact(hit);
        if self.is_walkable(contact.normal) {
            return Some(contact);
        }
        let is_step = self.step_top(hit).is_some_and(|top| {
            has_climbed
                || self.has_floor(hit, top)
                || (self.is_shallow(hit) && self.is_held_by(&self.touches(WEDGE_GAP)))
        });
        is_step.then_some(Contact { normal: self.motor.up, ..contact })
    }
}
