//! The slide mode: moving over the ground by gravity alone. A character on a rope does so too.
//!
//! A slide moves as a walk does, so it takes steps and rides platforms. Its `walk_velocity` is level,
//! with the length of the true velocity along the ground.
//!
//! To tell when it takes off, it follows the flight that it would make if nothing held it down. Over
//! the edges between facets that flight stays low, and is ignored.

use super::{Contact, Motor, air::Air, mode::Mode, step::Step};
use crate::{
    math::{PortableMath, Quat, Vec3, across, arc, rotation_vector},
    solids::Capsule,
};
use serde::{Deserialize, Serialize};

/// How hard input turns a slide, in m/s².
const STEERING: f32 = 14.0;
/// The cosine of the sharpest bend that costs no speed: 30°.
const FREE_BEND: f32 = 0.866;
/// A slide takes off once its free flight would be about this high.
const TAKE_OFF_HEIGHT: f32 = 0.1;
/// A pull on the ground or off it that is weaker than this, in m/s², counts as none.
const WEAKEST_PULL: f32 = 0.05;
/// The face that an edge belongs to is looked for this far in from it.
const FACE_PROBE: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Slide {
    /// The key is down, and the character is able to slide.
    pub is_held: bool,
    /// The normal of the ground, with its edges left out. `None` unless the last tick was a slide.
    pub face: Option<Vec3>,
    /// How high the free flight is above the ground, and how fast it rises.
    gap: f32,
    lift: f32,
}

impl Motor {
    /// Whether it is sliding or, in the air, diving.
    pub fn is_sliding(&self) -> bool {
        self.slide.is_held
    }

    /// Whether its feet would not grip any ground.
    pub(super) fn has_no_grip(&self) -> bool {
        self.slide.is_held || self.tether.rope.is_some()
    }

    /// The velocity of a slide over its ground, or else the walking velocity.
    pub fn slide_velocity(&self) -> Vec3 {
        match self.face().filter(|_| self.has_no_grip()) {
            Some(face) => self.sloped(self.walk_velocity, face),
            None => self.walk_velocity,
        }
    }

    fn face(&self) -> Option<Vec3> {
        self.ground().map(|ground| self.slide.face.unwrap_or(ground.normal))
    }

    /// The vector along a face that has the length and the compass direction of a level one.
    #[inline]
    pub(super) fn sloped(&self, level: Vec3, face: Vec3) -> Vec3 {
        let along = level - self.up * (level.dot(face) / self.up.dot(face).max(0.05));
        along.normalize_or_zero() * level.length()
    }

    fn levelled(&self, sloped: Vec3) -> Vec3 {
        across(sloped, self.up).normalize_or_zero() * sloped.length()
    }

    /// Leaves the ground with this velocity over it.
    pub(super) fn take_off(&mut self, velocity: Vec3) {
        let rise = velocity.dot(self.up);
        self.walk_velocity = velocity - self.up * rise;
        self.momentum = self.field_velocity + self.jump.ground_velocity + self.up * rise;
        self.jump.slide_rise = rise;
        self.mode = Mode::Air(Air::Free);
    }
}

impl Step<'_> {
    /// Forgets the last slide, unless it goes on.
    pub fn end_slide(&mut self) {
        let motor = &mut *self.motor;
        if motor.ground().is_none() || !motor.has_no_grip() {
            motor.slide = Slide { is_held: motor.slide.is_held, ..Slide::default() };
        }
    }

    /// Turns the slide toward the level velocity `wish`.
    pub fn steer_slide(&mut self, wish: Vec3) {
        let (motor, creep) = (&mut *self.motor, self.settings.creep_speed());
        let (ahead, speed) = motor.walk_velocity.normalize_and_length();
        if let Some(heading) = wish.try_normalize().filter(|_| speed > 0.0) {
            let whole = rotation_vector(arc(ahead, heading, motor.up));
            let most = STEERING * self.dt / speed.max(creep / 4.0);
            motor.walk_velocity =
                Quat::from_scaled_axis(whole.clamp_length_max(most)) * ahead * speed;
        }
        // All of it has the character's mass behind it.
        motor.shove = motor.walk_velocity;
    }

    /// A tick that begins in a slide on ground that moves by `carry`.
    pub fn slide_on_ground(&mut self, carry: Vec3) {
        let Some(face) = self.motor.face() else { return };
        let (start, base, dt) = (self.motor.slide_velocity(), self.motor.momentum, self.dt);
        let fallen = start + self.motor.gravity().acceleration * dt;
        let mut velocities = [start.midpoint(fallen), fallen];
        if let Some(rope) = self.motor.tether.rope {
            let swung = rope.swing(self.motor.centre, velocities.map(|it| it + base), dt);
            velocities = swung.map(|it| it - base);
        }
        let weight = (start - velocities[1]).dot(face) / dt;
        if weight < -WEAKEST_PULL {
            self.motor.take_off(start);
            return self.fly();
        }
        let [mean, end] = [0, 1].map(|place| {
            let seconds = dt * (place + 1) as f32 / 2.0;
            self.slowed(across(velocities[place], face), face, seconds)
        });
        self.gather(carry.length() + mean.length() * dt);
        if self.motor.ground().is_none() {
            // It is dropping through a one-way platform.
            self.motor.take_off(start);
            return self.fly();
        }
        self.motor.walk_velocity = self.motor.levelled(end);
        self.move_with_ground(carry);
        self.slide_over(face, mean, (weight, dt));
    }

    /// Keeps the part of `velocity` that is along the ground which has just been landed on.
    pub fn land_sliding(&mut self, ground: Contact, velocity: Vec3) {
        let face = self.face_at(ground);
        self.motor.slide = Slide { face: Some(face), gap: 0.0, lift: 0.0, ..self.motor.slide };
        self.motor.walk_velocity = self.motor.levelled(across(velocity, face));
    }

    /// Slides for the rest of the tick in which it has landed.
    pub fn slide_after_landing(&mut self, seconds: f32) {
        if let Some(face) = self.motor.face() {
            let weight = -self.motor.gravity().acceleration.dot(face);
            self.slide_over(face, self.motor.slide_velocity(), (weight, seconds));
        }
    }

    /// A velocity along the ground after some seconds of drag. Input keeps it at a creep.
    fn slowed(&self, velocity: Vec3, face: Vec3, seconds: f32) -> Vec3 {
        let slowed = velocity - velocity.clamp_length_max(self.settings.slide_drag * seconds);
        let wish = self.report.wish_velocity;
        let creep = (wish.length() / 2.0).min(self.settings.creep_speed());
        match slowed.length() {
            speed if speed >= creep => slowed,
            speed if speed > creep / 2.0 => slowed * (creep / speed),
            _ => self.motor.sloped(wish, face).normalize_or_zero() * creep,
        }
    }

    /// Moves at `velocity` along a face, onto which it is pulled at `weight` m/s².
    fn slide_over(&mut self, face: Vec3, velocity: Vec3, (weight, seconds): (f32, f32)) {
        let (start, old_gravity, planned) = (self.at, self.motor.gravity(), velocity * seconds);
        let has_climbed = self.walk_by(self.motor.levelled(planned));
        self.align();
        self.depenetrate();
        let unsnapped = self.at;
        self.snap_to_ground(planned.length(), has_climbed);

        let Slide { gap, lift, .. } = self.motor.slide;
        let mut velocity = self.motor.sloped(self.motor.walk_velocity, face);
        let flight = planned + face * (lift - weight * seconds / 2.0) * seconds;
        let flying = velocity + face * (lift - weight * seconds);
        let next = self.motor.ground().map(|ground| self.face_at(ground)).and_then(|face| {
            let gap = (gap + (flight - (self.at - start)).dot(face)).max(0.0);
            let lift = if gap > 0.0 { flying.dot(face) } else { flying.dot(face).max(0.0) };
            let height = gap + lift.max(0.0).portable_powi(2) / (4.0 * weight.max(WEAKEST_PULL));
            (height < TAKE_OFF_HEIGHT).then_some(Slide {
                face: Some(face),
                gap,
                lift,
                ..self.motor.slide
            })
        });
        if next.is_none() {
            self.at = unsnapped;
        }

        // Gravity has acted for the planned path. What differs from that is paid for here.
        let (gravity, walked) = (self.motor.gravity(), self.at - start);
        if gravity.field == old_gravity.field {
            let mean = gravity.acceleration.midpoint(old_gravity.acceleration);
            let work = mean.dot(walked) - old_gravity.acceleration.dot(planned);
            velocity = velocity.normalize_or_zero()
                * (velocity.length_squared() + 2.0 * work).max(0.0).sqrt();
        }
        let (motor, (ahead, speed)) = (&mut *self.motor, velocity.normalize_and_length());
        let Some(next) = next else {
            motor.take_off(flying.normalize_or_zero() * speed);
            // A late jump is as high as one from the ground would have been.
            motor.jump.slide_rise = velocity.dot(motor.up);
            return;
        };
        let bend = (-ahead.dot(next.face.unwrap_or(face))).clamp(0.0, 1.0);
        let kept = ((1.0 - bend * bend).sqrt() / FREE_BEND).min(1.0);
        motor.walk_velocity = motor.walk_velocity.normalize_or_zero() * speed * kept;
        motor.slide = next;
        self.report.climbed = (walked - planned).dot(motor.up);
    }

    /// On the edge of a kerb this is the normal of its top, so that a slide is not thrown up by it.
    fn face_at(&self, ground: Contact) -> Vec3 {
        let (outward, lean) = across(ground.normal, self.motor.up).normalize_and_length();
        if lean < FACE_PROBE {
            return ground.normal;
        }
        let height = self.motor.up * 4.0 * FACE_PROBE;
        let from = ground.point - self.motor.centre - outward * FACE_PROBE + height;
        let hit =
            self.nearby.sweep(Capsule { foot: from, head: from, radius: 0.0 }, -2.0 * height, 0.0);
        // On a curved face the probe finds nearly the same normal, but for the wrong point.
        let is_other = |normal: &Vec3| normal.distance(ground.normal) > FACE_PROBE;
        let normal = hit.map(|hit| hit.touch.normal).filter(is_other);
        normal.filter(|normal| self.is_walkable(*normal)).unwrap_or(ground.normal)
    }
}
