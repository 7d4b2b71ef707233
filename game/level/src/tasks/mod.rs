//! The one place that starts background work, or waits for it.
//!
//! Work is async, so that a browser, which has no threads, can run it on its event loop. It may block
//! only on a task that awaits nothing, since in a browser such a task is done as soon as it is spawned.
#![expect(clippy::disallowed_methods, reason = "this is where background work starts")]

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

pub use self::platform::Task;

/// Blocks until a future is ready. This is for commands, tools and the published blocking calls,
/// and never for a running game.
pub fn wait<T>(future: impl Future<Output = T>) -> T {
    fyrox::core::futures::executor::block_on(future)
}
