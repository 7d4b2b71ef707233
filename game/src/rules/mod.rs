//! The rules of a level: what is to be touched, what is to be avoided, and when it is finished.
//!
//! The scripts hold settings only. [`Course`] is what they add up to.

mod course;
mod scripts;
mod volume;

pub use self::{
    course::{Course, Trigger, TriggerKind},
    scripts::{Beacon, Goal, Hazard, Hint, LevelInfo, Spawn, Stardust},
    volume::{Sweep, Volume},
};
pub(crate) use scripts::register_scripts;
