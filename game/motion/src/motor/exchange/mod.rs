//! The exchange of momentum between a character and dynamic bodies, just before it moves.
//!
//! The character's velocity has two parts here. Its *own* velocity has its mass behind it, and
//! meets bodies as any mass would. Its *drive* is what its legs or its air control add, which pushes
//! with no more than `push_force`. Once both are solved, the bodies' travel is known and the
//! character moves among them as among any other solids.

mod outcome;
mod rows;
mod touches;

use self::{rows::Rows, touches::BodyTouch};
use super::{Contact, Event, air::TOP_SPEED, mode::Mode, planes::nearest_allowed, step::Step};
use crate::{
    dynamics::{Body, Island, Physics},
    math::{Travel, Vec3},
    solids::{BodyType, PartId, SolidId},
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
        let near = self.world.solids.near(BodyType::Dynamic, &region);
        for (id, solid) in near.filter(|(_, solid)| !solid.is_character) {
            if let Some(body) = physics.body(id) {
                let spin = body.velocity.angular.length() * solid.radius();
                fastest = fastest.max(body.velocity.linear.length() + spin);
                bodies.push((id, body));
            }
        }
        bodies.sort_unstable_by_key(|(id, _)| *id);
        (bodies, (own + fastest).min(TOP_SPEED))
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
}
