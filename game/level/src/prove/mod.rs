//! Proving a level: its checks, a forgiving route, all its stardust, and no traps.

mod mistakes;
mod plates;
mod proof;
mod recorded;
mod stages;

pub use self::{
    mistakes::{Checked, check},
    plates::{Plate, plates},
    proof::{Proof, RouteOutcome, Shortfall, StardustOutcome},
    recorded::{PlayedRun, RunFile},
    stages::{Options, Search, play},
};
