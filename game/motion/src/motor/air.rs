//! Flying and landing.

use super::{
    Event,
    planes::{Plane, Planes, nearest_allowed},
    slide::{DEAD_BAND, Slid, Slide},
    step::Step,
};
use crate::{
    math::{Vec3, across},
    solids::{Hit, Mobility, SKIN},
};

/// No character goes faster than this, in m/s, which bounds the work of a tick.
const TOP_SPEED: f32 = 1000.0;

/// Slower than this, in m/s, a character is not on its way out of a wedge.
const RISING: f32 = 0.1;

impl Step<'_> {
    /// A tick in the air.
    pub fn fly(&mut self) {
        let thrown = self.fall() * self.dt;
        let motion = thrown + self.motor.stride * self.dt;
        self.gather(motion.length());
        let slid = self.slide_through_air(motion, thrown, Self::is_landing);
        self.motor.is_guided &= slid.hits.is_empty();
        // A slow fall can end in the skin without ever being stopped by it.
        let brushed = || {
            let touches = self.nearby.touching(self.capsule(), SKIN + DEAD_BAND);
            let mut hits = touches.map(|(piece, touch)| Hit { share: 1.0, touch, piece });
            hits.find(|hit| self.is_landing(hit)).map(|hit| (hit, 0.0))
        };
        match slid.landing.or_else(brushed) {
            Some((hit, time_left)) => self.land(&hit, time_left),
            None => {
                self.glance(&slid.hits);
                self.align();
                self.settle();
                self.notice_wedge(!slid.hits.is_empty());
            }
        }
    }

    fn is_landing(&self, hit: &Hit) -> bool {
        let approach = self.motor.momentum - self.velocity_of(hit.piece);
        self.is_walkable(hit.touch.normal) && approach.dot(hit.touch.normal) <= 0.0
    }

    /// Applies gravity. Returns the mean momentum over the tick, which makes the arc exact.
    fn fall(&mut self) -> Vec3 {
        let motor = &mut *self.motor;
        if !motor.crushers.is_empty() {
            // Pinned. Falling now would take it into the crusher, and out at the far side.
            motor.momentum = motor.field_velocity;
            return motor.momentum;
        }
        if motor.jump.is_wedged {
            return motor.momentum;
        }
        let before = motor.momentum.clamp_length_max(TOP_SPEED);
        motor.momentum = before + motor.pull().acceleration * self.dt;
        if let Some(limit) = self.settings.terminal_speed {
            let fall = (motor.field_velocity - motor.momentum).dot(motor.up);
            motor.momentum += motor.up * (fall - limit).max(0.0);
        }
        before.midpoint(motor.momentum)
    }

    pub fn slide_through_air(
        &mut self,
        motion: Vec3,
        thrown: Vec3,
        lands: impl Fn(&Self, &Hit) -> bool,
    ) -> Slid {
        let slid = self.slide(&Slide { motion, thrown, time_left: 1.0, floor: None }, lands);
        if slid.jammed_with.is_some() {
            self.crush_by(&slid);
        }
        for hit in &slid.hits {
            self.report.touch(self.contact(hit));
        }
        slid
    }

    /// Loses the velocity that went into what it hit.
    fn glance(&mut self, hits: &[Hit]) {
        let plane = |hit: &Hit| {
            let (normal, piece) = (hit.touch.normal, &self.nearby.pieces[hit.piece]);
            let mut least = self.velocity_of(hit.piece).dot(normal);
            if piece.mobility == Mobility::Loose {
                least = least.min(self.motor.momentum.dot(normal).max(0.0));
            }
            Plane { normal, least }
        };
        let planes: Planes = hits.iter().map(plane).collect();
        // A stride that is not being steered is momentum like any other, but for climbing walls.
        let is_coasting = self.report.wish == Vec3::ZERO;
        if is_coasting {
            self.bump(hits);
        }
        let coasting = if is_coasting { self.motor.stride } else { Vec3::ZERO };
        let (before, with_field) = (self.motor.momentum + coasting, self.motor.field_velocity);
        let allowed = nearest_allowed(before, &planes).unwrap_or(with_field);
        // A closing wedge may squeeze it out fast, but must not leave it flying at that speed.
        let speeds = hits.iter().map(|hit| self.velocity_of(hit.piece).distance(with_field));
        let fastest = speeds.fold(0.0, f32::max).hypot(before.distance(with_field));
        self.motor.momentum =
            with_field + (allowed - with_field).clamp_length_max(fastest) - coasting;
        if !is_coasting {
            self.bump(hits);
        }
    }

    /// Touches down, and spends the rest of the tick on the ground.
    fn land(&mut self, hit: &Hit, time_left: f32) {
        let (up, velocity) = (self.motor.up, self.velocity_of(hit.piece));
        let approach = self.motor.momentum - velocity;
        self.report.tell(Event::Landed { speed: (-approach.dot(up)).max(0.0) });
        self.motor.stride += across(approach, up);
        self.motor.ground = Some(self.contact(hit));
        (self.motor.jump.is_wedged, self.motor.is_guided, self.motor.paced) = (false, false, 0.0);
        self.motor.ledges.close();
        self.stand_on(velocity);

        let carry = self.nearby.pieces[hit.piece].push() * time_left;
        self.slide_or_be_crushed(Slide { motion: carry, thrown: carry, time_left, floor: None });
        // The feet grip at once, or a fast flight would skid on for this tick.
        let grip = self.settings.ground_acceleration * self.dt;
        let skid =
            self.motor.stride + (self.report.wish - self.motor.stride).clamp_length_max(grip);
        let stride = skid * self.dt * time_left;
        let has_climbed = self.stride(stride);
        self.align();
        self.settle();
        self.keep_to_ground(stride.length(), has_climbed);
    }

    /// Faces that are each too steep to stand on can still stop a fall between them.
    fn notice_wedge(&mut self, has_hit: bool) {
        if !has_hit && !self.motor.jump.is_wedged {
            return;
        }
        let touches = self.touches(1.5 * SKIN);
        let walls = touches.iter().map(|(_, touch)| Plane { normal: touch.normal, least: 0.0 });
        let slip = nearest_allowed(-self.motor.up, &walls.collect::<Planes>()).unwrap_or_default();
        let is_steep = touches.iter().all(|(_, touch)| !self.is_walkable(touch.normal));
        let is_held = is_steep && slip.length() < self.settings.max_slope.sin();
        let velocity = touches.first().map(|(piece, _)| self.velocity_of(*piece));
        let velocity = velocity.filter(|v| (self.motor.momentum - *v).dot(self.motor.up) < RISING);
        self.motor.jump.is_wedged = is_held && velocity.is_some();
        if let Some(velocity) = velocity.filter(|_| is_held) {
            self.motor.stride += across(self.motor.momentum - velocity, self.motor.up);
            self.stand_on(velocity);
        }
    }
}
