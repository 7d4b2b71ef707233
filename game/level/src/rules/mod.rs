//! The rules of a level: what is to be touched, what is to be avoided, and when it is finished.
//!
//! The scripts hold settings only. [`Course`] is what they add up to, and [`Progress`] is how far a
//! player has got. Everything is counted in ticks, so nothing depends on the frame rate.

mod bounds;
mod course;
mod progress;
mod publishing;
mod referee;
mod scripts;
mod tune;
mod visuals;
mod volume;

pub use self::{
    course::{Course, Trigger, TriggerKind},
    progress::{Progress, Setback, TICKS_PER_SECOND, seconds},
    publishing::{PackPicture, Publishing, RunSource},
    scripts::{Beacon, BonusLevel, Goal, Hazard, Hint, LevelInfo, Music, Spawn, Stardust},
    tune::Tune,
    volume::Volume,
};
pub(crate) use self::{
    progress::TICK, referee::LIFT, scripts::register_scripts, visuals::RuleVisuals,
};
#[doc(hidden)]
pub use referee::{Referee, RuleEvent};
