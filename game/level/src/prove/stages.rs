//! The stages that play a level: a forgiving route, all the stardust, and no traps.

use super::{
    plates,
    proof::{Proof, RouteOutcome, Shortfall, StardustOutcome},
    recorded::{PlayedRun, RunFile},
};
use crate::{
    Level, Trial,
    check::par,
    clock::{self, Instant},
    replay::Replay,
    route::{self, Found, Missed, Report, Status, Traps},
    rules::{Course, TriggerKind},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use std::time::Duration;

/// Where the designer's run can stand for the route, the search for one gets this share of the
/// time. It will probably fail, and a search that fails is the slowest.
const SHARE_BESIDE_A_RUN: f32 = 1.0 / 3.0;

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: u64,
    /// For all the stages together.
    pub time_limit: Duration,
    /// The designer's run. With none, the level's par run is used.
    pub run: Option<RunFile>,
}

/// What is being searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    ForgivingRoute,
    /// What the forgiving route missed, with any jump.
    AnyRoute,
    Traps,
}

/// Plays a level that has a goal. `on_status` is told of the progress.
pub fn play(level: &Level, options: Options, on_status: &mut dyn FnMut(Search, Status)) -> Proof {
    let deadline = clock::now() + options.time_limit;
    let mut searcher = Searcher { seed: options.seed, deadline, on_status };
    let mut trial = Trial::start(level);
    let (course, plates) = (trial.course().clone(), plates::plates(&mut trial));
    let run = (!plates.is_empty()).then(|| options.run.or_else(|| par_run(level))).flatten();
    let run = run.map(|run| PlayedRun::play(&mut trial, &run, &plates));
    let accepted = run.as_ref().filter(|run| run.is_accepted());
    let held_trial = |run: &PlayedRun| Trial::of_scene(plates::held_on(level, &run.held));

    let share = if accepted.is_some() { SHARE_BESIDE_A_RUN } else { 1.0 };
    let forgiving = searcher.route(&mut trial, Search::ForgivingRoute, share);
    let stand_in = accepted.filter(|_| forgiving.replay.is_none());
    let mut stardust = StardustLeft::after(&forgiving, &course);
    let has_used_run = accepted.is_some() && !stardust.missed.is_empty();
    if let Some(run) = accepted {
        stardust.missed.retain(|(node, _)| !run.collected.contains(node));
    }

    let mut has_route = forgiving.replay.is_some() || stand_in.is_some();
    if !has_route || !stardust.missed.is_empty() {
        let mut held = accepted.map(held_trial);
        let any = searcher.route(held.as_mut().unwrap_or(&mut trial), Search::AnyRoute, 1.0);
        stardust.keep_those_missed_by(&any);
        has_route |= any.replay.is_some();
    }
    let traps = has_route.then(|| searcher.traps(&mut stand_in.map_or(trial, held_trial)));

    let route = match (&forgiving.replay, stand_in) {
        (Some(_), _) => RouteOutcome::Forgiving,
        (None, Some(_)) => RouteOutcome::Recorded,
        (None, None) => RouteOutcome::Missing {
            shortfall: Shortfall::of_route(&forgiving),
            missed: missed_on_the_way(&forgiving, &course).map(|(_, it)| it.clone()).collect(),
            has_exact_route: has_route,
        },
    };
    let report = report(&forgiving, stand_in, &stardust, traps.as_ref(), &course);
    let stardust = StardustOutcome {
        total: course.all(TriggerKind::Stardust).count(),
        missed: stardust.missed.into_iter().map(|(_, missed)| missed).collect(),
        shortfall: stardust.shortfall,
        has_used_run,
    };
    Proof { route, stardust, traps, plates, run, report, replay: forgiving.replay }
}

/// One that cannot be read has been reported by the checks.
fn par_run(level: &Level) -> Option<RunFile> {
    let file = par::file(level.path())?;
    Some(RunFile { replay: Replay::load(&file).ok()?, file })
}

struct Searcher<'a> {
    seed: u64,
    deadline: Instant,
    on_status: &'a mut dyn FnMut(Search, Status),
}

impl Searcher<'_> {
    /// Takes up to `share` of the time that is left.
    fn route(&mut self, trial: &mut Trial, search: Search, share: f32) -> Found {
        let is_forgiving = search == Search::ForgivingRoute;
        let options = route::Options { is_forgiving, ..self.options(share) };
        route::find(trial, options, &mut |status| (self.on_status)(search, status))
    }

    fn traps(&mut self, trial: &mut Trial) -> Traps {
        let options = self.options(1.0);
        route::traps(trial, options, &mut |status| (self.on_status)(Search::Traps, status))
    }

    fn options(&self, share: f32) -> route::Options {
        let time_limit = self.deadline.saturating_duration_since(clock::now()).mul_f32(share);
        route::Options { seed: self.seed, time_limit, ..route::Options::default() }
    }
}

/// The stardust that nothing has reached so far.
struct StardustLeft {
    missed: Vec<(Handle<Node>, Missed)>,
    /// Of the last search for it.
    shortfall: Shortfall,
}

impl StardustLeft {
    fn after(found: &Found, course: &Course) -> Self {
        let missed = missed(found).filter(|&(node, _)| is_stardust(course, node));
        let missed = missed.map(|(node, missed)| (node, missed.clone())).collect();
        Self { missed, shortfall: Shortfall::of_route(found) }
    }

    fn keep_those_missed_by(&mut self, found: &Found) {
        self.missed.retain(|(node, _)| found.missed_nodes.contains(node));
        self.shortfall = Shortfall::of_route(found);
    }
}

fn missed(found: &Found) -> impl Iterator<Item = (Handle<Node>, &Missed)> {
    found.missed_nodes.iter().copied().zip(&found.report.missed)
}

/// The beacons and the goal that a search missed.
fn missed_on_the_way<'a>(
    found: &'a Found,
    course: &'a Course,
) -> impl Iterator<Item = (Handle<Node>, &'a Missed)> {
    missed(found).filter(|&(node, _)| !is_stardust(course, node))
}

fn is_stardust(course: &Course, node: Handle<Node>) -> bool {
    course.all(TriggerKind::Stardust).any(|it| it.node == node)
}

/// The forgiving search's report, with what the run and the later stages have added.
fn report(
    forgiving: &Found,
    stand_in: Option<&PlayedRun>,
    stardust: &StardustLeft,
    traps: Option<&Traps>,
    course: &Course,
) -> Report {
    let mut report = forgiving.report.clone();
    if let Some(run) = stand_in {
        report = Report { is_found: true, seconds: run.seconds, path: run.path.clone(), ..report };
    }
    let missed: Vec<_> = (missed_on_the_way(forgiving, course).filter(|_| !report.is_found))
        .chain(stardust.missed.iter().map(|(node, missed)| (*node, missed)))
        .collect();
    let reached = course.triggers.iter().filter(|trigger| match trigger.kind {
        TriggerKind::Beacon | TriggerKind::Stardust => missed.iter().all(|it| it.0 != trigger.node),
        TriggerKind::Goal => report.is_found,
        TriggerKind::Hazard | TriggerKind::Hint => false,
    });
    report.reached = reached.map(|trigger| trigger.name.clone()).collect();
    report.missed = missed.into_iter().map(|(_, missed)| missed.clone()).collect();
    for trap in traps.into_iter().flat_map(|traps| &traps.found) {
        let beacon = Missed { name: trap.beacon.clone(), at: trap.at, nearest: trap.at };
        if !report.missed.contains(&beacon) {
            report.missed.push(beacon);
        }
    }
    report
}
