//! Keeps an [`Analysis`] of the open scene current. It is made on another thread, from a copy.

use crate::{
    analysis::{Analysis, Analyzer},
    host::Host,
    prelude::*,
    script_gizmos,
};
use std::{
    mem,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// A run of edits, as from dragging a number in the Inspector, is analyzed once it pauses this
/// long.
const DEBOUNCE: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct AnalysisWorker {
    /// May be of the scene before an edit.
    latest: Option<Analysis>,
    pending: Option<PendingEdit>,
    thread: Option<JoinHandle<Analysis>>,
    has_failed: bool,
}

struct PendingEdit {
    at: Instant,
    /// A game's editor may generate meshes again in the update after an edit, so one must pass.
    has_waited: bool,
}

impl AnalysisWorker {
    pub fn request(&mut self) {
        self.pending = Some(PendingEdit { at: Instant::now(), has_waited: false });
    }

    pub fn latest(&mut self) -> Option<&mut Analysis> {
        self.latest.as_mut()
    }

    pub fn is_busy(&self) -> bool {
        self.pending.is_some() || self.thread.is_some()
    }

    pub fn summary(&self) -> String {
        match self.latest.as_ref().map(|analysis| analysis.problems.len()) {
            _ if self.is_busy() => "Checking...".to_owned(),
            _ if self.has_failed => "The checks crashed. The terminal has the reason.".to_owned(),
            None => "No level is open".to_owned(),
            Some(0) => "No mistakes".to_owned(),
            Some(1) => "1 mistake".to_owned(),
            Some(many) => format!("{many} mistakes"),
        }
    }

    /// Starts a requested analysis when it is due, and returns one that has just finished.
    pub fn poll(&mut self, editor: &mut Editor, host: &dyn Host) -> Option<&Analysis> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            let outcome = thread.join();
            self.has_failed = outcome.is_err();
            return Some(self.latest.insert(outcome.ok()?));
        }
        let is_due = |edit: &mut PendingEdit| {
            mem::replace(&mut edit.has_waited, true) && edit.at.elapsed() >= DEBOUNCE
        };
        if self.thread.is_none() && self.pending.take_if(is_due).is_some() {
            let (graph, analyzer) = (editor.copy_scene()?.graph, host.analyzer(editor));
            self.thread = Some(thread::spawn(move || analyze(graph, analyzer)));
        }
        None
    }
}

fn analyze(mut graph: Graph, analyzer: Analyzer) -> Analysis {
    graph.update_hierarchical_data();
    // The kit changes the graph that it reads, and gizmos need the nodes as they are saved.
    let mut analysis = analyzer(graph.clone());
    script_gizmos::add_all(&graph, &mut analysis);
    analysis
}
