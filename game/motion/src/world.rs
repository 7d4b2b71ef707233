//! Where a level's solids and fields are at one tick.

use crate::{
    Clock, Level,
    gravity::Fields,
    math::{Pose, Travel, Vec3},
    movers::{Moment, MoverId},
    power::{PowerState, Wiring},
    presence::PresenceId,
    solids::Solids,
};

/// How many moments are sampled to find a mover's top speed, and the seconds between them.
const SPEED_SAMPLES: u32 = 480;
const SAMPLE_INTERVAL: f64 = 0.2503;

/// Everything that a character can feel or touch, as it stands at the end of the current tick.
///
/// The poses of movers, and of all that they carry, follow from the level and the clocks, and what
/// exists from the power. So a world can serve one state after another, in any order.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct World {
    pub fields: Fields,
    pub solids: Solids,
    /// By rising id.
    movers: Vec<PlacedMover>,
    /// The tick that the carried fields are at.
    fields_tick: Option<u64>,
}

/// Where a mover was last put.
#[derive(Clone, Copy)]
struct PlacedMover {
    id: MoverId,
    tick: Option<u64>,
    /// What the clock of its `driver` read then.
    driver_time: f64,
    driver: Driver,
    travel: Travel,
    /// Round its origin, and wide enough for a box round its solid at any angle. It is infinite for
    /// a mover that is placed on every tick.
    radius: f32,
    /// More than its origin moves in a tick.
    top_step: f32,
}

/// The powered movers that a mover's pose depends on, itself included.
#[derive(Clone, Copy, PartialEq)]
enum Driver {
    /// There is none, or the world serves a single state.
    None,
    One(MoverId),
    Several,
}

impl Driver {
    fn of(level: &Level, mover: MoverId) -> Self {
        let needed = level.movers.dependencies(mover);
        let mut drives = level.wiring.drives.iter().filter(|drive| needed.contains(&drive.mover));
        match (drives.next(), drives.next()) {
            (None, _) => Self::None,
            (Some(only), None) => Self::One(only.mover),
            _ => Self::Several,
        }
    }

    /// Not a number for several, so that it equals no other reading.
    #[inline]
    fn time(self, moment: Moment) -> f64 {
        match self {
            Self::None => 0.0,
            Self::One(id) => moment.clock_of(id).map_or(f64::NAN, |it| it.read(moment.clock.time)),
            Self::Several => f64::NAN,
        }
    }
}

impl World {
    /// Starts placing one of the level's movers, which is at `pose` now.
    pub fn add_mover(&mut self, id: MoverId, pose: Pose, clock: Clock) {
        let travel = Travel::still(pose);
        let placed = PlacedMover {
            id,
            tick: Some(clock.tick),
            driver_time: 0.0,
            driver: Driver::None,
            travel,
            radius: f32::INFINITY,
            top_step: 0.0,
        };
        match self.find_mover(id) {
            Ok(index) => self.movers[index] = placed,
            Err(index) => self.movers.insert(index, placed),
        }
        self.solids.set_travel(id.solid(), travel);
    }

    pub fn remove_mover(&mut self, id: MoverId) {
        self.movers.retain(|mover| mover.id != id);
    }

    /// How a mover travelled in the tick that it was last placed for.
    pub fn mover_travel(&self, id: MoverId) -> Option<Travel> {
        self.find_mover(id).ok().map(|index| self.movers[index].travel)
    }

    /// Makes queries quick again after solids or fields were added, removed or first moved.
    pub fn update_index(&mut self) {
        self.fields.update_index();
        self.solids.update_index();
    }

    /// Has a set of things exist or not.
    pub fn set_present(&mut self, id: PresenceId, is_present: bool) {
        if self.solids.absences.set(id, is_present) {
            self.fields.set_present(id, is_present);
        }
    }

    /// Has all that exists in a state exist, and nothing else.
    #[inline]
    pub fn follow_power(&mut self, wiring: &Wiring, power: &PowerState) {
        for (removable, presence) in wiring.removables.iter().zip(&power.removables) {
            self.set_present(removable.id, presence.is_present);
        }
    }

    /// From now on places only the movers that are solids, and lets [`Self::place`] skip those that
    /// are out of reach.
    pub(crate) fn enable_culling(&mut self, level: &Level, clock: Clock) {
        self.fields_tick = None;
        self.movers.retain_mut(|mover| {
            let Some(solid) = self.solids.get(mover.id.solid()) else { return false };
            let at = |time| {
                let moment = Moment::unpowered(clock).at_time(time);
                level.movers.pose(mover.id, moment).unwrap_or_default().translation
            };
            let times = (0..SPEED_SAMPLES).map(|i| clock.time + f64::from(i) * SAMPLE_INTERVAL);
            let steps = times.map(|time| at(time).distance(at(time + f64::from(clock.dt))));
            mover.top_step = 2.0 * steps.fold(clock.dt, f32::max);
            mover.radius = 1.75 * solid.radius();
            mover.tick = None;
            mover.driver = Driver::of(level, mover.id);
            true
        });
    }

    /// Puts the movers, their solids and their fields at the tick that ends at `moment`.
    ///
    /// A mover is skipped if it is beyond `reach` of `point`, both where it was last put and
    /// wherever it may have gone since.
    pub(crate) fn place(&mut self, level: &Level, moment: Moment, (point, reach): (Vec3, f32)) {
        let (clock, previous) = (moment.clock, moment.previous());
        for mover in &mut self.movers {
            let (last, driver_time) = (mover.travel.to, mover.driver.time(moment));
            let driven = (driver_time - mover.driver_time).abs() as f32 / clock.dt;
            let steps = mover.tick.map(|then| (then.abs_diff(clock.tick) + 1) as f32 + driven);
            let drift = steps.map_or(f32::INFINITY, |steps| steps * mover.top_step);
            let is_far = point.distance(last.translation) > mover.radius + reach + drift;
            if is_far || (mover.tick == Some(clock.tick) && mover.driver == Driver::None) {
                continue;
            }
            let at = |moment| level.movers.pose(mover.id, moment).unwrap_or(last);
            let is_next = mover.tick == Some(previous.clock.tick)
                && mover.driver_time == mover.driver.time(previous);
            mover.travel =
                Travel { from: if is_next { last } else { at(previous) }, to: at(moment) };
            mover.tick = Some(clock.tick);
            mover.driver_time = driver_time;
            self.solids.set_travel(mover.id.solid(), mover.travel);
        }
        self.place_fields(level, moment);
    }

    pub(crate) fn place_fields(&mut self, level: &Level, moment: Moment) {
        let tick = moment.clock.tick;
        let is_next = self.fields_tick.replace(tick).is_some_and(|last| last + 1 == tick);
        for (&field, &mount) in &level.carried_fields {
            // With powered movers, the tick before may have been another state's.
            if is_next && moment.mover_clocks.is_empty() {
                self.fields.advance(field, level.place(mount, moment));
            } else {
                self.fields.set_travel(field, level.travel(mount, moment));
            }
        }
        self.fields.update_index();
    }

    fn find_mover(&self, id: MoverId) -> Result<usize, usize> {
        self.movers.binary_search_by_key(&id, |mover| mover.id)
    }
}
