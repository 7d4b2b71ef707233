//! Refuses a level that would crash or hang the engine, and finds what the engine drops silently.
//!
//! [`prescan`], [`records`] and [`embedded`] copy private formats of the engine, so this crate pins
//! its version.

mod catch_panic;
pub(crate) mod dry_run;
pub(crate) mod embedded;
mod error;
pub(crate) mod fatal;
pub(crate) mod file;
mod limits;
pub(crate) mod missing;
pub(crate) mod prescan;
pub(crate) mod records;
pub(crate) mod visitor;

pub use self::{catch_panic::is_panic_caught, error::LevelError};
pub(crate) use self::{
    catch_panic::{catch_panic, catch_panic_async},
    error::{Reason, Unpackable},
    limits::Limit,
};
