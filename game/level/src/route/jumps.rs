//! The jumps in a run, and whether a person could make them.

use super::snapshot::Snapshot;
use crate::{
    Trial,
    replay::Replay,
    rules::{TICKS_PER_SECOND, TriggerKind},
};
use planetwalk_kit::{Character, CharacterEvent};
use planetwalk_route::{SearchProblem, TIMING_ERROR};

/// One jump of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// How many ticks came before it.
    pub tick: u32,
    /// Where it leaves the ground.
    pub from: [f32; 3],
    /// Whether it still lands when it is taken 0.1 s early or late, and 5° off to either side.
    pub is_forgiving: bool,
}

/// Plays a replay, and tries each of its jumps again with a person's errors. The trial is
/// restarted.
pub fn jumps(trial: &mut Trial, replay: &Replay) -> Vec<Jump> {
    let (commands, course) = (replay.commands(), trial.course().clone());
    let mut jumps = take_offs(trial, replay);
    let hazards: Vec<_> = course.all(TriggerKind::Hazard).collect();
    let goals: Vec<_> = course.all(TriggerKind::Goal).collect();
    let slack = (TIMING_ERROR * TICKS_PER_SECOND as f32).round() as usize;
    trial.restart();
    let mut played = 0;
    for jump in &mut jumps {
        let early = (jump.tick as usize).saturating_sub(slack).max(played);
        trial.play(&commands[played..early]);
        let is_open = course.all(TriggerKind::Beacon).count() == trial.progress().lit.len();
        jump.is_forgiving = Snapshot::of(trial, &goals, &hazards).is_some_and(|snapshot| {
            SearchProblem { must_survive: !is_open, ..snapshot.problem() }
                .forgives(&commands[early..])
        });
        played = jump.tick as usize + 1;
        trial.play(&commands[early..played]);
    }
    jumps
}

fn take_offs(trial: &mut Trial, replay: &Replay) -> Vec<Jump> {
    trial.restart();
    let (player, mut jumps) = (trial.player(), Vec::new());
    for (tick, &command) in (0..).zip(replay.commands()) {
        trial.tick(command);
        let jumper = Character::of(trial.graph(), player)
            .filter(|it| it.events().contains(&CharacterEvent::Jumped));
        jumps.extend(jumper.map(|it| Jump { tick, from: it.feet().into(), is_forgiving: false }));
    }
    jumps
}
