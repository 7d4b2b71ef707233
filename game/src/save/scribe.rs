//! The thread that does a file's writing.

use super::Notice;
use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

/// How a piece of writing went. Even one that was done may have something to tell.
pub(super) type Outcome = Result<Option<Notice>, Notice>;

#[derive(Debug)]
enum Order<T> {
    Write(T),
    /// Is dropped when all before it has been done.
    Marker(#[expect(dead_code, reason = "only its end matters")] Sender<()>),
}

/// Dropping it waits until all that it was given is written.
#[derive(Debug)]
pub(super) struct Scribe<T> {
    orders: Option<Sender<Order<T>>>,
    thread: Option<JoinHandle<()>>,
    notices: Receiver<Notice>,
}

impl<T: Send + 'static> Scribe<T> {
    /// `write` is handed all that has piled up, so a slow disk is asked only for the newest.
    pub fn start(
        first_notices: Vec<Notice>,
        mut write: impl FnMut(Vec<T>) -> Vec<Outcome> + Send + 'static,
    ) -> Self {
        let ((orders, waiting), (tell, notices)) = (mpsc::channel(), mpsc::channel());
        // The receiver lives until the thread has ended, so these cannot fail.
        let tell = move |notice| drop(tell.send(notice));
        first_notices.into_iter().for_each(&tell);
        let thread = thread::spawn(move || {
            let mut failing = Vec::new();
            while let Ok(first) = waiting.recv() {
                let (mut jobs, mut markers) = (Vec::new(), Vec::new());
                for order in [first].into_iter().chain(waiting.try_iter()) {
                    match order {
                        Order::Write(job) => jobs.push(job),
                        marker => markers.push(marker),
                    }
                }
                let outcomes = if jobs.is_empty() { continue } else { write(jobs) };
                if outcomes.iter().all(Result::is_ok) {
                    failing.clear();
                }
                for outcome in outcomes {
                    match outcome {
                        Ok(notice) => notice.into_iter().for_each(&tell),
                        // A disk that stays full is told of once, not at every save.
                        Err(notice) if failing.contains(&notice) => {}
                        Err(notice) => {
                            failing.push(notice.clone());
                            tell(notice);
                        }
                    }
                }
            }
        });
        Self { orders: Some(orders), thread: Some(thread), notices }
    }

    pub fn write(&self, job: T) {
        self.order(Order::Write(job));
    }

    pub fn flush(&self) {
        let (marker, dropped) = mpsc::channel();
        self.order(Order::Marker(marker));
        dropped.iter().for_each(drop);
    }

    pub fn notices(&self) -> Vec<Notice> {
        self.notices.try_iter().collect()
    }

    fn order(&self, order: Order<T>) {
        // It fails only if the thread has panicked, which has been reported.
        self.orders.iter().zip([order]).for_each(|(orders, order)| drop(orders.send(order)));
    }
}

impl<T> Drop for Scribe<T> {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}
