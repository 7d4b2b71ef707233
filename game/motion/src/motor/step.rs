//! One step in progress: the data and the queries that its phases share.

use super::{
    Contact, Motor, Report, Settings, air::Air, exchange::Exchange, mode::Mode, walk::Walk,
};
use crate::{
    Command, World,
    dynamics::Physics,
    math::{PortableMath, Quat, Vec3, across},
    solids::{Capsule, Hit, Nearby, Piece},
};

/// How far past its path a character looks for solids, besides the height of a step.
const QUERY_MARGIN: f32 = 0.15;
/// Tolerance on the slope limit, so that a slope built at exactly that angle is ground.
const SLOPE_TOLERANCE: f32 = 1e-3;

pub(super) struct Step<'a> {
    pub motor: &'a mut Motor,
    pub settings: &'a Settings,
    pub world: &'a World,
    pub nearby: &'a mut Nearby,
    /// `None` where dynamic bodies stand still, as in a forecast.
    pub physics: Option<&'a dyn Physics>,
    pub exchange: Exchange,
    pub dt: f32,
    /// How far the centre has moved. `motor.centre` stays at the origin of `nearby` until the end.
    pub at: Vec3,
    /// The drop key went down this tick.
    pub is_dropping: bool,
    pub report: Report,
    /// The cosine of the steepest ground.
    min_ground_cosine: f32,
}

impl<'a> Step<'a> {
    #[inline]
    pub fn begin(
        motor: &'a mut Motor,
        settings: &'a Settings,
        (world, physics): (&'a World, Option<&'a dyn Physics>),
        nearby: &'a mut Nearby,
        dt: f32,
    ) -> Self {
        let mut step = Self::between_ticks(motor, settings, world, nearby);
        (step.dt, step.physics) = (dt, physics);
        step.follow_field();
        step
    }

    /// A step in which no time passes, so `dt` has no meaning.
    #[inline]
    pub fn between_ticks(
        motor: &'a mut Motor,
        settings: &'a Settings,
        world: &'a World,
        nearby: &'a mut Nearby,
    ) -> Self {
        Self {
            min_ground_cosine: (settings.max_slope + SLOPE_TOLERANCE).portable_cos(),
            report: Report { start: motor.feet(settings), ..Report::default() },
            motor,
            settings,
            world,
            nearby,
            physics: None,
            exchange: Exchange::default(),
            dt: 0.0,
            at: Vec3::ZERO,
            is_dropping: false,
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

    /// Moves through the tick only as far as the world pushes the character.
    pub fn drift(&mut self, carry: Vec3) {
        let shoved = self.motor.walk_velocity * self.dt;
        let pushed = (self.motor.field_velocity + self.exchange.kick.unwrap_or_default()) * self.dt;
        let is_on_foot = self.motor.ground().is_some();
        self.gather(carry.length() + if is_on_foot { shoved.length() } else { pushed.length() });
        if self.motor.ground().is_some() {
            return self.walk_on_ground(carry, shoved);
        }
        self.slide_through_air(pushed, pushed, |_, _| false);
        self.align();
        self.depenetrate();
    }

    /// Moves between ticks, when the rest of the world stands still.
    pub fn displace(&mut self, displacement: Vec3) {
        self.gather(displacement.length());
        let up = self.motor.up;
        let (mut rest, rises) = (displacement, displacement.dot(up) > 0.0);
        if self.motor.ground().is_some() && !rises {
            let has_climbed = self.walk_by(across(displacement, up));
            self.snap_to_ground(displacement.length(), has_climbed);
            rest = up * displacement.dot(up);
        }
        if self.motor.ground().is_none() || rises {
            if let Mode::Walk(_) = self.motor.mode {
                self.motor.mode = Mode::Air(Air::Free);
            }
            let lands = |step: &Self, hit: &Hit| !rises && step.is_walkable(hit.touch.normal);
            if let Some((hit, _)) = self.slide_through_air(rest, up * rest.dot(up), lands).landing {
                self.motor.mode = Mode::Walk(Walk::on(self.contact(&hit)));
            }
        }
        self.depenetrate();
    }

    #[inline]
    pub fn finish(self) -> Report {
        self.motor.centre += self.at;
        self.report
    }

    /// Finds what can be met within `distance`, and removes what is not solid to this character.
    pub fn gather(&mut self, distance: f32) {
        let solids = (&self.world.solids, &self.exchange.travels[..]);
        let filter = self.settings.filter;
        let step = if self.motor.ground().is_some() { self.settings.step_height } else { 0.0 };
        let reach = (distance, step + QUERY_MARGIN);
        // Between ticks the character has caught up with the end of the solids' travel.
        let time_left = if self.dt > 0.0 { 1.0 } else { 0.0 };
        self.nearby.gather(solids, filter, self.motor.centre, self.capsule(), reach, time_left);
        self.filter_one_way();
        self.filter_crushers();
        self.filter_appeared();
        self.filter_overlapped_characters();
        for &solid in &self.exchange.yielding {
            let pieces = self.nearby.pieces.iter_mut();
            pieces.filter(|piece| piece.part.solid == solid).for_each(Piece::disable);
        }
    }

    /// The capsule where it is now, in the coordinates of `nearby`.
    pub fn capsule(&self) -> Capsule {
        self.motor.capsule_at(self.settings, self.at)
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.motor.up) >= self.min_ground_cosine
    }

    /// The rise over the run of the steepest ground.
    pub fn max_gradient(&self) -> f32 {
        let cosine = self.min_ground_cosine.max(0.01);
        (1.0 - cosine * cosine).sqrt() / cosine
    }

    pub fn contact(&self, hit: &Hit) -> Contact {
        Contact {
            part: self.nearby.pieces[hit.piece].part,
            point: self.motor.centre + hit.touch.point,
            normal: hit.touch.normal,
        }
    }
}
