//! The route search: finds a way through a level by trying moves with the real tick. No Fyrox.
//!
//! A route is a list of legs: walk there, jump there, drop, or wait. Each is steered toward a point
//! as a player would, so it still works when it starts a little off. The search is best-first over
//! the places where legs end, and the route that it finds is then shortened.
//!
//! This is the inside of `planetwalk_game::route`, and may change in any version.

mod dodge;
mod forgiving;
mod index;
mod leg;
mod moves;
mod search;
mod shorten;
mod steering;
mod waits;

pub use forgiving::{AIM_ERROR, TIMING_ERROR};

use self::{index::SearchIndex, leg::LegRunner};
use planetwalk_motion::{
    Command,
    math::{Travel, Vec3},
    movers::Mount,
    presence::PresenceId,
    state::State,
    timeline::Timeline,
};

/// Says whether a region, which travels as the first argument does, is touched by a capsule whose
/// centre travels as the second does.
pub type TouchTest = dyn Fn(Travel, Travel) -> bool + Send + Sync;

/// A region to get to, or to keep out of.
pub struct Region {
    /// Its pose.
    pub mount: Mount,
    /// It cannot be touched while this is gone.
    pub presence: Option<PresenceId>,
    /// The radius of a ball round its origin that holds it.
    pub reach: f32,
    /// Whether it is touched.
    pub is_touched: Box<TouchTest>,
}

/// What to look for.
pub struct SearchProblem<'a> {
    /// The level.
    pub timeline: &'a Timeline,
    /// The character, as it is now.
    pub start: &'a State,
    /// Touching any one of these is success.
    pub targets: &'a [Region],
    /// Touching any of these is failure.
    pub hazards: &'a [Region],
    /// Whether the character has to come down safely after the touch.
    pub must_survive: bool,
    /// Whether the character may touch dynamic bodies, which will not stay where they are.
    pub may_touch_dynamic: bool,
    /// Whether to spend time on making the route quick and straight.
    pub is_shortened: bool,
    /// Whether to try each place from a second side, and each moment of a wait. That finds a
    /// little more, and takes far longer to give up.
    pub is_thorough: bool,
    /// Whether each jump must survive a [`TIMING_ERROR`] and an [`AIM_ERROR`].
    pub is_forgiving: bool,
    /// The same seed gives the same answer, on any number of cores.
    pub seed: u64,
}

/// What a search found.
#[derive(Default)]
pub struct SearchResult {
    /// Each tick's command and where it takes the capsule's centre, if a way was found.
    pub route: Option<Vec<(Command, Vec3)>>,
    /// Where the character stood. Places on a mover are given as they are before the first tick.
    pub ground: Vec<Vec3>,
    /// For each target, the nearest of the places where it stood.
    pub nearest: Vec<Vec3>,
    /// Whether a dynamic body was in the way of some move.
    pub has_met_dynamic: bool,
}

impl SearchProblem<'_> {
    /// Searches until a way is found, no move is left to try, or `should_continue`, which is told
    /// how many places have been reached, says no.
    pub fn search(&self, should_continue: &mut dyn FnMut(usize) -> bool) -> SearchResult {
        let index = SearchIndex::new(self);
        let (legs, mut result) = search::search(self, &index, should_continue);
        let mut runner = LegRunner::new(self, &index);
        result.route = legs.map(|legs| {
            let legs = if self.is_shortened { shorten::shorten(&mut runner, legs) } else { legs };
            runner.record(self.start, &legs)
        });
        result
    }

    /// How many times a cell is entered.
    fn visits(&self) -> u8 {
        1 + u8::from(self.is_thorough)
    }

    /// Whether the first jump that `commands` make from the start is a forgiving one.
    pub fn forgives(&self, commands: &[Command]) -> bool {
        LegRunner::new(self, &SearchIndex::new(self)).forgives(self.start, commands)
    }
}
