//! Movers: platforms, spinning things and orbits. A mover's pose is a function of its clock, so
//! it never drifts, and any moment can be asked for.

mod clock;
mod track;

pub use self::{
    clock::{Moment, MoverClock},
    track::{Path, PathTiming, Shuttle, Turning},
};

use crate::{
    math::{Pose, Quat, Vec3},
    solids::SolidId,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most movers that are visited to find one pose. Each may depend on two others, so without a
/// limit a few dozen could take for ever.
const MAX_VISITS: u32 = 256;

/// Names a mover. The caller chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MoverId(pub u32);

impl MoverId {
    /// A mover moves the solid of the same number, if there is one.
    pub fn solid(self) -> SolidId {
        SolidId(self.0)
    }
}

/// A pose that is fixed to a mover, or to the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mount {
    /// The mover, or none for the world.
    pub carrier: Option<MoverId>,
    /// On the carrier's axes.
    pub pose: Pose,
}

/// Circling a centre. Its vectors are on the axes of the mover's carrier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub centre: Mount,
    /// Where the centre is before anything has moved.
    pub centre_at_rest: Vec3,
    pub turning: Turning,
    /// Whether the mover turns with its orbit.
    pub faces_centre: bool,
}

/// A mover may make several motions at once, or none and only be carried.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mover {
    /// The pose before any motion.
    pub rest: Mount,
    /// The time at which its own clock starts.
    pub start: f64,
    /// Straight-line travel, on its axes at rest.
    pub shuttle: Option<Shuttle>,
    /// A path, on its carrier's axes.
    pub path: Option<Path>,
    /// Rotation on its own axes.
    pub spin: Option<Turning>,
    /// An orbit, which takes the other motions round with it.
    pub orbit: Option<Orbit>,
}

impl Mover {
    /// Seconds from its start to the far end of its shuttle or its path, if it has either.
    pub fn far_end(&self) -> Option<f64> {
        let ends = self.shuttle.map(|it| it.far_end()).into_iter();
        ends.chain(self.path.as_ref().map(Path::far_end)).reduce(f64::max)
    }

    /// The movers that carry it and the centre of its orbit.
    fn carriers(&self) -> impl Iterator<Item = MoverId> + use<> {
        [self.rest.carrier, self.orbit.and_then(|orbit| orbit.centre.carrier)].into_iter().flatten()
    }

    /// How far it is from its start: on its own axes, and on its carrier's.
    fn offsets(&self, time: f64, is_one_way: bool) -> [Vec3; 2] {
        let (shuttle, path) = (self.shuttle.as_ref(), self.path.as_ref());
        let offsets = if is_one_way {
            [shuttle.map(|it| it.offset_one_way(time)), path.map(|it| it.offset_one_way(time))]
        } else {
            [shuttle.map(|it| it.offset(time)), path.map(|it| it.offset(time))]
        };
        offsets.map(Option::unwrap_or_default)
    }
}

/// A mover would depend on itself, through its carriers or the centres of orbits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Circular;

/// All the movers of a world.
#[derive(Clone, Default)]
pub struct Movers {
    movers: BTreeMap<MoverId, Mover>,
}

impl Movers {
    /// Adds a mover, or replaces the one with this id.
    pub fn insert(&mut self, id: MoverId, mover: Mover) -> Result<(), Circular> {
        if self.depends_on(&mover, id, &mut { MAX_VISITS }) {
            return Err(Circular);
        }
        self.movers.insert(id, mover);
        Ok(())
    }

    /// Removes a mover, if there is one with this id.
    pub fn remove(&mut self, id: MoverId) {
        self.movers.remove(&id);
    }

    /// The mover with this id.
    pub fn get(&self, id: MoverId) -> Option<&Mover> {
        self.movers.get(&id)
    }

    /// Where a mover is at a moment, unless it depends on too many others.
    pub fn pose(&self, id: MoverId, moment: Moment) -> Option<Pose> {
        let mut visits_left = MAX_VISITS;
        self.follow(id, &moment, &mut visits_left).filter(|_| visits_left > 0)
    }

    /// Where a mounted pose is at a moment.
    pub fn place(&self, mount: Mount, moment: Moment) -> Pose {
        mount.carrier.and_then(|id| self.pose(id, moment)).unwrap_or_default() * mount.pose
    }

    /// A mover and all that its pose depends on, some more than once.
    pub fn dependencies(&self, id: MoverId) -> Vec<MoverId> {
        let (mut found, mut next) = (vec![id], 0);
        while let Some(&id) = found.get(next).filter(|_| next < MAX_VISITS as usize) {
            found.extend(self.get(id).into_iter().flat_map(Mover::carriers));
            next += 1;
        }
        found
    }

    /// The stop that a mover has come to in the tick that ends at `moment`: 0 for its start, and
    /// from 1 for its waypoints or its far end.
    pub fn arrival(&self, id: MoverId, moment: Moment) -> Option<usize> {
        let (mover, own) = (self.get(id)?, moment.clock_of(id));
        let [from, to] = [moment.previous().clock.time, moment.clock.time]
            .map(|time| own.map_or(time - mover.start, |own| own.read(time)));
        let is_one_way = own.is_some_and(|own| own.far_end.is_some());
        match (&mover.path, mover.shuttle) {
            (Some(path), _) => path.arrival(from, to, is_one_way),
            (None, shuttle) => shuttle?.arrival(from, to, is_one_way),
        }
    }

    fn follow(&self, id: MoverId, moment: &Moment, visits_left: &mut u32) -> Option<Pose> {
        *visits_left = visits_left.checked_sub(1)?;
        let mover = self.get(id)?;
        let mut carrier_of = |mount: Mount| {
            mount.carrier.and_then(|id| self.follow(id, moment, visits_left)).unwrap_or_default()
        };
        let carrier = carrier_of(mover.rest);
        let (rest, own, time) = (mover.rest.pose, moment.clock_of(id), moment.clock.time);
        let is_one_way = own.is_some_and(|own| own.far_end.is_some());
        let travelled = own.map_or(time - mover.start, |own| own.read(time));
        let clock = if is_one_way { time - mover.start } else { travelled };
        let [shuttled, along_path] = mover.offsets(travelled, is_one_way);
        let mut position = rest.translation + rest.rotation * shuttled + along_path;
        let mut rotation = rest.rotation * mover.spin.map_or(Quat::IDENTITY, |s| s.rotation(clock));
        if let Some(orbit) = &mover.orbit {
            let circles_carrier = orbit.centre.carrier == mover.rest.carrier;
            let base = if circles_carrier { carrier } else { carrier_of(orbit.centre) };
            let centre = carrier.inverse_transform_point((base * orbit.centre.pose).translation);
            let turn = orbit.turning.rotation(clock);
            position = centre + turn * (position - orbit.centre_at_rest);
            if orbit.faces_centre {
                rotation = turn * rotation;
            }
        }
        Some(Pose::from_parts(carrier * position, (carrier.rotation * rotation).normalize()))
    }

    /// A cycle that is too long to be found here gives its movers no pose.
    fn depends_on(&self, mover: &Mover, id: MoverId, visits_left: &mut u32) -> bool {
        if *visits_left == 0 {
            return false;
        }
        *visits_left -= 1;
        let leads_back = |other| {
            other == id || self.get(other).is_some_and(|m| self.depends_on(m, id, visits_left))
        };
        mover.carriers().any(leads_back)
    }
}

#[cfg(test)]
mod tests;
