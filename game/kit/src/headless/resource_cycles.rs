//! Breaks the reference cycle that keeps a dropped engine's resources alive.

use fyrox::{asset::manager::ResourceManager, engine::Engine};

/// An engine's resource loaders hold the manager that holds them, so its resources and its threads
/// outlive it. Dropping this breaks the cycle, after which that manager can load nothing.
pub struct ResourceCycleBreaker(ResourceManager);

impl ResourceCycleBreaker {
    /// For an engine that is about to be dropped.
    pub fn of(engine: &Engine) -> Self {
        Self(engine.resource_manager.clone())
    }
}

impl Drop for ResourceCycleBreaker {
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
    fn engine_threads_end_only_if_the_cycle_is_broken() {
        for is_broken in [false, true] {
            let executor = Executor::new(None);
            let threads = Arc::downgrade(&executor.resource_manager.task_pool());
            drop((is_broken.then(|| ResourceCycleBreaker::of(&executor)), executor));
            assert_eq!(threads.upgrade().is_none(), is_broken);
        }
    }
}
