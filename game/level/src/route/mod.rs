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
mod side_trips;
mod snapshot;
mod trail;
mod traps;

pub use jumps::jumps;
pub use options::{Options, Status};
pub use planetwalk_route::TimedMove;
pub use report::{Missed, Report, ReportError};
pub use trail::Jump;
pub(crate) use trail::PATH_STEP;
pub use traps::{Trap, Traps, traps};

use self::planner::{RoutePlanner, Tour};
use crate::{
    Trial,
    clock::{self, Instant},
    replay::Replay,
    rules::{Trigger, TriggerKind, seconds},
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// How many searches are made, at most, in a level that is known to have a way.
const MAX_TRIES: u64 = 4;
/// From one try's seed to the next. A tour uses the seeds just after its own.
const SEED_STEP: u64 = 1000;

/// The outcome of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// A recording that has been seen to reach the goal.
    pub replay: Option<Replay>,
    /// The jumps in that recording, each rated as [`jumps`] would.
    pub jumps: Vec<Jump>,
    /// What was reached, and what was not.
    pub report: Report,
    /// Whether the search was cut short, so that more time may find more.
    pub is_out_of_time: bool,
    /// Whether it met more places, or more states of the switches, than it can keep.
    pub is_out_of_room: bool,
    /// The node of each of the report's misses, since names may be shared.
    pub(crate) missed_nodes: Vec<Handle<Node>>,
}

/// Looks for a way through a level, and finds out which of its stardust can be reached.
///
/// The trial is restarted, and left wherever the search ends. `on_status` is told of its progress.
pub fn find(trial: &mut Trial, options: Options, on_status: &mut dyn FnMut(Status)) -> Found {
    let deadline = clock::now() + options.time_limit;
    let mut tries = 0;
    loop {
        let seed = options.seed.wrapping_add(tries * SEED_STEP);
        let found = find_once(trial, Options { seed, ..options }, deadline, on_status);
        tries += 1;
        let may_try_again = tries < MAX_TRIES && !found.is_out_of_time;
        // The tour for stardust has got through where the first tour did not, so there is a way.
        let is_stardust = |node: &Handle<Node>| {
            trial.course().all(TriggerKind::Stardust).any(|it| it.node == *node)
        };
        let is_all_reached =
            found.missed_nodes.iter().all(|it| !options.needs_stardust && is_stardust(it));
        if found.replay.is_none() && is_all_reached && may_try_again {
            continue;
        }
        // Each plan's jumps forgive, but the engine may have drifted from a plan.
        let exact = found.jumps.iter().find(|jump| options.is_forgiving && !jump.is_forgiving);
        let Some(&jump) = exact else { return found };
        if !may_try_again {
            return stopped_at(jump, found, trial);
        }
    }
}

/// What was found, less the route, which needs a jump that was not to be used.
fn stopped_at(jump: Jump, mut found: Found, trial: &mut Trial) -> Found {
    (found.replay, found.report.is_found, found.report.seconds) = (None, false, 0.0);
    found.jumps.clear();
    for goal in trial.course().clone().all(TriggerKind::Goal) {
        let (node, missed) = planner::miss(trial, goal, jump.from.into());
        found.report.reached.retain(|name| *name != missed.name);
        found.report.missed.push(missed);
        found.missed_nodes.push(node);
    }
    found
}

fn find_once(
    trial: &mut Trial,
    options: Options,
    deadline: Instant,
    on_status: &mut dyn FnMut(Status),
) -> Found {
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
    // Side trips leave the trial at its start, ready for the replay.
    let is_known = options.needs_stardust || (is_whole && planner.side_trips(&mut tour));
    let Tour { mut touched, mut missed, trail, replay } = tour;
    let jumps = is_whole.then(|| verify(planner.trial, &replay, trail.jumps)).flatten();
    let replay = jumps.is_some().then_some(replay);

    let is_touched = |it: &Trigger| touched.contains(&it.node);
    if !is_known && !planner.trial.course().all(TriggerKind::Stardust).all(is_touched) {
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
    let missed_nodes = missed.iter().map(|(node, _)| *node).collect();
    let report = Report {
        is_found: replay.is_some(),
        seconds: replay.as_ref().map_or(0.0, |replay| seconds(replay.timed_ticks()) as f32),
        path: trail.path,
        reached: counted
            .filter(|it| touched.contains(&it.node))
            .map(|it| it.name.clone())
            .collect(),
        ground: planner.ground.into_values().collect(),
        missed: missed.into_iter().map(|(_, missed)| missed).collect(),
    };
    let is_out_of_room = planner.is_out_of_room && !report.missed.is_empty();
    Found {
        replay,
        jumps: jumps.unwrap_or_default(),
        report,
        is_out_of_time: clock::now() >= deadline,
        is_out_of_room,
        missed_nodes,
    }
}

/// Replays a recording from the start. Returns its rated jumps if it ends at the goal in the same
/// state.
fn verify(trial: &mut Trial, replay: &Replay, jumps: Vec<Jump>) -> Option<Vec<Jump>> {
    let jumps = jumps::rate(trial, replay, jumps);
    (trial.progress().is_finished && trial.replay().state() == replay.state()).then_some(jumps)
}
