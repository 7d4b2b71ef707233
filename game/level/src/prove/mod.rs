//! Proving a level: its checks, a forgiving route, all its stardust, and no traps.

mod mistakes;

pub use self::mistakes::{Checked, check};
