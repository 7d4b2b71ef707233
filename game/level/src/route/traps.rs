//! Beacons at which a player can be stranded.

use super::{Options, Status, snapshot::Snapshot};
use crate::{
    Trial, clock,
    rules::{LIFT, Trigger, TriggerKind},
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use planetwalk_kit::true_pose;
use planetwalk_motion::{
    math::Vec3,
    power::{CrumbleState, Mode, Wiring},
};
use planetwalk_route::{SearchProblem, TrapProblem};

/// A beacon, and a state of the level in which a player who has touched it cannot finish.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// The beacon's name.
    pub beacon: String,
    /// Where it is as the level starts.
    pub at: [f32; 3],
    /// The names of the switches that are on, clocks aside.
    pub switches_on: Vec<String>,
    /// The names of the ground that has crumbled for good.
    pub crumbled: Vec<String>,
    /// The name of what cannot be reached: the goal, or a beacon that may still be unlit.
    pub unreachable: String,
    /// Where that is as the level starts.
    pub unreachable_at: [f32; 3],
    /// Whether it is the goal.
    pub is_goal: bool,
}

/// The outcome of a search for traps.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Traps {
    /// At most one for each beacon.
    pub found: Vec<Trap>,
    /// How many pairs of a beacon and a state were tried.
    pub checkpoints: usize,
    /// Whether the time ran out, so that there may be more.
    pub is_out_of_time: bool,
    /// Whether there were too many states or places to try them all.
    pub is_out_of_room: bool,
}

/// Tries each beacon in each state in which it can be reached, with any jump that the motor can
/// make. The trial is restarted. Of the options, only the seed and the time limit count.
pub fn traps(trial: &mut Trial, options: Options, on_status: &mut dyn FnMut(Status)) -> Traps {
    let deadline = clock::now() + options.time_limit;
    trial.restart();
    let course = trial.course().clone();
    let [goals, beacons, hazards] = [TriggerKind::Goal, TriggerKind::Beacon, TriggerKind::Hazard]
        .map(|kind| course.all(kind).collect::<Vec<_>>());
    let snapshot = Snapshot::of(trial, &[&goals[..], &beacons].concat(), &hazards);
    let Some(snapshot) = snapshot.filter(|_| !beacons.is_empty()) else { return Traps::default() };
    let (targets, regions) = snapshot.targets.split_at(goals.len());
    let problem = TrapProblem {
        search: SearchProblem { targets, seed: options.seed, ..snapshot.problem() },
        beacons: regions,
        respawn_offset: Vec3::Y * LIFT,
    };
    let mut is_out_of_time = false;
    let result = problem.search(&mut |places| {
        on_status(Status { seeks_stardust: false, touched: 0, total: beacons.len(), places });
        is_out_of_time |= clock::now() >= deadline;
        !is_out_of_time
    });
    let (graph, wiring) = (&*trial.graph_to_read(), &snapshot.timeline.level().wiring);
    let found = result.traps.iter().filter_map(|trap| {
        let unreachable = trap.unreachable.map_or(goals.first(), |other| beacons.get(other))?;
        Some(describe(graph, wiring, trap, [beacons[trap.beacon], unreachable]))
    });
    Traps {
        found: found.collect(),
        checkpoints: result.checkpoints,
        is_out_of_time,
        is_out_of_room: result.is_out_of_room,
    }
}

fn describe(
    graph: &Graph,
    wiring: &Wiring,
    trap: &planetwalk_route::Trap,
    [beacon, unreachable]: [&Trigger; 2],
) -> Trap {
    let name =
        |slot| graph.try_get_node(graph.handle_from_index(slot)).ok().map(|it| it.name_owned());
    let place = |it: &Trigger| true_pose(graph, it.node).unwrap_or_default().translation.vector;
    let switches = wiring.switches.iter().zip(&trap.state.power.switches);
    let on = switches.filter(|(it, state)| state.is_on && !matches!(it.mode, Mode::Clock { .. }));
    let crumbles = wiring.crumbles.iter().zip(&trap.state.power.crumbles);
    let gone = crumbles.filter(|(_, state)| **state == CrumbleState::GoneForEver);
    Trap {
        beacon: beacon.name.clone(),
        at: place(beacon).into(),
        switches_on: on.filter_map(|(switch, _)| name(switch.id.0)).collect(),
        crumbled: gone.filter_map(|(crumble, _)| name(crumble.id.0)).collect(),
        unreachable: unreachable.name.clone(),
        unreachable_at: place(unreachable).into(),
        is_goal: trap.unreachable.is_none(),
    }
}
