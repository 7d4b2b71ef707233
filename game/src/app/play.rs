//! A level that the player drives.

use super::{
    loaded_level::{GhostRuns, LoadedLevel},
    services::{AppContext, Services},
};
use crate::{model::Outcome, replay::Replay, rules::RuleEvent, save::Time, settings::Settings};

pub struct Play {
    pub level: Box<LoadedLevel>,
    /// False for a level that the command line names.
    pub keeps_progress: bool,
    pub best: Option<Replay>,
    pub par: Option<Replay>,
    /// From the command line.
    pub ghost: Option<Replay>,
}

impl Play {
    pub fn drive(&mut self, ctx: &mut AppContext) {
        let scene = &mut self.level.scene;
        scene.is_assisted |= ctx.services.model.settings.is_assisted();
        ctx.services.devices.steer(&mut ctx.engine.scenes[scene.handle].graph, scene.run.player);
    }

    /// Returns the outcome if the tick reached the goal.
    pub fn respond(&mut self, events: &[RuleEvent], ctx: &mut AppContext) -> Option<Outcome> {
        self.level.scene.present(events, ctx);
        if self.keeps_progress && events.contains(&RuleEvent::StardustCollected) {
            let (entry, run) = (&self.level.entry, &self.level.scene.run);
            let collected = &run.referee.progress().collected;
            for (index, id) in &entry.listing.stardust_ids {
                if collected.iter().any(|node| node.index() == *index) {
                    ctx.services.model.progress.collect(&entry.key, id.clone());
                }
            }
        }
        events.contains(&RuleEvent::Finished).then(|| self.finish(ctx.services))
    }

    pub fn ghosts(&self, settings: &Settings) -> GhostRuns<'_> {
        let best = self.best.as_ref().filter(|_| settings.own_ghost);
        [best, self.par.as_ref().filter(|_| settings.par_ghost), self.ghost.as_ref()]
    }

    fn finish(&mut self, Services { model, saves, .. }: &mut Services) -> Outcome {
        let (scene, key) = (&self.level.scene, &self.level.entry.key);
        let run = scene.run.replay();
        let time =
            Time { ticks: scene.run.referee.progress().ticks, is_assisted: scene.is_assisted };
        let mut outcome = Outcome { time, previous_best: None, is_new_best: false };
        if self.keeps_progress {
            let entry = &self.level.entry;
            outcome.previous_best = entry.best(&model.progress);
            outcome.is_new_best = model.progress.finish(key, entry.listing.version, time);
            entry.settle(&mut model.progress);
        }
        // The time is saved first: it matters more, and may fit on a disk that has no room for a
        // run.
        saves.save_progress(&model.progress);
        if outcome.is_new_best {
            saves.save_best_run(key, run.clone());
        }
        saves.save_finished_run(run.clone());
        // A visit's best run is not kept, but can be raced until the level is left.
        if self.best.as_ref().is_none_or(|best| time.ticks < best.ticks()) {
            self.best = Some(run.clone());
        }
        outcome
    }
}
