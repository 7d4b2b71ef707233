//! The exchange of momentum between a character and dynamic bodies, just before it moves.
//!
//! The character's velocity has two parts here. Its *own* velocity has its mass behind it, and
//! meets bodies as any mass would. Its *drive* is what its legs or its air control add, which pushes
//! with no more than `push_force`. Once both are solved, the bodies' travel is known and the
//! character moves among them as among any other solids.

mod rows;
mod touches;

use self::{rows::Rows, touches::BodyTouch};
use super::{
    Contact, Event, LIFT_OFF_SPEED, air::Air, mode::Mode, planes::nearest_allowed, step::Step,
};
use crate::{
    dynamics::{Body, Island, Physics, Solution},
    math::{Travel, Vec3, across},
    solids::{BodyType, PartId, SKIN, SolidId},
};
use parry3d::bounding_volume::Aabb;

/// Bodies within this distance of the character's path take part.
const NEAR: f32 = 0.05;
/// Feet that slip more slowly than this, in m/s, stand still.
const MIN_SLIP: f32 = 2e-3;

/// How the character began the tick, before it steered or jumped.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    ground: Option<Contact>,
    walk_velocity: Vec3,
    /// Whether the motor applies gravity in the air.
    falls: bool,
}

/// What the rest of the tick needs to know of the exchange.
#[derive(Default)]
pub(super) struct Exchange {
    /// The dynamic bodies within reach.
    pub travels: Vec<(SolidId, Travel)>,
    /// The bodies that are no obstacle: what lies on the character's head, and a ball that it kicks.
    pub yielding: Vec<SolidId>,
    pub landing: Option<Landing>,
    /// The change of velocity of a character in the air, if any body touched it.
    pub kick: Option<Vec3>,
}

/// A dynamic body that has stopped a fall.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub part: PartId,
    /// The speed that the character loses to it.
    pub speed: f32,
    /// The level momentum that the legs take up at once, as they do on fixed ground.
    pub absorbed: Vec3,
}

/// The dynamic body that the character stands on, or has just jumped from.
struct Footing {
    member: usize,
    contact: Contact,
    /// The speed at which the legs part the two, if they jump.
    jump: Option<f32>,
}

/// The two parts of the character's velocity.
#[derive(Clone, Copy)]
struct Motion {
    own: Vec3,
    drive: Vec3,
}

impl Step<'_> {
    pub fn stance(&self, falls: bool) -> Stance {
        Stance { ground: self.motor.ground(), walk_velocity: self.motor.walk_velocity, falls }
    }

    /// `carry` is how far fixed ground carries the character. Returns the same for any ground.
    pub fn exchange_momentum(&mut self, stance: Stance, carry: Vec3) -> Vec3 {
        let shove = std::mem::take(&mut self.motor.shove);
        let Some(physics) = self.physics else { return carry };
        let (bodies, speed) = self.find_bodies(physics, stance);
        if bodies.is_empty() {
            return carry;
        }
        self.exchange.travels =
            bodies.iter().map(|(id, it)| (*id, Travel::still(it.pose))).collect();
        self.gather(speed * self.dt);

        let mut island = Island::new(&self.world.solids, physics, speed, self.dt);
        let footing = self.footing(stance, &bodies, &mut island);
        let is_afloat = footing.is_some() && island.find_supports().is_none();
        let motion = self.motion(stance, shove, footing.is_some(), is_afloat);
        let touches = self.body_touches(&bodies, motion, footing.as_ref(), &mut island);
        let mut solved = None;
        if footing.is_some() || !touches.is_empty() {
            let rows = Rows::new(self, physics, &island, motion, footing.as_ref(), &touches);
            let jump = footing.as_ref().and_then(|footing| footing.jump).unwrap_or(0.0);
            let solution = island.solve(motion.own - self.motor.up * jump, &rows.all);
            solved = Some((rows, solution)).filter(|(_, it)| it.velocity.is_finite());
        }
        for (id, travel) in &mut self.exchange.travels {
            let push = solved.iter().flat_map(|(_, it)| &it.pushes).find(|push| push.solid == *id);
            let undisturbed = self.world.solids.get(*id).map_or(*travel, |solid| solid.travel);
            *travel = push.map_or(undisturbed, |push| push.travel);
        }
        let Some((rows, mut solution)) = solved else { return carry };
        self.report.pushes = std::mem::take(&mut solution.pushes);

        let pressed: Vec<_> = rows.pressed(&solution).map(|index| &touches[index]).collect();
        for touch in &pressed {
            self.report.add_contact(touch.contact);
            if touch.is_overhead(self.motor.up) {
                self.exchange.yielding.push(touch.contact.part.solid);
            }
        }
        for (index, gives_way) in rows.driven(&solution) {
            let BodyTouch { contact, is_round, .. } = touches[index];
            self.report.add_contact(contact);
            if gives_way && is_round {
                self.exchange.yielding.push(contact.part.solid);
            }
        }
        match (self.motor.ground(), footing) {
            (Some(_), Some(footing)) => return self.ride_body(&footing, &island, &solution),
            (Some(_), None) if pressed.is_empty() => {}
            (Some(_), None) => self.take_shove(solution.velocity, motion),
            (None, footing) => {
                if footing.is_some() || !pressed.is_empty() {
                    let unhindered = nearest_allowed(motion.own, &rows.walls).unwrap_or(motion.own);
                    let kick = solution.velocity - unhindered;
                    self.take_kick(kick, stance);
                    self.note_landing(&pressed, motion.own, kick, &mut island, &solution);
                }
                self.clip_drive(&touches, motion, &island, &solution);
            }
        }
        carry
    }

    /// The dynamic bodies that may meet the character, and a bound on the speed of that meeting.
    fn find_bodies(&self, physics: &dyn Physics, stance: Stance) -> (Vec<(SolidId, Body)>, f32) {
        let motor = &*self.motor;
        let walk = motor.walk_velocity.length().max(stance.walk_velocity.length());
        let own = motor.momentum.length() + walk + motor.gravity().acceleration.length() * self.dt;
        let capsule = self.capsule().moved(motor.centre);
        let reach = capsule.radius + own * self.dt + self.settings.step_height + NEAR;
        let (low, high) = (capsule.foot.min(capsule.head), capsule.foot.max(capsule.head));
        let region = Aabb::new(low - reach, high + reach);
        let (mut bodies, mut fastest) = (Vec::new(), 0.0f32);
        for (id, solid) in self.world.solids.near(BodyType::Dynamic, &region) {
            if let Some(body) = physics.body(id) {
                let spin = body.velocity.angular.length() * solid.radius();
                fastest = fastest.max(body.velocity.linear.length() + spin);
                bodies.push((id, body));
            }
        }
        bodies.sort_unstable_by_key(|(id, _)| *id);
        (bodies, own + fastest)
    }

    fn footing(
        &self,
        stance: Stance,
        bodies: &[(SolidId, Body)],
        island: &mut Island,
    ) -> Option<Footing> {
        let jump = self.report.events.contains(&Event::Jumped).then_some(self.settings.jump_speed);
        let ground = stance.ground.filter(|_| self.motor.ground().is_some() || jump.is_some())?;
        let &(id, body) = bodies.iter().find(|(id, _)| *id == ground.part.solid)?;
        let piece = self.nearby.pieces.iter().find(|piece| piece.part == ground.part);
        let point = piece.map_or(ground.point, |piece| self.motor.centre + piece.start.point);
        Some(Footing { member: island.add(id, body), contact: Contact { point, ..ground }, jump })
    }

    /// Legs change the walking velocity in a tick, which no crate's friction could answer. So
    /// that reaction is given only to a body that `is_afloat`, with nothing fixed to pass it to.
    fn motion(&self, stance: Stance, shove: Vec3, is_on_body: bool, is_afloat: bool) -> Motion {
        let motor = &*self.motor;
        let (walk, steered) = (motor.walk_velocity, motor.walk_velocity - stance.walk_velocity);
        let falling = motor.momentum + motor.gravity().acceleration * self.dt;
        let (own, drive) = match motor.mode {
            Mode::Air(_) if stance.falls => (falling + stance.walk_velocity, steered),
            Mode::Air(_) => (motor.field_velocity, Vec3::ZERO),
            Mode::Walk(_) if is_afloat => (falling - steered, walk),
            Mode::Walk(_) if is_on_body => (falling, walk),
            Mode::Walk(_) => {
                let (away, speed) = shove.normalize_and_length();
                (motor.momentum + shove, walk - away * walk.dot(away).clamp(0.0, speed))
            }
        };
        Motion { own, drive }
    }

    /// Goes with the dynamic body underfoot. Returns how far that carries the centre.
    fn ride_body(&mut self, footing: &Footing, island: &Island, solution: &Solution) -> Vec3 {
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
    fn take_shove(&mut self, velocity: Vec3, motion: Motion) {
        let motor = &mut *self.motor;
        let shove = across(velocity - motor.momentum, motor.up);
        let lift = (velocity - motor.momentum).dot(motor.up);
        let (away, speed) = shove.normalize_and_length();
        if speed > MIN_SLIP {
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
    fn take_kick(&mut self, kick: Vec3, stance: Stance) {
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
    fn note_landing(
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
            let (lost, given) = (kick.dot(up).max(0.0), (floor.velocity - after).dot(up).max(0.0));
            let share = if given > MIN_SLIP { lost / (lost + given) } else { 1.0 };
            // The legs reach any velocity from that of the body's base to the body's own.
            let absorbed = island.find_supports().map_or(Vec3::ZERO, |base| {
                let (along, range) = across(after - base, up).normalize_and_length();
                let excess = across(self.motor.momentum - base, up);
                excess - along * excess.dot(along).clamp(0.0, range)
            });
            let speed = (floor.velocity - own).dot(up).max(0.0) * share;
            Landing { part: floor.contact.part, speed, absorbed }
        });
    }

    /// Takes back the air control that went into a body that would not move.
    fn clip_drive(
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
