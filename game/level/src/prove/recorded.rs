//! The designer's own run, which stands for the route where a plate needs a loose body.

use super::plates::Plate;
use crate::{Trial, replay::Replay, route::PATH_STEP, rules::seconds};
use fyrox::{core::pool::Handle, scene::node::Node};
use planetwalk_kit::{Character, CharacterEvent, is_switch_on};
use std::path::PathBuf;

/// A plate that is on for this many ticks in a row without the player is held by something else.
const HELD_TICKS: u32 = 6;

/// A replay, and the file that it came from.
#[derive(Clone, Debug)]
pub struct RunFile {
    pub file: PathBuf,
    pub replay: Replay,
}

/// What a run did when it was played in the level as it is now.
#[derive(Clone, Debug)]
pub struct PlayedRun {
    pub file: PathBuf,
    pub is_finished: bool,
    pub seconds: f32,
    /// The plates that it turned on with more than the player.
    pub held: Vec<Plate>,
    pub(super) collected: Vec<Handle<Node>>,
    pub(super) path: Vec<[f32; 3]>,
}

struct PlateWatch<'a> {
    plate: &'a Plate,
    has_player: bool,
    /// In a row. It stops counting at [`HELD_TICKS`].
    held_ticks: u32,
}

impl PlayedRun {
    /// The trial is restarted.
    pub(super) fn play(trial: &mut Trial, run: &RunFile, plates: &[Plate]) -> Self {
        trial.restart();
        let watch = |plate| PlateWatch { plate, has_player: false, held_ticks: 0 };
        let (mut watches, mut path): (Vec<_>, _) = (plates.iter().map(watch).collect(), Vec::new());
        for &command in run.replay.commands() {
            trial.tick(command);
            let (ticks, is_finished) = (trial.progress().ticks, trial.progress().is_finished);
            let (node, graph) = (trial.player(), &*trial.graph());
            let Some(player) = Character::of(graph, node) else { break };
            for watch in &mut watches {
                watch.tick(player.events(), is_switch_on(graph, watch.plate.node) == Some(true));
            }
            if is_finished || ticks.is_multiple_of(PATH_STEP) {
                path.push(player.feet().into());
            }
            if is_finished {
                break;
            }
        }
        let (progress, held) = (trial.progress(), watches.iter().filter(|it| it.is_held()));
        Self {
            file: run.file.clone(),
            is_finished: progress.is_finished,
            seconds: seconds(progress.ticks) as f32,
            held: held.map(|watch| watch.plate.clone()).collect(),
            collected: progress.collected.clone(),
            path,
        }
    }

    /// Whether it finishes the level in a way that the search does not try.
    pub fn is_accepted(&self) -> bool {
        self.is_finished && !self.held.is_empty()
    }
}

impl PlateWatch<'_> {
    fn tick(&mut self, events: &[CharacterEvent], is_on: bool) {
        for event in events {
            match *event {
                CharacterEvent::EnteredSwitch { switch } if switch == self.plate.node => {
                    self.has_player = true;
                }
                CharacterEvent::LeftSwitch { switch } if switch == self.plate.node => {
                    self.has_player = false;
                }
                _ => {}
            }
        }
        if is_on && self.plate.is_too_heavy {
            self.held_ticks = HELD_TICKS;
        } else if !self.is_held() {
            self.held_ticks = if is_on && !self.has_player { self.held_ticks + 1 } else { 0 };
        }
    }

    fn is_held(&self) -> bool {
        self.held_ticks >= HELD_TICKS
    }
}
