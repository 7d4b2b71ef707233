//! Walking, and staying on the ground.

use super::{
    Contact, Event,
    planes::Plane,
    slide::{DEAD_BAND, Slid, Slide},
    step::Step,
};
use crate::{
    math::{Vec3, across},
    solids::{Hit, SKIN},
};

/// The distance between two footsteps.
pub const PACE: f32 = 1.9;
/// How far sideways a character may slip off a steep face on its way down to the ground.
const SLIP: f32 = 0.03;

impl Step<'_> {
    /// A tick on the ground: `carry` is the ground's doing and `stride` the character's.
    pub fn walk(&mut self, carry: Vec3, stride: Vec3) {
        self.be_carried(carry);
        let (start, old_up) = (self.at, self.motor.up);
        let has_climbed = self.stride(stride);
        self.align();
        self.settle();
        self.keep_to_ground(stride.length(), has_climbed);
        if self.motor.ground.is_none() {
            return self.walk_off();
        }
        let (walked, up) = (self.at - start, old_up.midpoint(self.motor.up));
        self.report.climbed = walked.dot(up);
        self.motor.paced += walked.length().min(self.motor.stride.length() * self.dt);
        if self.motor.paced >= PACE {
            self.motor.paced %= PACE;
            self.report.tell(Event::Footstep);
        }
    }

    /// This tick's stride, stretched so that on a curved world it is the feet that keep the speed.
    pub fn stride_at_centre(&self, carry: Vec3) -> Vec3 {
        let stride = self.motor.stride * self.dt;
        if stride.length_squared() < 1e-8 {
            return stride;
        }
        let carried = if carry == Vec3::ZERO { carry } else { self.lean_at(carry) };
        let lost = (self.lean_at(carry + stride) - carried).dot(stride) / stride.length_squared();
        // Round the edge of a box the feet stand still whatever the centre does, hence the limit.
        stride / (1.0 - lost).clamp(0.5, 2.0)
    }

    /// Goes with the ground, and gives way to whatever else moves.
    fn be_carried(&mut self, carry: Vec3) {
        if carry == Vec3::ZERO && self.nearby.pieces.iter().all(|piece| piece.push() == Vec3::ZERO)
        {
            return;
        }
        let Some(ground) = self.motor.ground else {
            return;
        };
        let floor = Plane { normal: ground.normal, least: carry.dot(ground.normal) };
        // A wall that comes at the character pushes it along the ground, not up its face.
        let thrown = carry;
        let slide = Slide { motion: carry, thrown, time_left: 1.0, floor: Some(floor) };
        let slid = self.slide_or_be_crushed(slide);
        for hit in &slid.hits {
            self.report.touch(self.contact(hit));
        }
    }

    /// Slides through moving things. If they leave no room, goes on without the crusher.
    pub fn slide_or_be_crushed(&mut self, slide: Slide) -> Slid {
        let slid = self.slide(&slide, |_, _| false);
        if let Some(left) = slid.jammed_with
            && self.crush_by(&slid)
            && self.motor.ground.is_some()
        {
            let rest = Slide {
                motion: slide.motion * left,
                thrown: slide.thrown * left,
                time_left: slide.time_left * left,
                floor: slide.floor.map(|floor| Plane { least: floor.least * left, ..floor }),
            };
            self.slide(&rest, |_, _| false);
        }
        slid
    }

    /// Looks for a crusher among what jammed a slide and the ground.
    pub fn crush_by(&mut self, slid: &Slid) -> bool {
        let ground = self.motor.ground.and_then(|ground| {
            let piece = self.nearby.pieces.iter().position(|piece| piece.part == ground.part)?;
            Some((piece, ground.normal))
        });
        self.crush(slid.hits.iter().map(|hit| (hit.piece, hit.touch.normal)).chain(ground))
    }

    /// Goes `stride`, which is level, along the ground. Returns whether that took it up a step.
    pub fn stride(&mut self, stride: Vec3) -> bool {
        let Some(ground) = self.motor.ground.filter(|_| stride != Vec3::ZERO) else {
            return false;
        };
        let start = self.at;
        let slid = self.slide_along(ground.normal, stride);
        let climb = self.climb(start, stride, &slid);
        self.bump(&climb.as_ref().unwrap_or(&slid).hits);
        climb.is_some()
    }

    /// Slides over a floor at the length and in the compass direction of the level `stride`.
    pub fn slide_along(&mut self, floor: Vec3, stride: Vec3) -> Slid {
        let up = self.motor.up;
        let sloped = stride - up * (stride.dot(floor) / up.dot(floor).max(0.05));
        let slide = Slide {
            motion: sloped.normalize_or_zero() * stride.length(),
            thrown: Vec3::ZERO,
            time_left: 0.0,
            floor: Some(Plane { normal: floor, least: 0.0 }),
        };
        self.slide(&slide, |_, _| false)
    }

    /// Comes down to the ground if it is no further than a step, and otherwise leaves it.
    pub fn keep_to_ground(&mut self, walked: f32, has_climbed: bool) {
        let Some(old) = self.motor.ground.take() else {
            return;
        };
        let (start, up) = (self.at, self.motor.up);
        let reach =
            self.settings.step_height + walked * self.settings.max_slope.tan().min(2.0) + SKIN;
        let lowest = (old.point - self.motor.centre).dot(up) - reach;
        let mut motion = -up * reach;
        for _ in 0..3 {
            let Some(hit) = self.nearby.sweep(self.capsule(), motion, 0.0) else {
                break;
            };
            self.at += motion * hit.share;
            if across(self.at - start, up).length() > SLIP || hit.touch.point.dot(up) < lowest {
                break;
            }
            if let Some(footing) = self.footing(&hit, has_climbed) {
                self.motor.ground = Some(footing);
                break;
            }
            motion = across(motion * (1.0 - hit.share), hit.touch.normal);
        }
        if self.motor.ground.is_none() || self.at.distance(start) < DEAD_BAND {
            self.at = start;
        }
    }

    /// The ground that a hit from above gives, if any.
    fn footing(&self, hit: &Hit, has_climbed: bool) -> Option<Contact> {
        let contact = self.contact(hit);
        if self.is_walkable(contact.normal) {
            return Some(contact);
        }
        let is_step = self.step_top(hit).is_some_and(|top| has_climbed || self.has_floor(hit, top));
        is_step.then_some(Contact { normal: self.motor.up, ..contact })
    }
}
