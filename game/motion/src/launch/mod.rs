//! Launch pads.

mod flight;

pub use self::flight::Throw;

use self::flight::Flight;
use crate::{
    Motor,
    gravity::{FieldId, Fields},
    math::{Travel, Vec3},
    motor::Settings,
    rails::{Mount, Rails},
};

/// Something that throws a character whose feet come near.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// Where it is.
    pub travel: Travel,
    /// How near the feet must come.
    pub radius: f32,
    /// Where it throws.
    pub aim: Aim,
}

/// Where a pad throws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// With this velocity, on the pad's own axes.
    Along(Vec3),
    /// So that the feet arrive at a place.
    At {
        /// The place.
        target: Mount,
        /// The time that the flight takes.
        seconds: f32,
    },
}

/// What is known of the coming ticks.
pub struct Outlook<'a> {
    /// The fields as the current tick ends.
    pub fields: &'a Fields,
    /// Those of them that are on rails.
    pub railed_fields: &'a [(FieldId, Mount)],
    /// The rails.
    pub rails: &'a Rails,
    /// The time at which the current tick ends.
    pub time: f64,
    /// The length of a tick.
    pub dt: f32,
}

impl Pad {
    /// Whether feet that went from `from` to `to` during the tick came near, at any speed.
    pub fn is_met(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = (from - self.travel.from.translation, to - self.travel.to.translation);
        let along = (-from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0)).length() <= self.radius
    }

    /// Throws a character, and returns the throw.
    pub fn throw(&self, motor: &mut Motor, settings: &Settings, outlook: &Outlook) -> Throw {
        let throw = match self.aim {
            Aim::Along(velocity) => {
                let own = self.travel.shift(self.travel.from.translation) / outlook.dt;
                Throw { velocity: self.travel.to.rotation * velocity + own, miss: 0.0 }
            }
            Aim::At { target, seconds } => outlook.aim(motor, settings, target, seconds),
        };
        if throw.velocity.is_finite() {
            motor.launch(throw.velocity, matches!(self.aim, Aim::At { .. }));
        }
        throw
    }
}

/// Whether a character that is at the pad `now`, and was at `before`, is to be thrown. A pad lets
/// go of what it has thrown before it throws it again.
pub fn is_due<P: PartialEq>(before: Option<P>, now: Option<P>, motor: &Motor) -> bool {
    now.is_some() && (before != now || motor.ground().is_some())
}

impl Outlook<'_> {
    fn aim(&self, motor: &Motor, settings: &Settings, target: Mount, seconds: f32) -> Throw {
        let ticks = (seconds / self.dt).round().max(1.0) as usize;
        let time_after = |ticks: usize| self.time + ticks as f64 * f64::from(self.dt);
        let mut coming: Vec<Fields> = Vec::new();
        for tick in (1..=ticks).filter(|_| !self.railed_fields.is_empty()) {
            let mut next = coming.last().unwrap_or(self.fields).clone();
            for &(id, mount) in self.railed_fields {
                next.advance(id, self.rails.place(mount, time_after(tick)));
            }
            coming.push(next);
        }
        let (start, attraction) = (motor.pose().translation, settings.attraction);
        let feet = self.rails.place(target, time_after(ticks)).translation;
        // The feet may be on the very edge of a field, so up is taken again a little higher.
        let up_at = |at| coming.last().unwrap_or(self.fields).sample(at, attraction, None).up();
        let up = up_at(feet).unwrap_or(motor.up());
        let centre = feet + up_at(feet + up * 0.1).unwrap_or(up) * settings.half_height();
        let fields: Vec<_> = [self.fields].into_iter().chain(&coming).collect();
        Flight { start, attraction, fields: &fields, ticks, dt: self.dt }.aim(centre, motor.up())
    }
}
