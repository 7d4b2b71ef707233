//! One step in progress: what its phases share, and the order in which they run.

use super::{Contact, Motor, Report, Settings};
use crate::{
    Command, World,
    math::{Quat, Vec3, across},
    solids::{Capsule, Hit, Nearby},
};

/// How far past its path a character feels for things, besides the height of a step.
const FEEL: f32 = 0.15;
/// Leeway on the slope limit, so that a slope built at exactly that angle is ground.
const SLOPE_LEEWAY: f32 = 1e-3;

pub(super) struct Step<'a> {
    pub motor: &'a mut Motor,
    pub settings: &'a Settings,
    pub world: &'a World,
    pub nearby: &'a mut Nearby,
    pub dt: f32,
    /// How far the centre has moved. `motor.centre` stays at the origin of `nearby` until the end.
    pub at: Vec3,
    /// The drop key went down this tick.
    pub is_dropping: bool,
    pub report: Report,
    /// The cosine of the steepest ground.
    flattest_wall: f32,
}

impl<'a> Step<'a> {
    pub fn begin(
        motor: &'a mut Motor,
        settings: &'a Settings,
        world: &'a World,
        nearby: &'a mut Nearby,
        dt: f32,
    ) -> Self {
        let mut step = Self { dt, ..Self::between_ticks(motor, settings, world, nearby) };
        step.follow_field();
        step
    }

    /// A step in which no time passes, so `dt` has no meaning.
    pub fn between_ticks(
        motor: &'a mut Motor,
        settings: &'a Settings,
        world: &'a World,
        nearby: &'a mut Nearby,
    ) -> Self {
        Self {
            flattest_wall: (settings.max_slope + SLOPE_LEEWAY).cos(),
            motor,
            settings,
            world,
            nearby,
            dt: 0.0,
            at: Vec3::ZERO,
            is_dropping: false,
            report: Report::default(),
        }
    }

    /// Turns the body and tilts the view.
    pub fn look(&mut self, command: Command) {
        let tank = self.settings.tank_turn.unwrap_or(0.0) * command.right.value() * self.dt;
        let turn = command.turn.radians() - tank;
        if turn != 0.0 {
            self.motor.rotation = (self.motor.rotation * Quat::from_rotation_y(turn)).normalize();
        }
        let limit = self.settings.pitch_limit;
        self.motor.pitch = (self.motor.pitch + command.look_up.radians()).clamp(-limit, limit);
    }

    /// Brings the stride toward what the input asks for.
    pub fn steer(&mut self, command: Command) {
        let (motor, settings) = (&mut *self.motor, self.settings);
        let right = if settings.tank_turn.is_some() { 0.0 } else { command.right.value() };
        let stick = Vec3::new(-right, 0.0, command.forward.value());
        let speed = settings.speed * if command.sprint { settings.sprint } else { 1.0 };
        let heading = across(motor.rotation * stick, motor.up).normalize_or_zero();
        let wish = heading * stick.length().min(1.0) * speed;
        let acceleration = if motor.ground.is_some() || motor.jump.is_wedged {
            settings.ground_acceleration
        } else if stick == Vec3::ZERO || motor.is_guided {
            0.0
        } else {
            settings.air_acceleration
        };
        motor.stride += (wish - motor.stride).clamp_length_max(acceleration * self.dt);
        self.report.wish = wish;
    }

    /// Moves through the tick, on foot or through the air. `carry` is how far the ground goes.
    pub fn travel(&mut self, carry: Vec3) {
        if self.motor.ground.is_some() {
            let stride = self.stride_at_centre(carry);
            self.gather(carry.length() + stride.length());
            if self.motor.ground.is_some() {
                return self.walk(carry, stride);
            }
        }
        self.fly();
    }

    /// Moves through the tick only as far as the world makes it.
    pub fn drift(&mut self, carry: Vec3, drop: bool) {
        self.is_dropping = self.motor.jump.press_drop(drop);
        self.gather(carry.length());
        if self.motor.ground.is_some() {
            return self.walk(carry, Vec3::ZERO);
        }
        let with_field = self.motor.field_velocity * self.dt;
        self.slide_through_air(with_field, with_field, |_, _| false);
        self.align();
        self.settle();
    }

    /// Moves between ticks, when the rest of the world stands still.
    pub fn displace(&mut self, displacement: Vec3) {
        self.gather(displacement.length());
        let up = self.motor.up;
        let (mut rest, rises) = (displacement, displacement.dot(up) > 0.0);
        if self.motor.ground.is_some() && !rises {
            let has_climbed = self.stride(across(displacement, up));
            self.keep_to_ground(displacement.length(), has_climbed);
            rest = up * displacement.dot(up);
        }
        if self.motor.ground.is_none() || rises {
            self.motor.ground = None;
            let lands = |step: &Self, hit: &Hit| !rises && step.is_walkable(hit.touch.normal);
            if let Some((hit, _)) = self.slide_through_air(rest, up * rest.dot(up), lands).landing {
                self.motor.ground = Some(self.contact(&hit));
            }
        }
        self.settle();
    }

    pub fn finish(self) -> Report {
        self.motor.centre += self.at;
        self.report
    }

    /// Finds what can be met within `distance`, and sets aside what is not solid to this character.
    pub fn gather(&mut self, distance: f32) {
        let (solids, filter) = (&self.world.solids, self.settings.filter);
        let step = if self.motor.ground.is_some() { self.settings.step_height } else { 0.0 };
        let reach = (distance, step + FEEL);
        // Between ticks the character has caught up with the end of the solids' travel.
        let time_left = if self.dt > 0.0 { 1.0 } else { 0.0 };
        self.nearby.gather(solids, filter, self.motor.centre, self.capsule(), reach, time_left);
        self.sort_out_ledges();
        self.sort_out_crushers();
    }

    /// The capsule where it is now, in the coordinates of `nearby`.
    pub fn capsule(&self) -> Capsule {
        let half = self.motor.axis() * (self.settings.half_height() - self.settings.radius);
        Capsule { foot: self.at - half, head: self.at + half, radius: self.settings.radius }
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.motor.up) >= self.flattest_wall
    }

    pub fn contact(&self, hit: &Hit) -> Contact {
        Contact {
            part: self.nearby.pieces[hit.piece].part,
            point: self.motor.centre + hit.touch.point,
            normal: hit.touch.normal,
        }
    }
}
