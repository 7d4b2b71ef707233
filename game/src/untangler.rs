//! Freeing what an engine leaves behind.

use fyrox::{asset::manager::ResourceManager, engine::Engine};

/// An engine's resource loaders hold the manager that holds them, so its resources and its threads
/// outlive it. Dropping this ends the loop, after which that manager can load nothing.
pub(crate) struct Untangler(ResourceManager);

impl Untangler {
    pub fn of(engine: &Engine) -> Self {
        Self(engine.resource_manager.clone())
    }
}

impl Drop for Untangler {
    fn drop(&mut self) {
        let loaders = self.0.state().loaders.clone();
        *loaders.lock() = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::engine::executor::Executor;
    use std::sync::Arc;

    #[test]
    fn an_engines_threads_end_with_it_only_if_it_is_untangled() {
        for is_untangled in [false, true] {
            let executor = Executor::new(None);
            let threads = Arc::downgrade(&executor.resource_manager.task_pool());
            drop((is_untangled.then(|| Untangler::of(&executor)), executor));
            assert_eq!(threads.upgrade().is_none(), is_untangled);
        }
    }
}
