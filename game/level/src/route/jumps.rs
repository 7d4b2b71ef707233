//! The jumps in a run, and whether a person could make them.

use super::{
    snapshot::Snapshot,
    trail::{Jump, Trail},
};
use crate::{
    Trial,
    replay::Replay,
    rules::{TICKS_PER_SECOND, TriggerKind},
};
use planetwalk_route::{SearchProblem, TIMING_ERROR};

/// Plays a replay, and tries each of its jumps again with a person's errors. The trial is
/// restarted.
pub fn jumps(trial: &mut Trial, replay: &Replay) -> Vec<Jump> {
    trial.restart();
    let plan = replay.commands().iter().map(|&command| (command, None)).collect();
    let jumps = Trail::default().follow(trial, plan).jumps;
    rate(trial, replay, jumps)
}

/// Plays all of a replay from the start, and says of each of its jumps whether it forgives.
pub(super) fn rate(trial: &mut Trial, replay: &Replay, mut jumps: Vec<Jump>) -> Vec<Jump> {
    let (commands, course) = (replay.commands(), trial.course().clone());
    let hazards: Vec<_> = course.all(TriggerKind::Hazard).collect();
    let goals: Vec<_> = course.all(TriggerKind::Goal).collect();
    let slack = (TIMING_ERROR * TICKS_PER_SECOND as f32).round() as usize;
    trial.restart();
    let (mut played, mut made) = (0, Vec::new());
    // The engine goes on to the next jump while other threads rate this one.
    rayon::in_place_scope(|scope| {
        for jump in &mut jumps {
            let early = jump.kind.judged_from(jump.tick as usize, slack, &made).max(played);
            made.push((jump.kind, jump.tick as usize));
            trial.play(&commands[played..early]);
            played = early;
            let is_open = course.all(TriggerKind::Beacon).count() == trial.progress().lit.len();
            let snapshot = Snapshot::of(trial, &goals, &hazards);
            scope.spawn(move |_| {
                jump.is_forgiving = snapshot.is_some_and(|snapshot| {
                    SearchProblem { must_survive: !is_open, ..snapshot.problem() }
                        .forgives(&commands[early..], jump.kind)
                });
            });
        }
        trial.play(&commands[played..]);
    });
    jumps
}
