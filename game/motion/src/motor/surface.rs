//! Ice, conveyors and bouncy ground.

use super::{Contact, Event, air::Air, mode::Mode, step::Step};
use crate::{
    math::{Vec3, across},
    solids::{Hit, PartId, Surface},
};

/// A slower landing than this, in m/s, does not bounce, so that bouncing ends.
const MIN_BOUNCE_SPEED: f32 = 2.0;

impl Step<'_> {
    /// The grip of the ground, if it has one of its own.
    #[inline]
    pub fn surface_grip(&self) -> Option<f32> {
        self.surface(self.motor.ground()?.part)?.grip
    }

    /// The velocity at which a conveyor carries a character that stands on `ground`.
    #[inline]
    pub fn conveyor_velocity(&self, ground: Contact) -> Vec3 {
        self.surface(ground.part).map_or(Vec3::ZERO, |it| across(it.conveyor, ground.normal))
    }

    /// Gives a character on ground that has its own grip the share of a downward `speed` that lies
    /// along the slope.
    pub fn slip_downhill(&mut self, speed: f32) {
        if let Some(ground) = self.motor.ground().filter(|_| self.surface_grip().is_some()) {
            self.motor.walk_velocity += across(ground.normal, self.motor.up) * speed;
        }
    }

    /// Throws a landing character back, if the ground is bouncy. Returns whether it did.
    pub fn bounce(&mut self, hit: &Hit, time_left: f32) -> bool {
        let surface = self.surface(self.nearby.pieces[hit.piece].part);
        let Some(Surface { bounce, .. }) = surface.filter(|it| it.bounce > 0.0) else {
            return false;
        };
        // Gravity has been applied for the whole tick, of which only a part has been flown.
        let unspent = self.motor.gravity().acceleration * self.dive() * self.dt * time_left;
        let (momentum, normal) = (self.motor.momentum - unspent, hit.touch.normal);
        let closing = (self.velocity_of(hit.piece) - momentum).dot(normal);
        let speed = self.exchange.landing.map_or(closing, |landing| landing.speed);
        if speed <= MIN_BOUNCE_SPEED {
            return false;
        }
        self.motor.momentum = momentum + normal * (closing + speed * bounce);
        self.motor.mode = Mode::Air(Air::Free);
        self.motor.jump.bounce();
        self.motor.one_way.close();
        let events = [Event::Landed { speed }, Event::Bounced { speed: speed * bounce }];
        self.report.events.extend(events);
        self.align();
        self.depenetrate();
        true
    }

    #[inline]
    fn surface(&self, part: PartId) -> Option<Surface> {
        self.world.solids.get(part.solid)?.surface(part.tag)
    }
}
