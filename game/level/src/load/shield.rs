//! Turns the engine's panics at a damaged file into errors.

use super::Fault;
use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
};

thread_local! {
    static IS_UP: Cell<bool> = const { Cell::new(false) };
}

/// For a panic hook: whether a panic on this thread is about to become a
/// [`LevelError`](crate::LevelError), and so is no crash.
pub fn is_panic_caught() -> bool {
    IS_UP.get()
}

/// What `read` has built is dropped with the panic, and the engine's locks are not poisoned.
pub(super) fn catch<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    let before = IS_UP.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_UP.set(before);
    outcome.unwrap_or_else(|_| Err(Fault::damaged("the engine cannot make sense of it")))
}
