//! Each task has a thread.

use crate::clock;
use fyrox::core::futures::executor::block_on;
use std::{
    panic,
    thread::{self, JoinHandle},
    time::Duration,
};

/// Work in the background. If the task is dropped, the work goes on and its result is discarded.
#[derive(Debug)]
pub struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    /// Starts `work`.
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(move || block_on(work())))
    }

    /// Starts work that nobody waits for yet. Where cores are few, it gives way to the game.
    pub fn spawn_at_low_priority(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(async || {
            lower_priority();
            work().await
        })
    }

    /// Whether [`Self::join`] would return at once.
    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits until the task is done, but no longer than this.
    pub fn wait_at_most(&self, limit: Duration) {
        let end = clock::now() + limit;
        while !self.is_done() && clock::now() < end {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Waits for the result, and passes on a panic. The game's thread asks [`Self::is_done`] first.
    pub fn join(self) -> T {
        self.0.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

/// Other systems favour the thread that has the window by themselves.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            /// On Linux this changes only the calling thread.
            safe fn nice(increment: std::ffi::c_int) -> std::ffi::c_int;
        }
        nice(10);
    }
}
