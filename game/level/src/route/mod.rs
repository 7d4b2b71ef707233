//! Proving that a level can be finished, by playing it.
//!
//! The search plans the way to the next thing to touch. That plan is followed in the real engine
//! and made again wherever the engine diverges from it. The recording counts only once it has been
//! replayed from the start and has reached the goal.

mod jumps;
mod options;
mod order;
mod planner;
mod report;
mod snapshot;
mod trail;
mod traps;

pub use jumps::{Jump, jumps};
pub use options::{Options, Status};
pub use report::{Missed, Report, ReportError};
pub use traps::{Trap, Traps, traps};

use self::planner::{RoutePlanner, Tour};
use crate::{
    Trial, clock,
    replay::Replay,
    rules::{TriggerKind, seconds},
};

/// The outcome of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// A recording that has been seen to reach the goal.
    pub replay: Option<Replay>,
    /// What was reached, and what was not.
    pub report: Report,
    /// Whether the search was cut short, so that more time may find more.
    pub is_out_of_time: bool,
    /// Whether it met more places, or more states of the switches, than it can keep.
    pub is_out_of_room: bool,
}

/// Looks for a way through a level, and finds out which of its stardust can be reached.
///
/// The trial is restarted, and left wherever the search ends. `on_status` is told of its progress.
pub fn find(trial: &mut Trial, options: Options, on_status: &mut dyn FnMut(Status)) -> Found {
    let deadline = clock::now() + options.time_limit;
    let mut planner = RoutePlanner {
        groups: order::by_beacon_order(trial),
        trial,
        seed: options.seed,
        is_kept: !options.needs_stardust,
        is_forgiving: options.is_forgiving,
        deadline,
        on_status,
        ground: Default::default(),
        is_out_of_room: false,
    };
    let mut tour = planner.best_tour(false);
    planner.groups = order::along(planner.trial, &tour.trail);
    planner.is_kept = options.needs_stardust;
    if options.needs_stardust {
        tour = planner.best_tour(true);
    }
    let is_whole = tour.missed.is_empty();
    let replay =
        Some(tour.replay.clone()).filter(|replay| is_whole && finishes(planner.trial, replay));

    let Tour { mut touched, mut missed, trail, .. } = tour;
    let has_all =
        planner.trial.course().all(TriggerKind::Stardust).all(|it| touched.contains(&it.node));
    if !options.needs_stardust && !has_all {
        let stardust_tour = planner.best_tour(true);
        let is_new =
            |node: &_| !touched.contains(node) && missed.iter().all(|(known, _)| known != node);
        let new: Vec<_> =
            stardust_tour.missed.into_iter().filter(|(node, _)| is_new(node)).collect();
        missed.extend(new);
        touched.extend(stardust_tour.touched);
        missed.retain(|(node, _)| !touched.contains(node));
    }
    let triggers = planner.trial.course().triggers.iter();
    let counted = triggers.filter(|it| !matches!(it.kind, TriggerKind::Hazard | TriggerKind::Hint));
    let report = Report {
        is_found: replay.is_some(),
        seconds: replay.as_ref().map_or(0.0, |replay| seconds(replay.ticks()) as f32),
        path: trail.path,
        reached: counted
            .filter(|it| touched.contains(&it.node))
            .map(|it| it.name.clone())
            .collect(),
        ground: planner.ground.into_values().collect(),
        missed: missed.into_iter().map(|(_, missed)| missed).collect(),
    };
    let is_out_of_room = planner.is_out_of_room && !report.missed.is_empty();
    Found { replay, report, is_out_of_time: clock::now() >= deadline, is_out_of_room }
}

fn finishes(trial: &mut Trial, replay: &Replay) -> bool {
    trial.restart();
    trial.play(replay.commands());
    trial.progress().is_finished && trial.replay().state() == replay.state()
}
