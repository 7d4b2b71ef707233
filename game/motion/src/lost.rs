//! When a character has left a level for good, whatever the level's shape and gravity.
//!
//! [`LostTimer`] is the rule of play. [`is_flight_hopeless`] is the route search's shortcut for it:
//! it needs no history and gives up sooner, since the search tries a great many falls.

use crate::{Motor, math::Vec3};
use parry3d::bounding_volume::Aabb;

/// Seconds between two measurements of the level. Platforms and planets move, so each is made anew.
const INTERVAL: f32 = 0.25;
/// The weakest pull, in m/s², that counts as bringing the player back.
const WEAKEST_PULL: f32 = 0.3;

/// The box round a level holds this share of each anchor's range.
pub const ANCHOR_REACH: f32 = 0.5;
/// Metres from the box round everything solid within which nobody is lost.
const MARGIN: f32 = 15.0;
const SEARCH_MARGIN: f32 = 3.0;
const SEARCH_MARGIN_IN_FIELD: f32 = 12.0;
/// Seconds in the air after which a character is lost anyway: adrift inside the level, or in orbit.
const MAX_FLIGHT: f32 = 30.0;
const SEARCH_MAX_FLIGHT: f32 = 22.0;
const _: () = assert!(SEARCH_MARGIN_IN_FIELD < MARGIN && SEARCH_MAX_FLIGHT < MAX_FLIGHT);

/// Watches one flight at a time. A player is lost who is well clear of everything solid and getting
/// further away with nothing pulling them back. That covers a fall from a flat level and a drift
/// through space, and spares the highest jump.
#[derive(Debug, Default)]
pub struct LostTimer {
    flight: f32,
    since_measured: f32,
    /// Distance from the level at each measurement during this flight.
    clearances: Vec<f32>,
}

impl LostTimer {
    /// Call once a tick. It `is_held` by the ground or a rope. `clearance` measures the distance
    /// from `feet` to the box round the level.
    pub fn tick(
        &mut self,
        (feet, is_held): (Vec3, bool),
        dt: f32,
        clearance: impl FnOnce() -> f32,
    ) -> bool {
        if is_held {
            *self = Self::default();
            return false;
        }
        !feet.is_finite() || self.fly(dt, clearance)
    }

    fn fly(&mut self, dt: f32, clearance: impl FnOnce() -> f32) -> bool {
        self.flight += dt;
        self.since_measured += dt;
        // Starting from zero keeps the measurements a whole, equal number of ticks apart.
        if self.since_measured >= INTERVAL - dt / 2.0 {
            self.since_measured = 0.0;
            self.clearances.push(clearance());
        }
        self.flight > MAX_FLIGHT || self.is_escaping()
    }

    /// Whether three gains in a row each kept up with the one before.
    fn is_escaping(&self) -> bool {
        let Some(&[a, b, c, d]) = self.clearances.last_chunk() else {
            return false;
        };
        let keeps_up =
            |before: f32, after: f32| before - after <= WEAKEST_PULL * INTERVAL * INTERVAL;
        d > MARGIN && d >= c && keeps_up(b - a, c - b) && keeps_up(c - b, d - c)
    }
}

/// Whether a search should abandon a character that has been in the air for `flight` seconds.
/// `bounds` is round all that can be stood on.
pub fn is_flight_hopeless(motor: &Motor, bounds: &Aabb, flight: f32) -> bool {
    let (at, gravity) = (motor.pose().translation, motor.gravity());
    let way_back = at.clamp(bounds.mins, bounds.maxs) - at;
    let is_leaving = way_back.length_squared() > SEARCH_MARGIN * SEARCH_MARGIN
        && way_back.dot(gravity.acceleration) <= 0.0
        && way_back.dot(motor.velocity()) <= 0.0
        && (gravity.field.is_none() || way_back.length() > SEARCH_MARGIN_IN_FIELD)
        && motor.velocity().dot(motor.up()) <= 0.0;
    (is_leaving && motor.tether().rope.is_none()) || flight > SEARCH_MAX_FLIGHT
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 60.0;

    /// When a flight with this clearance at each moment is given up, if within `seconds`.
    fn lost_at(seconds: f32, clearance: impl Fn(f32) -> f32) -> Option<f32> {
        let mut timer = LostTimer::default();
        let mut times = (1..(seconds / DT) as u32).map(|tick| tick as f32 * DT);
        times.find(|&t| timer.fly(DT, || clearance(t).max(0.0)))
    }

    #[test]
    fn a_fall_is_lost_soon_after_the_margin() {
        let lost = lost_at(10.0, |t| 4.9 * t * t).unwrap();
        assert!((1.7..2.1).contains(&lost), "{lost}");
    }

    #[test]
    fn a_steady_drift_away_is_lost() {
        for speed in [1.0, 6.0, 80.0] {
            let lost = lost_at(20.0, |t| speed * t).unwrap();
            assert!(lost < MARGIN / speed + 1.1, "{lost} at {speed} m/s");
        }
    }

    #[test]
    fn no_jump_that_gravity_brings_back_is_lost() {
        for (speed, gravity) in [(20.0, 9.8), (100.0, 9.8), (20.0, 1.6), (10.0, 1.0)] {
            let height = |t: f32| speed * t - gravity * t * t / 2.0;
            let lost = lost_at(2.0 * speed / gravity, height);
            assert_eq!(lost, None, "{speed} m/s against {gravity} m/s²");
        }
    }

    #[test]
    fn drifting_toward_the_level_is_not_lost() {
        assert_eq!(lost_at(20.0, |t| 100.0 - 4.0 * t), None);
    }

    #[test]
    fn an_endless_flight_inside_the_level_is_lost_in_the_end() {
        let lost = lost_at(60.0, |_| 0.0).unwrap();
        assert!((lost - MAX_FLIGHT).abs() < 0.1, "{lost}");
    }
}
