//! The air mode: falling, flying and landing.

use super::{
    Event, Settings,
    collision::{DEAD_BAND, SlideRequest, SlideResult},
    mode::Mode,
    planes::{Plane, Planes, nearest_allowed},
    stairs::WEDGE_GAP,
    step::Step,
    walk::Walk,
};
use crate::{
    gravity::{Crossing, Gravity},
    math::{PortableMath, Vec3, across},
    solids::{BodyType, Hit, SKIN, Touch},
};
use serde::{Deserialize, Serialize};

/// No character goes faster than this, in m/s, which bounds the work of a tick.
pub(super) const TOP_SPEED: f32 = 1000.0;

/// Slower than this, in m/s, a character is not on its way out of a wedge.
const RISING: f32 = 0.1;
/// A dynamic body that the character sinks past faster than this, in m/s, does not hold it.
const SINKING: f32 = 0.3;

/// A body that has stopped a fall is ground if it ends the tick this near.
const BODY_LANDING_GAP: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Air {
    Free,
    /// Thrown at a target. Input does not steer until the character touches something.
    Guided,
    /// Caught between steep faces. That is not ground, but it can be walked and jumped out of.
    Wedged,
}

impl Air {
    /// How quickly input changes the walking velocity.
    pub fn acceleration(self, settings: &Settings, has_input: bool) -> f32 {
        match self {
            Self::Free if has_input => settings.air_acceleration,
            Self::Free | Self::Guided => 0.0,
            Self::Wedged => settings.ground_acceleration,
        }
    }
}

impl Step<'_> {
    /// A tick in the air.
    pub fn fly(&mut self) {
        let ballistic = self.fall() * self.dt;
        let motion = ballistic + self.motor.walk_velocity * self.dt;
        self.gather(motion.length());
        let result = self.slide_through_air(motion, ballistic, Self::is_landing);
        if self.motor.mode == Mode::Air(Air::Guided) && !result.hits.is_empty() {
            self.motor.mode = Mode::Air(Air::Free);
        }
        // A slow fall can end in the skin without ever being stopped by it.
        let resting_hit = || {
            let touches = self.nearby.touching(self.capsule(), SKIN + DEAD_BAND);
            let mut hits = touches.map(|(piece, touch)| Hit { share: 1.0, touch, piece });
            hits.find(|hit| self.is_landing(hit)).map(|hit| (hit, 0.0))
        };
        match result.landing.or_else(|| self.landing_on_body()).or_else(resting_hit) {
            Some((hit, time_left)) if self.bounce(&hit, time_left) => {}
            Some((hit, time_left)) => self.land(&hit, time_left),
            None => {
                self.clip_momentum(&result.hits);
                let is_touching = !result.hits.is_empty() || self.exchange.kick.is_some();
                let pull = self.motor.gravity();
                self.align();
                if !is_touching {
                    self.correct_fall(pull);
                }
                self.depenetrate();
                self.detect_wedge(is_touching);
            }
        }
    }

    fn is_landing(&self, hit: &Hit) -> bool {
        let approach = self.motor.momentum - self.velocity_of(hit.piece);
        self.is_walkable(hit.touch.normal) && approach.dot(hit.touch.normal) <= 0.0
    }

    /// The dynamic body that the exchange brought the character down on.
    fn landing_on_body(&self) -> Option<(Hit, f32)> {
        let part = self.exchange.landing?.part;
        let mut touches = self.nearby.touching(self.capsule(), BODY_LANDING_GAP);
        let (piece, touch) = touches.find(|(piece, touch)| {
            self.nearby.pieces[*piece].part == part && self.is_walkable(touch.normal)
        })?;
        Some((Hit { share: 1.0, touch, piece }, 0.0))
    }

    /// The tick was flown under the `old` gravity. Giving the velocity the mean of that and the new
    /// (velocity Verlet) keeps an orbit's energy.
    fn correct_fall(&mut self, old: Gravity) {
        let (new, dive, motor) = (self.motor.gravity(), self.dive(), &mut *self.motor);
        if motor.mode == Mode::Air(Air::Wedged) || motor.is_crushed() {
            return;
        }
        if old.field != new.field {
            let (at, velocity) = (motor.centre + self.at, motor.velocity() - motor.field_velocity);
            let source = self.settings.gravity_source;
            let crossing = Crossing { source, old, new, sampled_at: at, at, velocity };
            motor.momentum += self.world.fields.crossing_correction(crossing);
            return;
        }
        // A running jump has been turned with the change of up already.
        let old = match motor.walk_velocity != Vec3::ZERO {
            true => -motor.up * old.acceleration.length(),
            false => old.acceleration,
        };
        motor.momentum += (new.acceleration - old) * (dive * self.dt / 2.0);
    }

    /// Applies gravity. Returns the mean momentum over the tick, which makes the arc exact.
    fn fall(&mut self) -> Vec3 {
        let (dive, motor) = (self.dive(), &mut *self.motor);
        if !motor.crushers.is_empty() {
            // Falling would take the character into the crusher, and out at the far side.
            motor.momentum = motor.field_velocity;
            return motor.momentum;
        }
        if motor.mode == Mode::Air(Air::Wedged) {
            return motor.momentum;
        }
        let before = motor.momentum.clamp_length_max(TOP_SPEED);
        motor.momentum = before + motor.gravity().acceleration * (dive * self.dt);
        if let Some(limit) = self.settings.terminal_speed {
            let fall = (motor.field_velocity - motor.momentum).dot(motor.up);
            motor.momentum += motor.up * (fall - limit).max(0.0);
        }
        let mean = before.midpoint(motor.momentum);
        let Some(rope) = motor.tether.rope else { return mean };
        let walk = motor.walk_velocity;
        let [mean, end] = rope.swing(motor.centre, [mean + walk, motor.momentum + walk], self.dt);
        motor.momentum = end - walk;
        mean - walk
    }

    /// What gravity is multiplied by in the air.
    pub fn dive(&self) -> f32 {
        if self.motor.is_sliding() { self.settings.dive } else { 1.0 }
    }

    pub fn slide_through_air(
        &mut self,
        motion: Vec3,
        ballistic: Vec3,
        lands: impl Fn(&Self, &Hit) -> bool,
    ) -> SlideResult {
        let result =
            self.slide(&SlideRequest { motion, ballistic, time_left: 1.0, floor: None }, lands);
        if result.stuck_at.is_some() {
            self.crush_by(&result);
        }
        for hit in &result.hits {
            self.report.add_contact(self.contact(hit));
        }
        result
    }

    /// Removes the part of the momentum that went into what was hit.
    fn clip_momentum(&mut self, hits: &[Hit]) {
        let plane = |hit: &Hit| {
            let (normal, piece) = (hit.touch.normal, &self.nearby.pieces[hit.piece]);
            let mut least = self.velocity_of(hit.piece).dot(normal);
            if piece.body_type == BodyType::Dynamic {
                least = least.min(self.motor.momentum.dot(normal).max(0.0));
            }
            Plane { normal, least }
        };
        let planes: Planes = hits.iter().map(plane).collect();
        // Walking velocity with no input acts as momentum, except that it cannot climb walls.
        let is_coasting = self.report.wish_velocity == Vec3::ZERO;
        if is_coasting {
            self.clip_walk_velocity(hits);
        }
        let coasting = if is_coasting { self.motor.walk_velocity } else { Vec3::ZERO };
        let (before, with_field) = (self.motor.momentum + coasting, self.motor.field_velocity);
        let allowed = nearest_allowed(before, &planes).unwrap_or(with_field);
        // A closing wedge may squeeze the character out fast, but must not leave it flying
        // at that speed.
        let speeds = hits.iter().map(|hit| self.velocity_of(hit.piece).distance(with_field));
        let fastest = speeds.fold(0.0, f32::max).portable_hypot(before.distance(with_field));
        self.motor.momentum =
            with_field + (allowed - with_field).clamp_length_max(fastest) - coasting;
        if !is_coasting {
            self.clip_walk_velocity(hits);
        }
    }

    /// Touches down, and spends the rest of the tick on the ground.
    fn land(&mut self, hit: &Hit, time_left: f32) {
        let conveyor = self.conveyor_velocity(self.contact(hit));
        let (up, velocity) = (self.motor.up, self.velocity_of(hit.piece) + conveyor);
        let approach = self.motor.momentum - velocity;
        let speed = self.exchange.landing.map_or((-approach.dot(up)).max(0.0), |it| it.speed);
        self.report.events.push(Event::Landed { speed });
        self.motor.mode = Mode::Walk(Walk::on(self.contact(hit)));
        self.motor.one_way.close();
        if self.motor.has_no_grip() && !self.nearby.pieces[hit.piece].is_simulated {
            self.land_sliding(self.contact(hit), self.motor.walk_velocity + approach);
            self.stand_on(velocity);
        } else if self.nearby.pieces[hit.piece].is_simulated {
            // What is left of the impact is exchanged in the next tick.
            let absorbed = self.exchange.landing.map_or(Vec3::ZERO, |it| it.absorbed);
            self.motor.walk_velocity += absorbed;
            self.stand_on(self.motor.momentum - absorbed);
        } else {
            self.motor.walk_velocity += across(approach, up);
            self.stand_on(velocity);
            self.slip_downhill(speed);
        }

        let carry = (self.nearby.pieces[hit.piece].push() + conveyor * self.dt) * time_left;
        self.slide_or_crush(SlideRequest {
            motion: carry,
            ballistic: carry,
            time_left,
            floor: None,
        });
        if self.motor.has_no_grip() {
            return self.slide_after_landing(self.dt * time_left);
        }
        // The feet grip at once, or a fast flight would skid on for this tick.
        let grip = self.grip(self.report.wish_velocity) * self.dt;
        let skid = self.motor.walk_velocity
            + (self.walking_goal(self.report.wish_velocity) - self.motor.walk_velocity)
                .clamp_length_max(grip);
        let stride = skid * self.dt * time_left;
        let has_climbed = self.walk_by(stride);
        self.align();
        self.depenetrate();
        self.snap_to_ground(stride.length(), has_climbed);
    }

    /// Faces that are each too steep to stand on can still stop a fall between them. A gap that is
    /// no deeper than a step is ground.
    fn detect_wedge(&mut self, has_hit: bool) {
        if !has_hit && self.motor.mode != Mode::Air(Air::Wedged) {
            return;
        }
        self.motor.mode = Mode::Air(Air::Free);
        let touches = self.touches(WEDGE_GAP);
        let is_steep = touches.iter().all(|(_, touch)| !self.is_walkable(touch.normal));
        let Some(&(piece, _)) = touches.first().filter(|_| is_steep && self.is_held_by(&touches))
        else {
            return;
        };
        let (velocity, up) = (self.velocity_of(piece), self.motor.up);
        let rise = |piece: usize| (self.motor.momentum - self.velocity_of(piece)).dot(up);
        let gives_way = |&(piece, _): &(usize, Touch)| {
            self.nearby.pieces[piece].is_simulated && rise(piece) < -SINKING
        };
        if rise(piece) >= RISING || touches.iter().any(gives_way) {
            return;
        }
        let mut edges = touches.iter().map(|&(piece, touch)| Hit { share: 1.0, touch, piece });
        if let Some(edge) = edges.find(|edge| self.is_shallow(edge)) {
            let hit = Hit { touch: Touch { normal: up, ..edge.touch }, ..edge };
            return self.land(&hit, 0.0);
        }
        self.motor.mode = Mode::Air(Air::Wedged);
        self.motor.walk_velocity += across(self.motor.momentum - velocity, up);
        self.stand_on(velocity);
    }
}
