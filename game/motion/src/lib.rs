//! Gravity, movers, switches, solids, the character motor and the tick that runs them, free of any
//! engine.
//!
//! Start at `tick`. It advances a small `State` through a `Level`, with a [`Command`] for each
//! character. Nothing here has a world up, real time or a global. Units are metres, seconds and
//! radians.
//!
//! This is the inside of `planetwalk-kit`. Only [`Command`], [`Axis`] and [`Angle`], which the kit
//! exports, are promised to other projects. The rest is hidden, and may change in any version.

// Rebuilds the workspace when another checkout last used the build folder: see .cargo/config.toml.
const _: Option<&str> = option_env!("PLANETWALK_CHECKOUT");

#[doc(hidden)]
pub mod anchors;
mod clock;
mod command;
#[doc(hidden)]
pub mod dynamics;
#[doc(hidden)]
pub mod gravity;
#[doc(hidden)]
pub mod launch;
mod level;
#[doc(hidden)]
pub mod lost;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod motor;
#[doc(hidden)]
pub mod movers;
#[doc(hidden)]
pub mod pads;
#[doc(hidden)]
pub mod power;
#[doc(hidden)]
pub mod presence;
#[doc(hidden)]
pub mod solids;
#[doc(hidden)]
pub mod state;
#[doc(hidden)]
pub mod tick;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod volume;
mod world;

pub use self::command::{Angle, Axis, Command};

#[doc(hidden)]
pub use {
    self::{clock::Clock, level::Level, motor::Motor, world::World},
    parry3d,
};

/// Makes a property test try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let cases = (u64::from(Config::default().cases) * u64::from(cases)).div_ceil(256) as u32;
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
