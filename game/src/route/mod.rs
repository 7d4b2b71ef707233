//! Proving that a level can be finished, by playing it.

mod report;

pub use report::{Missed, Report, ReportError};
