//! Gravity, tracks, solids and the character motor, free of any engine.
//!
//! Nothing here has a world up, a clock or a global. A `Motor` is a plain value that takes a
//! [`Command`] and a `World` and advances by one tick. Units are metres, seconds and radians.
//!
//! This is the inside of `planetwalk-kit`. Only [`Command`], [`Axis`] and [`Angle`], which the kit
//! exports, are promised to other projects. The rest is hidden, and may change in any version.

// Rebuilds the workspace when another checkout last used the build folder: see .cargo/config.toml.
const _: Option<&str> = option_env!("PLANETWALK_CHECKOUT");

mod command;
#[doc(hidden)]
pub mod gravity;
#[doc(hidden)]
pub mod launch;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod motor;
#[doc(hidden)]
pub mod rails;
#[doc(hidden)]
pub mod solids;
#[doc(hidden)]
pub mod timeline;

pub use self::command::{Angle, Axis, Command};

#[doc(hidden)]
pub use {self::motor::Motor, parry3d};

/// Everything that a character can feel or touch, as it stands at the end of the current tick.
#[derive(Clone, Default)]
#[doc(hidden)]
pub struct World {
    /// What pulls.
    pub fields: gravity::Fields,
    /// What blocks and carries.
    pub solids: solids::Solids,
}

/// Makes a property test try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let cases = Config::default().cases / 256 * cases;
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
