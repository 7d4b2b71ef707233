//! The level on show: its attempts, and the ghosts that run in it.

use super::attempt::Attempt;
use crate::{
    Level,
    replay::{GhostKind, LevelId, Replay},
    settings::Settings,
};
use fyrox::{plugin::PluginContext, scene::SceneContainer};

#[derive(Debug)]
pub(super) struct Show {
    level: Level,
    id: LevelId,
    pub attempt: Option<Attempt>,
    /// Takes over as soon as it can, so that no frame is drawn without a level.
    waiting: Option<Attempt>,
    pub best: Option<Replay>,
    pub par: Option<Replay>,
    /// From the command line: a ghost to race, or a run to watch.
    pub given: Option<Replay>,
}

impl Show {
    /// It has no attempt until it is [restarted](Self::restart).
    pub fn new(level: Level) -> Self {
        let id = LevelId::of_file(level.path());
        Self { level, id, attempt: None, waiting: None, best: None, par: None, given: None }
    }

    /// Whether reading this file would give the level that is here already.
    pub fn is_of(&self, path: &std::path::Path) -> bool {
        self.level.path() == path && self.id == LevelId::of_file(path)
    }

    pub fn restart(&mut self, scenes: &mut SceneContainer) {
        let fresh = Attempt::prepare(&self.level, self.id.clone(), scenes);
        self.waiting.replace(fresh).into_iter().for_each(|unused| unused.end(scenes));
        // What its last tick came to no longer counts.
        self.attempt.iter_mut().for_each(|abandoned| abandoned.has_ticked = false);
    }

    /// Puts a fresh attempt in place of the last, if one is ready. Returns whether none waits now.
    pub fn take_up_waiting(&mut self, context: &mut PluginContext) -> bool {
        if let Some(fresh) = self.waiting.take_if(|next| next.is_ready(context)) {
            self.attempt.replace(fresh).into_iter().for_each(|ended| ended.end(context.scenes));
        }
        self.waiting.is_none()
    }

    /// Places what the game adds to the scene. Call before each frame.
    pub fn draw(&self, context: &mut PluginContext, settings: &Settings, is_watched: bool) {
        let Some(attempt) = &self.attempt else {
            return;
        };
        attempt.switch(context.scenes, true);
        let (graph, run) = (&mut context.scenes[attempt.scene].graph, &attempt.run);
        // The kit draws a moment inside the last tick, which may not have been counted yet.
        let seconds_ago = (context.dt - *context.lag).max(0.0);
        let tick = (run.replay().ticks() + u32::from(attempt.has_ticked)) as f32;
        run.marker.follow(graph, run.player, seconds_ago);
        attempt.drift.iter().for_each(|drift| drift.place(graph, seconds_ago));

        let runs = [
            (GhostKind::Best, self.best.as_ref().filter(|_| settings.own_ghost)),
            (GhostKind::Par, self.par.as_ref().filter(|_| settings.par_ghost)),
            (GhostKind::Ghost, self.given.as_ref().filter(|_| !is_watched || attempt.has_strayed)),
        ];
        for (kind, replay) in runs {
            let racing = replay.filter(|_| attempt.over_for.is_none() && attempt.drift.is_none());
            let pose = racing.and_then(|replay| replay.pose_at(tick - seconds_ago / context.dt));
            run.ghosts.show(graph, kind, pose, run.player, context.resource_manager);
        }
    }

    pub fn end(self, scenes: &mut SceneContainer) {
        self.attempt.into_iter().chain(self.waiting).for_each(|attempt| attempt.end(scenes));
    }
}
