//! What the stages that play a level have found.

use super::{plates::Plate, recorded::PlayedRun};
use crate::{
    replay::Replay,
    route::{Found, Missed, Report, Traps},
};

/// The outcome of every stage after the checks.
#[derive(Clone, Debug)]
pub struct Proof {
    pub route: RouteOutcome,
    pub stardust: StardustOutcome,
    /// `None` if there is no route of any kind, so that every beacon would be a trap.
    pub traps: Option<Traps>,
    /// The plates that the search may have failed to hold down.
    pub plates: Vec<Plate>,
    /// The designer's run, if there is one and the level has such plates.
    pub run: Option<PlayedRun>,
    /// The route, with each trap's beacon among what was missed.
    pub report: Report,
    /// The forgiving route, if one was found.
    pub replay: Option<Replay>,
}

#[derive(Clone, Debug)]
pub enum RouteOutcome {
    Forgiving,
    /// The designer's run stands for it, and the later stages held its plates on.
    Recorded,
    Missing {
        shortfall: Shortfall,
        /// The beacons, or the goal, that were not reached.
        missed: Vec<Missed>,
        /// Whether there is a route if jumps need not forgive.
        has_exact_route: bool,
    },
}

#[derive(Clone, Debug)]
pub struct StardustOutcome {
    pub total: usize,
    pub missed: Vec<Missed>,
    /// Why those were missed.
    pub shortfall: Shortfall,
    /// Whether the designer's run was needed to reach some.
    pub has_used_run: bool,
}

/// Why a search ended without all that it looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// It tried all that it knows.
    NotFound,
    OutOfTime,
    OutOfRoom,
}

impl Shortfall {
    pub fn of_route(found: &Found) -> Self {
        Self::limit(found.is_out_of_time, found.is_out_of_room).unwrap_or(Self::NotFound)
    }

    /// `None` if the search for traps was whole.
    pub fn of_traps(traps: &Traps) -> Option<Self> {
        Self::limit(traps.is_out_of_time, traps.is_out_of_room)
    }

    fn limit(is_out_of_time: bool, is_out_of_room: bool) -> Option<Self> {
        is_out_of_time.then_some(Self::OutOfTime).or(is_out_of_room.then_some(Self::OutOfRoom))
    }
}

impl Proof {
    /// Why the first search that failed did so. A trap that is found is no failure of the search.
    pub fn shortfall(&self) -> Option<Shortfall> {
        match self.route {
            RouteOutcome::Missing { shortfall, .. } => Some(shortfall),
            _ if !self.stardust.missed.is_empty() => Some(self.stardust.shortfall),
            _ => self.traps.as_ref().and_then(Shortfall::of_traps),
        }
    }

    /// Whether every stage has passed.
    pub fn is_whole(&self) -> bool {
        self.shortfall().is_none() && self.traps.as_ref().is_some_and(|it| it.found.is_empty())
    }
}
