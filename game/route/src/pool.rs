//! Playing legs on every core.

use crate::{index::SearchIndex, leg::LegRunner, problem::SearchProblem};
use rayon::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A runner for each thread. No result depends on how many there are.
pub(crate) struct RunnerPool<'a>(Vec<Mutex<LegRunner<'a>>>);

impl<'a> RunnerPool<'a> {
    pub fn new(problem: &'a SearchProblem<'a>, index: &'a SearchIndex) -> Self {
        let runner = |_| Mutex::new(LegRunner::new(problem, index));
        Self((0..rayon::current_num_threads()).map(runner).collect())
    }

    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut LegRunner<'a>, &T) -> R + Sync,
    ) -> Vec<R> {
        items.par_iter().with_max_len(1).map(|item| work(&mut self.own(), item)).collect()
    }

    /// The result for the first item that has one. Items are begun in order, so little is wasted.
    pub fn find_first<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut LegRunner<'a>, T) -> Option<R> + Sync,
    ) -> Option<R> {
        let (items, found) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
        self.0.par_iter().for_each(|runner| {
            let next = || lock(&found).is_empty().then(|| lock(&items).next()).flatten();
            while let Some((place, item)) = next() {
                let result = work(&mut lock(runner), item);
                lock(&found).extend(result.map(|result| (place, result)));
            }
        });
        let found = std::mem::take(&mut *lock(&found));
        found.into_iter().min_by_key(|(place, _)| *place).map(|(_, result)| result)
    }

    pub fn has_met_dynamic(&self) -> bool {
        self.0.iter().any(|runner| lock(runner).has_met_dynamic)
    }

    fn own(&self) -> MutexGuard<'_, LegRunner<'a>> {
        lock(&self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()])
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
