//! What a solved exchange does to the character.

use super::{Footing, Landing, MIN_SLIP, Motion, Stance, touches::BodyTouch};
use crate::{
    dynamics::{Island, Solution},
    math::{Vec3, across},
    motor::{Contact, LIFT_OFF_SPEED, air::Air, mode::Mode, step::Step},
    solids::SKIN,
};

/// A landing is on firm ground if the character, and not the body, takes this share of the impact.
const FIRM: f32 = 0.5;

impl Step<'_> {
    /// Goes with the dynamic body underfoot. Returns how far that carries the centre.
    pub(super) fn ride_body(
        &mut self,
        footing: &Footing,
        island: &Island,
        solution: &Solution,
    ) -> Vec3 {
        let Contact { part, point, normal } = footing.contact;
        let apart = solution.velocity - island.velocity_at(solution, footing.member, point);
        if apart.dot(normal) > LIFT_OFF_SPEED {
            self.motor.momentum = solution.velocity - self.motor.gravity().acceleration * self.dt;
            self.motor.leave_ground();
            return Vec3::ZERO;
        }
        self.stand_on(solution.velocity);
        let slip = Some(across(apart, normal)).filter(|slip| slip.length() > MIN_SLIP);
        // A pebble that spins underfoot must not turn the view.
        let size = self.world.solids.get(part.solid).map_or(0.0, |solid| solid.radius());
        let is_platform = size > self.settings.radius;
        let travel = self.exchange.travels.iter().find(|(id, _)| *id == part.solid);
        let travel = travel.map(|(_, travel)| *travel).filter(|travel| !travel.is_still());
        travel.map_or(Vec3::ZERO, |travel| {
            self.follow_ground(travel, travel.shift(point), is_platform)
        }) + slip.unwrap_or_default() * self.dt
    }

    /// On fixed ground, gives way at `velocity` to the bodies that press on the character.
    pub(super) fn take_shove(&mut self, velocity: Vec3, motion: Motion) {
        let motor = &mut *self.motor;
        let shove = across(velocity - motor.momentum, motor.up);
        let lift = (velocity - motor.momentum).dot(motor.up);
        let (away, speed) = shove.normalize_and_length();
        if motor.has_no_grip() {
            (motor.walk_velocity, motor.shove) = (shove, shove);
        } else if speed > MIN_SLIP {
            let lacking = speed + motion.drive.dot(away).max(0.0) - motor.walk_velocity.dot(away);
            motor.walk_velocity += away * lacking.max(0.0);
            motor.shove = shove;
        }
        if lift > LIFT_OFF_SPEED {
            motor.walk_velocity -= std::mem::take(&mut motor.shove);
            motor.momentum = velocity;
            motor.leave_ground();
        }
    }

    /// In the air, a kick uses up the walking velocity first, so that input can steer again.
    pub(super) fn take_kick(&mut self, kick: Vec3, stance: Stance) {
        self.exchange.kick = Some(kick);
        if stance.falls {
            let motor = &mut *self.motor;
            let (away, speed) = across(kick, motor.up).normalize_and_length();
            let from_walk = away * (-stance.walk_velocity.dot(away)).clamp(0.0, speed);
            motor.walk_velocity += from_walk;
            motor.momentum += kick - from_walk;
            motor.mode = Mode::Air(Air::Free);
        }
    }

    /// A body that gives way is a soft landing: only the character's share of the impact counts.
    pub(super) fn note_landing(
        &mut self,
        pressed: &[&BodyTouch],
        own: Vec3,
        kick: Vec3,
        island: &mut Island,
        solution: &Solution,
    ) {
        let up = self.motor.up;
        let floor = pressed.iter().find(|touch| self.is_walkable(touch.contact.normal));
        self.exchange.landing = floor.map(|floor| {
            let after = island.velocity_at(solution, floor.member, floor.contact.point);
            let [lost, given] = [kick, floor.velocity - after]
                .map(|change| change.dot(floor.contact.normal).max(0.0));
            let share = if given > MIN_SLIP { lost / (lost + given) } else { 1.0 };
            // The legs reach any velocity from that of the body's base to the body's own.
            let absorbed =
                island.find_supports().filter(|_| share > FIRM).map_or(Vec3::ZERO, |base| {
                    let (along, range) = across(after - base, up).normalize_and_length();
                    let excess = across(self.motor.momentum - base, up);
                    excess - along * excess.dot(along).clamp(0.0, range)
                });
            let speed = (floor.velocity - own).dot(up).max(0.0) * share;
            Landing { part: floor.contact.part, speed, absorbed }
        });
    }

    /// Takes back the air control that went into a body that would not move.
    pub(super) fn clip_drive(
        &mut self,
        touches: &[BodyTouch],
        motion: Motion,
        island: &Island,
        solution: &Solution,
    ) {
        let mut drive = motion.drive;
        for touch in touches.iter().filter(|touch| !touch.is_overhead(self.motor.up)) {
            let Contact { point, normal, .. } = touch.contact;
            let (away, lean) = across(normal, self.motor.up).normalize_and_length();
            if self.is_walkable(normal) || lean == 0.0 {
                continue;
            }
            let theirs = island.velocity_at(solution, touch.member, point);
            let closing = (theirs - solution.velocity - drive).dot(normal);
            let excess = closing - (touch.gap - SKIN).max(0.0) / self.dt;
            drive += away * (excess / lean).min(-drive.dot(away)).max(0.0);
        }
        self.motor.walk_velocity += drive - motion.drive;
    }
}
