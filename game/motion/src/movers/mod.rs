//! Movers: platforms, spinning things and orbits. A mover's pose is a function of time, so it never
//! drifts, and any moment can be asked for.

mod track;

pub use self::track::{Path, PathTiming, Shuttle, Turning};

use crate::{
    math::{Pose, Quat, Vec3},
    solids::SolidId,
};
use std::collections::BTreeMap;

/// The most movers that are visited to find one pose. Each may depend on two others, so without a
/// limit a few dozen could take for ever.
const MAX_VISITS: u32 = 256;

/// Names a mover. The caller chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// Where a mover is at `time`, in seconds, unless it depends on too many others.
    pub fn pose(&self, id: MoverId, time: f64) -> Option<Pose> {
        let mut visits_left = MAX_VISITS;
        self.follow(id, time, &mut visits_left).filter(|_| visits_left > 0)
    }

    /// Where a mounted pose is at `time`.
    pub fn place(&self, mount: Mount, time: f64) -> Pose {
        mount.carrier.and_then(|id| self.pose(id, time)).unwrap_or_default() * mount.pose
    }

    fn follow(&self, id: MoverId, time: f64, visits_left: &mut u32) -> Option<Pose> {
        *visits_left = visits_left.checked_sub(1)?;
        let mover = self.get(id)?;
        let mut carrier_of = |mount: Mount| {
            mount.carrier.and_then(|id| self.follow(id, time, visits_left)).unwrap_or_default()
        };
        let carrier = carrier_of(mover.rest);
        let (rest, clock) = (mover.rest.pose, time - mover.start);
        let shuttled = mover.shuttle.map_or(Vec3::ZERO, |shuttle| shuttle.offset(clock));
        let along_path = mover.path.as_ref().map_or(Vec3::ZERO, |path| path.offset(clock));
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
        let needs = [mover.rest.carrier, mover.orbit.and_then(|orbit| orbit.centre.carrier)];
        let leads_back = |other| {
            other == id || self.get(other).is_some_and(|m| self.depends_on(m, id, visits_left))
        };
        needs.into_iter().flatten().any(leads_back)
    }
}

#[cfg(test)]
mod tests;
