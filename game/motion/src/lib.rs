//! Gravity, tracks, solids and the character motor, free of any engine.
//!
//! Nothing here has a world up, a clock or a global. A [`Motor`] is a plain value that takes a
//! [`Command`] and a [`World`] and advances by one tick. Units are metres, seconds and radians.
//!
//! This is the inside of `planetwalk-kit`. Only [`Command`], [`Axis`] and [`Angle`], which the kit
//! exports, are promised to other projects. The rest may change in any version.

// Rebuilds the workspace when another checkout last used the build folder: see .cargo/config.toml.
const _: Option<&str> = option_env!("PLANETWALK_CHECKOUT");

mod command;
pub mod gravity;
pub mod launch;
pub mod math;
pub mod motor;
pub mod rails;
pub mod route;
pub mod solids;
pub mod timeline;

pub use self::{
    command::{Angle, Axis, Command},
    motor::Motor,
};
pub use parry3d;

/// Everything that a character can feel or touch, as it stands at the end of the current tick.
#[derive(Clone, Default)]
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
