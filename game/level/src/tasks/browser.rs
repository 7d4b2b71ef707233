//! Tasks run on the page's event loop.

use fyrox::core::futures::FutureExt;
use std::{cell::RefCell, rc::Rc, time::Duration};

/// Work in the background. If the task is dropped, the work goes on and its result is discarded.
#[derive(Debug)]
pub struct Task<T>(Rc<RefCell<Option<T>>>);

impl<T: 'static> Task<T> {
    /// Starts `work`, and runs it until it first has to wait. So a save, which never waits, is
    /// stored before the page can close.
    pub fn spawn(work: impl AsyncFnOnce() -> T + 'static) -> Self {
        let result = Rc::new(RefCell::new(None));
        let task = Self(result.clone());
        let mut work = Box::pin(async move { drop(result.replace(Some(work().await))) });
        if work.as_mut().now_or_never().is_none() {
            wasm_bindgen_futures::spawn_local(work);
        }
        task
    }

    /// The same as [`Self::spawn`].
    pub fn spawn_at_low_priority(work: impl AsyncFnOnce() -> T + 'static) -> Self {
        Self::spawn(work)
    }

    /// Whether [`Self::join`] may be called.
    pub fn is_done(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Returns at once, since the task could not go on meanwhile.
    pub fn wait_at_most(&self, _: Duration) {}

    /// The result.
    ///
    /// # Panics
    /// If the task is not done, since a page cannot wait.
    pub fn join(self) -> T {
        self.0.take().expect("a task that is done")
    }
}
