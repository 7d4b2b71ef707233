//! Turns the engine's panics at a damaged file into errors.
//!
//! Wrap only calls into the engine. A panic in our own code is a bug, and must be seen as a crash.

use super::Reason;
use std::{
    cell::Cell,
    future::poll_fn,
    panic::{self, AssertUnwindSafe},
    pin::pin,
};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// For a panic hook: whether a panic on this thread is about to become a
/// [`LevelError`](crate::LevelError), and so is no crash.
pub fn is_panic_caught() -> bool {
    IS_CATCHING.get()
}

/// What `call` has built is dropped with the panic, and the engine's locks are not poisoned.
pub(crate) fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, Reason> {
    let before = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(before);
    outcome.map_err(|_| Reason::damaged("the engine cannot make sense of it"))
}

/// Catches in each poll, and so not while other tasks have the thread.
pub(crate) async fn catch_panic_async<T>(call: impl Future<Output = T>) -> Result<T, Reason> {
    let mut call = pin!(call);
    poll_fn(|context| catch_panic(|| call.as_mut().poll(context))?.map(Ok)).await
}
