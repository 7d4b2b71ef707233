//! Planetwalk's scenario runner, and the pieces that its tests and benchmarks are made of.

#![doc(hidden)]

pub mod desktop;
pub mod parts;
pub mod scenario;
mod sim;

pub use self::sim::{Sim, Timing};
