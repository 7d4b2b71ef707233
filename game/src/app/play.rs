//! A level that the player drives.

use super::{
    loaded_level::{GhostRuns, LoadedLevel},
    services::{AppContext, Services},
};
use crate::{model::Outcome, replay::Replay, rules::RuleEvent, settings::Settings};

pub struct Play {
    pub level: Box<LoadedLevel>,
    /// False for a level that the command line names.
    pub keeps_progress: bool,
    pub rivals: Rivals,
}

/// The runs that can be raced.
#[derive(Default)]
pub struct Rivals {
    pub best: Option<Replay>,
    pub par: Option<Replay>,
    /// From the command line.
    pub ghost: Option<Replay>,
    /// Whether the player has asked to race the par run in this level.
    pub shows_par: bool,
}

impl Play {
    pub fn drive(&mut self, ctx: &mut AppContext) {
        let scene = &mut self.level.scene;
        scene.is_assisted |= ctx.services.model.settings.is_assisted();
        ctx.services.devices.steer(&mut ctx.engine.scenes[scene.handle].graph, scene.run.player);
    }

    /// Returns the outcome if the tick reached the goal.
    pub fn respond(&mut self, events: &[RuleEvent], ctx: &mut AppContext) -> Option<Outcome> {
        let cues = self.level.scene.present(events, ctx);
        let rumbles =
            cues.into_iter().filter_map(|(cue, gain)| cue.rumble().map(|it| (it.0 * gain, it.1)));
        if let Some((strength, milliseconds)) = rumbles.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let Services { devices, model, .. } = &mut *ctx.services;
            devices.rumble(strength * model.settings.rumble.get(), milliseconds);
        }
        if events.contains(&RuleEvent::BeaconLit)
            && let Some(ticks) = self.behind_best()
        {
            ctx.services.hud.show_split(ticks);
        }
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
        let Rivals { best, par, ghost, shows_par } = &self.rivals;
        let best = best.as_ref().filter(|_| settings.own_ghost);
        [best, par.as_ref().filter(|_| settings.par_ghost || *shows_par), ghost.as_ref()]
    }

    /// How many ticks later than in the best run the last beacon was lit.
    fn behind_best(&self) -> Option<i64> {
        let scene = &self.level.scene;
        let best = self
            .rivals
            .best
            .as_ref()?
            .split(scene.run.referee.progress().lit.len().checked_sub(1)?)?;
        Some(i64::from(scene.time().ticks) - i64::from(best))
    }

    fn finish(&mut self, Services { model, saves, .. }: &mut Services) -> Outcome {
        let (scene, key) = (&self.level.scene, &self.level.entry.key);
        let run = scene.run.replay();
        let (time, stardust) = (scene.time(), scene.run.referee.progress().collected.len());
        let mut outcome = Outcome { time, previous_best: None, is_new_best: false, stardust };
        model.count_try(time, true);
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
        if self.rivals.best.as_ref().is_none_or(|best| time.ticks < best.timed_ticks()) {
            self.rivals.best = Some(run.clone());
        }
        outcome
    }
}
