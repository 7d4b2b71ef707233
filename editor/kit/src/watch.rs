//! Keeps a [`Chart`] of the open scene current. It is made on another thread, from a copy.

use crate::{chart::Chart, host::Host, view};
use fyroxed_base::Editor;
use planetwalk_kit::Problem;
use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// A run of edits, as from dragging a number in the inspector, is charted once it pauses this long.
const PAUSE: Duration = Duration::from_millis(150);

pub struct Watch {
    chart: Option<Chart>,
    edit: Option<Edit>,
    work: Option<JoinHandle<Chart>>,
    has_failed: bool,
}

/// The last edit that is not yet being charted.
struct Edit {
    at: Instant,
    /// A game's editor may make meshes again in the update after an edit.
    is_settled: bool,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            chart: None,
            edit: Some(Edit { at: Instant::now(), is_settled: false }),
            work: None,
            has_failed: false,
        }
    }
}

impl Watch {
    pub fn outdate(&mut self) {
        self.edit = Self::default().edit;
    }

    /// The latest, which may be of the scene before an edit.
    pub fn chart(&mut self) -> Option<&mut Chart> {
        self.chart.as_mut()
    }

    pub fn findings(&self) -> impl Iterator<Item = &Problem> {
        self.chart.iter().flat_map(|chart| &chart.problems)
    }

    pub fn is_busy(&self) -> bool {
        self.edit.is_some() || self.work.is_some()
    }

    pub fn is_current(&self) -> bool {
        self.chart.is_some() && !self.is_busy()
    }

    pub fn summary(&self) -> String {
        match self.findings().count() {
            _ if self.is_busy() => "Checking...".to_owned(),
            _ if self.has_failed => "The checks crashed. The terminal has the reason.".to_owned(),
            _ if self.chart.is_none() => "No level is open".to_owned(),
            0 => "No mistakes".to_owned(),
            1 => "1 mistake".to_owned(),
            many => format!("{many} mistakes"),
        }
    }

    /// Whether there is a new chart.
    pub fn update(&mut self, editor: &Editor, host: &dyn Host) -> bool {
        if let Some(work) = self.work.take_if(|work| work.is_finished()) {
            let outcome = work.join();
            self.has_failed = outcome.is_err();
            self.chart = outcome.ok().or(self.chart.take());
            return true;
        }
        let is_due = |edit: &mut Edit| {
            std::mem::replace(&mut edit.is_settled, true) && edit.at.elapsed() >= PAUSE
        };
        if self.work.is_none() && self.edit.take_if(is_due).is_some() {
            self.work = start(editor, host);
        }
        false
    }
}

fn start(editor: &Editor, host: &dyn Host) -> Option<JoinHandle<Chart>> {
    let root = view::game_scene(editor)?.scene_content_root;
    let (graph, _) = view::graph(editor)?.clone_ex(
        root,
        true,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );
    let student = host.student(editor);
    Some(thread::spawn(move || Chart::of(graph, student)))
}
