//! What the overlay says of a run.

use crate::rules::{Hint, Referee, TriggerKind, seconds};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Count {
    pub found: usize,
    pub all: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct Finish {
    pub time: String,
    pub remark: String,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub(super) beacons: Count,
    pub(super) stardust: Count,
    pub(super) hint: Option<String>,
    pub(super) finish: Option<Finish>,
}

impl Status {
    pub fn of(graph: &Graph, referee: &Referee) -> Self {
        let progress = referee.progress();
        let count = |found, kind| Count { found, all: referee.course().all(kind).count() };
        let stardust = count(progress.collected.len(), TriggerKind::Stardust);
        let hint = (progress.hint)
            .and_then(|node| graph.try_get_node(node).ok()?.try_get_script::<Hint>())
            .map(|hint| hint.text.trim());
        let finish = progress.is_finished.then(|| Finish {
            time: format!("{:.2} s", seconds(progress.ticks)),
            remark: match stardust {
                Count { all: 0, .. } => String::new(),
                Count { found, all } if found == all => "All the stardust".to_owned(),
                Count { found, all } => format!("{found} of {all} stardust"),
            },
        });
        Self {
            beacons: count(progress.lit.len(), TriggerKind::Beacon),
            stardust,
            hint: hint.filter(|text| !text.is_empty()).map(str::to_owned),
            finish,
        }
    }
}
