//! Writing files in the background, one task at a time.

use super::SaveNotice;
use planetwalk_level::tasks::Task;
use std::path::{Path, PathBuf};

/// Even a write that worked may have something to report.
pub type WriteResult = Result<Option<SaveNotice>, SaveNotice>;
type Job = Box<dyn FnOnce(&Path) -> WriteResult + Send>;

/// Dropping it waits for every job.
#[derive(Default)]
pub struct BackgroundWriter {
    pub notices: Vec<SaveNotice>,
    waiting: Vec<(PathBuf, Job)>,
    running: Option<Task<Vec<(PathBuf, WriteResult)>>>,
    /// So that a disk which stays full is reported once, and not at every save.
    failures: Vec<SaveNotice>,
}

impl BackgroundWriter {
    /// Replaces any waiting job for the same file, so a slow disk is asked only for the newest.
    pub fn queue(
        &mut self,
        path: PathBuf,
        job: impl FnOnce(&Path) -> WriteResult + Send + 'static,
    ) {
        self.waiting.retain(|(other, _)| *other != path);
        self.waiting.push((path, Box::new(job)));
        self.update();
    }

    pub fn update(&mut self) {
        if self.running.as_ref().is_some_and(Task::is_done) {
            self.finish_running();
        }
        if self.running.is_none() && !self.waiting.is_empty() {
            let jobs = std::mem::take(&mut self.waiting).into_iter();
            let run = |(path, job): (PathBuf, Job)| (path.clone(), job(&path));
            self.running = Some(Task::spawn(async move || jobs.map(run).collect()));
        }
    }

    pub fn flush(&mut self) {
        while self.running.is_some() {
            self.finish_running();
            self.update();
        }
    }

    fn finish_running(&mut self) {
        for (path, result) in self.running.take().map(Task::join).unwrap_or_default() {
            match result {
                Ok(notice) => {
                    self.failures.retain(
                        |it| !matches!(it, SaveNotice::Unwritable(at, _) if path.starts_with(at)),
                    );
                    self.notices.extend(notice);
                }
                Err(failure) if self.failures.contains(&failure) => {}
                Err(failure) => {
                    self.failures.push(failure.clone());
                    self.notices.push(failure);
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
