//! Keeps a [`Chart`] of the open scene current. It is made on another thread, from a copy.

use super::{chart::Chart, fixes, view};
use fyrox::scene::graph::Graph;
use fyroxed_base::Editor;
use planetwalk_game::LevelLoader;
use planetwalk_kit::Problem;
use std::{
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// A run of edits, as from dragging a number in the inspector, is charted once it pauses this long.
const PAUSE: Duration = Duration::from_millis(150);

/// Scenes in here are parts of levels, and need no player, spawn or goal of their own.
const PREFABS: &str = "data/prefabs";

pub struct Watch {
    chart: Option<Chart>,
    findings: Vec<Problem>,
    /// Only a scene that is just as it was loaded can be compared with its file.
    dropped_scripts: Vec<Problem>,
    edit: Option<Edit>,
    work: Option<JoinHandle<Outcome>>,
    has_failed: bool,
}

/// The last edit that is not yet being charted.
struct Edit {
    at: Instant,
    /// Planets are made again in the update after an edit.
    is_settled: bool,
}

struct Outcome {
    chart: Chart,
    findings: Vec<Problem>,
    dropped_scripts: Option<Vec<Problem>>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            chart: None,
            findings: Vec::new(),
            dropped_scripts: Vec::new(),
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
        self.dropped_scripts.iter().chain(&self.findings)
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
    pub fn update(&mut self, editor: &Editor) -> bool {
        if let Some(work) = self.work.take_if(|work| work.is_finished()) {
            let outcome = work.join();
            self.has_failed = outcome.is_err();
            if let Ok(Outcome { chart, findings, dropped_scripts }) = outcome {
                (self.chart, self.findings) = (Some(chart), findings);
                if let Some(dropped) = dropped_scripts {
                    self.dropped_scripts = dropped;
                }
            }
            return true;
        }
        let is_due = |edit: &mut Edit| {
            std::mem::replace(&mut edit.is_settled, true) && edit.at.elapsed() >= PAUSE
        };
        if self.work.is_none() && self.edit.take_if(is_due).is_some() {
            self.work = start(editor);
        }
        false
    }
}

fn start(editor: &Editor) -> Option<JoinHandle<Outcome>> {
    let root = view::game_scene(editor)?.scene_content_root;
    let (graph, _) = view::graph(editor)?.clone_ex(
        root,
        true,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );
    let entry = editor.scenes.current_scene_entry_ref();
    let is_prefab = entry.path.as_ref().is_some_and(|path| path.starts_with(Path::new(PREFABS)));
    let file = entry.path.clone().filter(|_| !entry.has_unsaved_changes);
    let loader = LevelLoader::from(&editor.engine);
    Some(thread::spawn(move || survey(graph, &loader, file, is_prefab)))
}

fn survey(graph: Graph, loader: &LevelLoader, file: Option<PathBuf>, is_prefab: bool) -> Outcome {
    let dropped_scripts = file.map(|file| loader.dropped_scripts(&file, &graph));
    let mut findings = loader.failed_resources(&graph);
    let locked = fixes::locked_nodes(&graph);
    let chart = Chart::of(graph);
    let survey = &chart.survey;
    findings.extend(survey.lacks.iter().filter(|_| !is_prefab).chain(&survey.problems).cloned());
    for finding in &mut findings {
        finding.fix =
            finding.fix.filter(|&fix| fixes::is_possible(fix, locked.contains(&finding.node)));
    }
    Outcome { chart, findings, dropped_scripts }
}
