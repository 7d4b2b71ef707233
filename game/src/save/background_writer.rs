//! Writing files in the background, one task at a time, and trying again those that fail.

use super::SaveNotice;
use planetwalk_level::{
    clock::{self, Instant},
    tasks::Task,
};
use std::{
    mem,
    path::{Path, PathBuf},
    time::Duration,
};

/// The time between two tries at a save that has failed.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// Even a write that worked may have something to report.
pub type WriteResult = Result<Option<SaveNotice>, SaveNotice>;
type Job = (PathBuf, Box<dyn Fn(&Path) -> WriteResult + Send>);

/// Dropping it gives every job a last try.
#[derive(Default)]
pub struct BackgroundWriter {
    pub notices: Vec<SaveNotice>,
    waiting: Vec<Job>,
    running: Option<Task<Vec<(Job, WriteResult)>>>,
    /// The player may yet make room for these.
    failed: Vec<Job>,
    next_retry: Option<Instant>,
    /// So that a disk which stays full is reported once, and not at every save.
    failures: Vec<SaveNotice>,
}

impl BackgroundWriter {
    /// Replaces any waiting job for the same file, so a slow disk is asked only for the newest.
    pub fn queue(&mut self, path: PathBuf, job: impl Fn(&Path) -> WriteResult + Send + 'static) {
        self.waiting.retain(|(other, _)| *other != path);
        self.failed.retain(|(other, _)| *other != path);
        self.waiting.push((path, Box::new(job)));
        self.update();
    }

    pub fn update(&mut self) {
        if self.running.as_ref().is_some_and(Task::is_done) {
            self.finish_running();
        }
        if self.next_retry.is_some_and(|due| clock::now() >= due) {
            self.retry();
        }
        self.start_waiting();
    }

    /// Waits until every job has been tried, even those that failed before.
    pub fn flush(&mut self) {
        self.finish_running();
        self.retry();
        self.start_waiting();
        self.finish_running();
    }

    fn retry(&mut self) {
        self.next_retry = None;
        self.waiting.splice(..0, mem::take(&mut self.failed));
    }

    fn start_waiting(&mut self) {
        if self.running.is_none() && !self.waiting.is_empty() {
            let jobs = mem::take(&mut self.waiting).into_iter();
            let run = |job: Job| {
                let result = job.1(&job.0);
                (job, result)
            };
            self.running = Some(Task::spawn(async move || jobs.map(run).collect()));
        }
    }

    fn finish_running(&mut self) {
        for (job, result) in self.running.take().map(Task::join).unwrap_or_default() {
            match result {
                Ok(notice) => {
                    self.failures.retain(
                        |it| !matches!(it, SaveNotice::Unwritable(at, _) if job.0.starts_with(at)),
                    );
                    self.notices.extend(notice);
                }
                Err(failure) => {
                    if !self.failures.contains(&failure) {
                        self.failures.push(failure.clone());
                        self.notices.push(failure);
                    }
                    if self.waiting.iter().all(|(newer, _)| *newer != job.0) {
                        self.failed.push(job);
                        self.next_retry = Some(clock::now() + RETRY_INTERVAL);
                    }
                }
            }
        }
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        self.flush();
    }
}
