//! The route search: finds a way through a level by trying moves with the real tick. No Fyrox.
//!
//! A route is a list of legs: walk there, jump there, slide, swing, drop, or wait. Each is steered
//! toward a point as a player would, so it still works when it starts a little off. `search` is
//! best-first over the places where legs end. Where that finds no way, `switching` goes to switches
//! and searches again. The route that is found is then shortened. `traps` repeats this from every
//! checkpoint.
//!
//! This is the inside of `planetwalk_game::route`, and may change in any version.

mod cells;
mod devices;
mod dodge;
mod fast_moves;
mod forgiving;
mod forgiving_keys;
mod index;
mod keys;
mod leg;
mod moves;
mod pool;
mod problem;
mod search;
mod shorten;
mod solve;
mod steering;
mod switching;
mod traps;
mod waits;

pub use self::{
    forgiving::{AIM_ERROR, TIMING_ERROR, TimedMove},
    problem::{Region, SearchProblem, SearchResult, Touch, TouchTest},
    traps::{Trap, TrapProblem, TrapResult},
};
