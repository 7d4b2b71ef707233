//! Reading a level on another thread, so that the window stays alive meanwhile.

use crate::{Level, LevelError, LevelLoader, campaign::Entry, state::Role};
use std::{
    panic,
    thread::{self, JoinHandle},
};

/// A level that is being read.
#[derive(Debug)]
pub(super) struct Reader {
    /// What it is wanted for.
    pub role: Role,
    thread: JoinHandle<Result<(Level, Entry), LevelError>>,
}

impl Reader {
    /// Reads the level that is `wanted`, or failing that the first of the `others` that loads.
    pub fn start(loader: LevelLoader, role: Role, wanted: Entry, others: Vec<Entry>) -> Self {
        let load = move |entry: Entry| Ok((loader.load(&entry.listing.path)?, entry));
        let thread = thread::spawn(move || {
            load(wanted)
                .or_else(|error| others.into_iter().find_map(|it| load(it).ok()).ok_or(error))
        });
        Self { role, thread }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<(Level, Entry), LevelError> {
        self.thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}
