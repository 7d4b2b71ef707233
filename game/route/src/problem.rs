//! What a search is asked, and what it answers.

use planetwalk_motion::{
    Command,
    math::{Travel, Vec3},
    movers::Mount,
    presence::PresenceId,
    state::State,
    timeline::Timeline,
};
use std::sync::Arc;

/// Says whether a region, which travels as the first argument does, is touched by a capsule whose
/// centre travels as the second does and whose height is the third.
pub type TouchTest = dyn Fn(Travel, Travel, f32) -> bool + Send + Sync;

/// A region to get to, or to keep out of.
#[derive(Clone)]
pub struct Region {
    /// Its pose.
    pub mount: Mount,
    /// It cannot be touched while this is gone.
    pub presence: Option<PresenceId>,
    /// The radius of a ball round its origin that holds it.
    pub reach: f32,
    /// What counts as touching it.
    pub touch: Touch,
}

/// What counts as touching a region.
#[derive(Clone)]
pub enum Touch {
    /// Passing this test.
    Volume(Arc<TouchTest>),
    /// Working the switch at this place in the level's wiring.
    Switch(usize),
    /// Standing on the crumbling ground at this place in the level's wiring.
    Crumble(usize),
}

/// What to look for.
#[derive(Clone, Copy)]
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
    /// Whether each jump must survive a [`TIMING_ERROR`](crate::TIMING_ERROR) and an
    /// [`AIM_ERROR`](crate::AIM_ERROR).
    pub is_forgiving: bool,
    /// The same seed gives the same answer, on any number of cores.
    pub seed: u64,
}

/// What a search found.
#[derive(Default)]
pub struct SearchResult {
    /// Each tick's command and where it takes the feet, if a way was found.
    pub route: Option<Vec<(Command, Vec3)>>,
    /// Where the character stood. Places on a mover are given as they are before the first tick.
    pub ground: Vec<Vec3>,
    /// For each target, the nearest of the places where it stood.
    pub nearest: Vec<Vec3>,
    /// Whether a dynamic body was in the way of some move.
    pub has_met_dynamic: bool,
    /// Whether there were more places, or more states of the switches, than a search keeps.
    pub is_out_of_room: bool,
}

impl SearchProblem<'_> {
    /// How many times a cell is entered.
    pub(crate) fn visits(&self) -> u8 {
        1 + u8::from(self.is_thorough)
    }
}
